import type { Diagnostic } from '@workflow-status/envelope-schema';
import { present, unique } from '../collections.js';
import { diagnostic, foundOn } from '../diagnostics.js';
import { FIX_INDEX, STATE_LEDGER } from '../layout.js';
import { foldersWithoutRows } from './folder-diagnostics.js';
import type { Indexes } from './indexes.js';
import { sightings, type Entry } from './roster.js';
import type { Survey } from './survey.js';

/** Problems in the indexes: the checkout's, then those that only the default branch or a unit's branch has. */
export async function indexDiagnostics(
  { checkout, indexesAt, vcs }: Survey,
  shown: Indexes,
  entries: readonly Entry[],
): Promise<Diagnostic[]> {
  const own = (await indexesAt(checkout)).diagnostics;
  const seen = new Set(own.map(({ message }) => message));
  const elsewhere: Diagnostic[] = [];
  for (const { branch, source } of unique([vcs?.base, ...entries.map(({ site }) => site)].filter(present))) {
    const fresh = (await indexesAt(source)).diagnostics.filter(({ message }) => !seen.has(message));
    for (const item of fresh) {
      seen.add(item.message);
      elsewhere.push(foundOn(branch, item));
    }
  }
  const { problem } = shown;
  return [
    ...own,
    ...elsewhere,
    ...[FIX_INDEX, STATE_LEDGER].map((file) => checkout.problems.get(file)).filter(present),
    ...(problem
      ? [diagnostic('roadmap-unusable', problem.file, null, problem.message)]
      : await foldersWithoutRows(
          checkout,
          entries.flatMap(sightings).map(({ row }) => row),
        )),
  ];
}
