import { reportDate } from '@workflow-status/roadmap-parser';
import type { History } from '../../model/readers.js';
import type { SetupRequest } from '../../model/setup.js';
import { present } from '../../util/collections.js';

const REPORTS = [
  { dir: 'docs', pattern: /^SHIP_REPORT.*\.md$/i },
  { dir: 'docs/features', pattern: /^SHIP_REPORT.*\.md$/i },
  { dir: 'docs/audits', pattern: /^\d.*\.md$/i },
];

async function reportDays(
  history: History | null,
  { documents, tip }: SetupRequest['checkout'],
): Promise<(string | null)[]> {
  async function dayOf(dir: string, name: string) {
    const file = `${dir}/${name}`;
    const written = reportDate(name, null) ?? reportDate(name, (await documents.read(file))?.text ?? null);
    if (written !== null || !history || tip === null) return written;
    return (await history.lastCommitTouching(tip, [file]))?.commitDate.slice(0, 10) ?? null;
  }
  const days = REPORTS.map(async ({ dir, pattern }) =>
    Promise.all(
      (await documents.list(dir)).filter(({ name }) => pattern.test(name)).map(({ name }) => dayOf(dir, name)),
    ),
  );
  return (await Promise.all(days)).flat();
}

/** The day of the newest ship report or product audit, in the checkout or on the default branch. */
export async function findLastReport({ history, checkout, onDefault }: SetupRequest): Promise<string | null> {
  const days = await Promise.all([reportDays(history, checkout), onDefault ? reportDays(history, onDefault) : []]);
  return days.flat().filter(present).sort().at(-1) ?? null;
}
