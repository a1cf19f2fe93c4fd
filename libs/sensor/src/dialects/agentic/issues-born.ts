import type { UnitEntry } from '@workflow-status/envelope-schema';
import type { Issue } from '@workflow-status/forge-client';
import type { UnitRow } from '@workflow-status/roadmap-parser';
import type { ForgeFacts } from '../../model/facts.js';
import { firstDay } from '../../util/commits.js';
import type { Signals } from './signals.js';

const UNKNOWN = { n: null, with_descope_amendment: null };

const literal = (text: string) => text.replace(/[^\w-]/g, '\\$&');

/** The slug or folder name as a word of its own, or one of the unit's issue numbers. A roadmap number alone is no mention. */
function mentionPattern({ slug }: UnitRow, dir: string, ownIssues: readonly number[]): RegExp {
  const names = [slug, dir.slice(dir.lastIndexOf('/') + 1)].filter(Boolean).map(literal);
  return new RegExp(
    [`(?<![a-z\\d-])(?:${names.join('|')})(?![a-z\\d-])`, ...ownIssues.map((issue) => `#${issue}(?!\\d)`)].join('|'),
    'i',
  );
}

/** Issues that were opened since the unit's first commit and name it, and how many of them an approved amendment covers. */
export function issuesBorn({ state, row, documents, history }: Signals, forge: ForgeFacts): UnitEntry['issues_born'] {
  if (state.merged) return UNKNOWN;
  const since = firstDay(history?.commits ?? []);
  if (since === null || !documents) return { n: 0, with_descope_amendment: 0 };
  if (forge.kind !== 'read' || since < forge.closedSince) return UNKNOWN;

  const ownIssues = row.kind === 'fix' ? [row.number, ...row.issues] : row.issues;
  const amendments = documents.spec?.amendments ?? [];
  const linked = new Set(amendments.flatMap(({ issues }) => issues));
  const covered = new Set(
    amendments.filter(({ dated, approved }) => dated && approved).flatMap(({ issues }) => issues),
  );
  const mention = mentionPattern(row, documents.dir, ownIssues);
  const isAbout = ({ number, title, body }: Issue) =>
    !ownIssues.includes(number) && (linked.has(number) || mention.test(title) || mention.test(body));
  const born = forge.snapshot.issues.filter(
    (issue) => (issue.createdAt === null || issue.createdAt >= since) && isAbout(issue),
  );
  if (born.some(({ createdAt }) => createdAt === null)) return UNKNOWN;
  return { n: born.length, with_descope_amendment: born.filter(({ number }) => covered.has(number)).length };
}
