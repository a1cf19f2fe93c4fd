import { present } from '../collections.js';
import { diagnostic, type Found } from '../diagnostics.js';
import { FIX_INDEX, STATE_LEDGER } from '../layout.js';
import { foldersWithoutRows } from './folder-diagnostics.js';
import type { Indexes } from './indexes.js';
import { sightings, type Entry } from './roster.js';
import type { Survey } from './survey.js';

/** Problems in the indexes of the checkout, of the default branch and of the units' branches. */
export async function indexDiagnostics(
  { checkout, indexesAt, vcs }: Survey,
  { problem }: Indexes,
  entries: readonly Entry[],
): Promise<Found[]> {
  const places = [{ branch: null, source: checkout }, vcs?.base, ...entries.map(({ site }) => site)].filter(present);
  const parsed = places.map(async ({ branch, source }) =>
    (await indexesAt(source)).diagnostics.map((item) => ({ branch, item })),
  );
  const ofCheckout = [
    ...[FIX_INDEX, STATE_LEDGER].map((file) => checkout.problems.get(file)).filter(present),
    ...(problem
      ? [diagnostic('roadmap-unusable', problem.file, null, problem.message)]
      : await foldersWithoutRows(
          checkout,
          entries.flatMap(sightings).map(({ row }) => row),
        )),
  ];
  return [...(await Promise.all(parsed)).flat(), ...ofCheckout.map((item) => ({ branch: null, item }))];
}
