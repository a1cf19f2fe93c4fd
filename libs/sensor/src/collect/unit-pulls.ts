import type { Pull } from '@workflow-status/forge-client';
import { groupBy } from '../collections.js';
import { branchOwners, fitsSlug } from './branch-owners.js';
import { declaredBranches } from './find-units.js';
import type { Entry } from './roster.js';
import type { Survey } from './survey.js';

/** The pull requests from each unit's branches. One from a fork can have any branch name, so it is never matched by one. */
export async function pullsByEntry(
  survey: Survey,
  entries: readonly Entry[],
  pulls: readonly Pull[],
): Promise<Map<Entry | undefined, Pull[]>> {
  const named = pulls.filter(({ headRef, fromFork }) => headRef !== null && !fromFork);
  if (named.length === 0) return new Map();
  const owners = entries.map(async (entry) => {
    const names = [...entry.tracks.map(({ name }) => name), ...(await declaredBranches(survey, entry))];
    return { owner: { entry, names }, row: entry.row, names };
  });
  const ownerOf = branchOwners(await Promise.all(owners));
  const sharesRepository = Boolean(survey.vcs?.repo.git.location.prefix);
  return groupBy(named, ({ headRef }) => {
    const branch = headRef ?? '';
    const owner = ownerOf(branch);
    if (!owner || !sharesRepository) return owner?.entry;
    // Beside other projects, a number alone does not make a pull request ours.
    return [owner.entry.row.branch, ...owner.names].includes(branch) || fitsSlug(branch, owner.entry.row)
      ? owner.entry
      : undefined;
  });
}
