import type { UnitRow } from '@workflow-status/roadmap-parser';
import type { Entry } from './roster.js';
import { indexesAtFork, type Survey } from './survey.js';

/**
 * Whether a unit is retired or parked. That is a decision and not a step forward, so where the default branch and the
 * copy at hand disagree, the one that changed since they parted wins.
 */
export async function settleShelved(
  survey: Survey,
  { key, site, onOwnBranch, inCheckout, onDefault }: Entry,
): Promise<UnitRow['shelved']> {
  const near = (onOwnBranch ?? inCheckout ?? onDefault)?.row.shelved ?? null;
  const far = onDefault ? onDefault.row.shelved : near;
  if (near === far) return near;
  const fork = await indexesAtFork(survey, (onOwnBranch ? site?.tip : survey.vcs?.repo.current.head) ?? null);
  const was = fork?.rows.get(key);
  if (!was) return near ?? far;
  return was.shelved === far ? near : far;
}
