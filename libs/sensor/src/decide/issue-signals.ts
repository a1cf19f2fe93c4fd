import type { UrgentIssue } from '@workflow-status/envelope-schema';
import type { ForgeComment, Issue } from '@workflow-status/forge-client';
import { sanitize } from '@workflow-status/roadmap-parser';
import type { IssueSignals } from '../model/assessment.js';
import type { UnitFacts } from '../model/unit-facts.js';
import { ownLines } from '../util/comment-lines.js';

/** Most urgent first. */
export const URGENCY_LABELS = ['urgent', 'fix-next'] as const;
const DISPOSITION_LABELS = ['postponed', 'promoted', 'wontfix'];
const POSTPONED_LABELS = ['postponed', 'postpone'];
const POSTPONED_TITLE = /^\s*(?:(?:postponed|deferred):|\[(?:postponed|deferred)\])/i;
const VERDICT_LINE = /^[#*`\s-]*VERDICT:[*`\s]*\w/;

const hasLabel = ({ labels }: Issue, wanted: readonly string[]) =>
  labels.some((label) => wanted.includes(label.toLowerCase()));

/** Only people with triage rights can set a label, whereas anyone can write "urgent" in a title. */
function urgency(issue: Issue): UrgentIssue[] {
  const label = URGENCY_LABELS.find((name) => hasLabel(issue, [name]));
  return label ? [{ number: issue.number, title: sanitize(issue.title), label }] : [];
}

/** A snapshot names the author of an issue's comment only when it has found out whether to trust them. */
const isVerdict = ({ body, author, trusted }: ForgeComment) =>
  (trusted || !author) && ownLines(body).some((line) => VERDICT_LINE.test(line));

const isTriaged = (issue: Issue) => hasLabel(issue, DISPOSITION_LABELS) || issue.comments.some(isVerdict);

const isPostponed = (issue: Issue) => hasLabel(issue, POSTPONED_LABELS) || POSTPONED_TITLE.test(issue.title);

/** @param issues Sorted by number. */
export function issueSignals(issues: readonly Issue[], units: readonly Pick<UnitFacts, 'unit'>[] = []): IssueSignals {
  const planned = new Set(units.flatMap(({ unit }) => (unit.isIssue && unit.issues) || []));
  const open = issues.filter(({ state }) => state === 'open');
  return {
    urgent: open.flatMap(urgency),
    untriaged: open.filter((issue) => !isTriaged(issue) && !planned.has(issue.number)).map(({ number }) => number),
    declined: open.filter((issue) => hasLabel(issue, ['wontfix'])).map(({ number }) => number),
    postponed: open.filter(isPostponed).map(({ number, title }) => ({ source: `#${number}`, title: sanitize(title) })),
  };
}
