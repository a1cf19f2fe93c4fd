import { reportDate } from '@workflow-status/roadmap-parser';
import { present } from '../collections.js';
import type { DocumentSource } from './document-source.js';
import type { Survey } from './survey.js';

const REPORTS = [
  { dir: 'docs', pattern: /^SHIP_REPORT.*\.md$/i },
  { dir: 'docs/features', pattern: /^SHIP_REPORT.*\.md$/i },
  { dir: 'docs/audits', pattern: /^\d.*\.md$/i },
];

async function reportDays({ vcs }: Survey, source: DocumentSource, tip: string | null): Promise<(string | null)[]> {
  async function dayOf(dir: string, name: string) {
    const file = `${dir}/${name}`;
    const written = reportDate(name, null) ?? reportDate(name, (await source.read(file))?.text ?? null);
    if (written !== null || !vcs || tip === null) return written;
    return (await vcs.repo.git.lastCommitTouching(tip, [file]))?.commitDate.slice(0, 10) ?? null;
  }
  const days = REPORTS.map(async ({ dir, pattern }) =>
    Promise.all((await source.list(dir)).filter(({ name }) => pattern.test(name)).map(({ name }) => dayOf(dir, name))),
  );
  return (await Promise.all(days)).flat();
}

/** The day of the newest ship report or product audit, in the checkout or on the default branch. */
export async function findLastReport(survey: Survey): Promise<string | null> {
  const { checkout, vcs } = survey;
  const days = await Promise.all([
    reportDays(survey, checkout, vcs?.repo.current.head ?? null),
    vcs?.base ? reportDays(survey, vcs.base.source, vcs.base.tip) : [],
  ]);
  return days.flat().filter(present).sort().at(-1) ?? null;
}
