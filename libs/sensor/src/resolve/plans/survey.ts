// Which folders of the repository hold a plan. No plan's units are read here.
import { detectDialects } from '../../dialects/detect.js';
import { DIALECTS } from '../../dialects/list.js';
import { isInFolder, isWithin, joinPath, pathFrom } from '../../model/paths.js';
import { branchWordOf, folderName } from '../../model/plan-names.js';
import type { Sources, Workspace } from '../../model/readers.js';
import { STATUS_FOLDER } from '../../model/status-files.js';
import { groupBy, present } from '../../util/collections.js';

/** A folder that holds a plan, or several in different dialects. */
export interface PlanHome {
  /** From the top of the repository, as are `planPaths`. */
  folder: string;
  planPaths: readonly string[];
  branchWord: string | null;
  sources: Sources;
}

export const folderOf = ({ prefix }: Pick<Sources, 'prefix'>): string => prefix.slice(0, -1) || '.';

/** Null when the checkout has no plan file in the folder, or none of the dialect that was asked for. */
async function planPathsIn(
  { checkout, conventions, configProblem }: Sources,
  isRoot: boolean,
): Promise<string[] | null> {
  const asked = DIALECTS.find(({ name }) => name === conventions.dialect);
  // A plan that the forge holds has no file to show it, and is the root's.
  if (asked?.forgeQuery) return isRoot ? [STATUS_FOLDER] : null;
  const { modules, missing } = await detectDialects([checkout], { ...conventions, dialect: 'auto' });
  const wanted = missing ? [] : modules.filter(({ markers }) => !asked || markers === asked.markers);
  const dialects = await Promise.all(wanted.map((module) => module.open(checkout, conventions, null)));
  return dialects.length > 0 || configProblem
    ? [...dialects.flatMap(({ readPaths, planPaths }) => readPaths ?? planPaths), STATUS_FOLDER]
    : null;
}

/** Every folder with a plan, whether or not the run reads it. With none besides the root, the root is not looked at. */
export async function surveyPlans(root: Sources, { found, asked, sourcesAt }: Workspace): Promise<PlanHome[]> {
  const named = [folderOf(root), ...(asked ?? []).flatMap(({ folders }) => folders)];
  // Of a folder that is both named and found, the first entry counts.
  const candidates = groupBy([...named.map((folder) => ({ folder, marker: null })), ...found], ({ folder }) => folder);
  if (candidates.size === 1 && !asked) return [];
  const looked = await Promise.all(
    [...candidates].map(async ([folder, [first]]) => {
      const marker = first?.marker ?? null;
      // A folder that git ignores is most likely the output of a build.
      if (marker !== null && (await root.history?.isUntracked(pathFrom(folderOf(root), folder)))) return null;
      const sources = await sourcesAt(folder);
      const planPaths = (await planPathsIn(sources, sources === root))?.map((path) => joinPath(folder, path));
      return planPaths && { folder, marker, sources, planPaths };
    }),
  );
  const all = looked.filter(present);
  // A roadmap.md among the files of one plan is no plan of its own.
  const isPartOfAnother = ({ folder, marker }: (typeof all)[number]) =>
    marker !== null &&
    all.some(
      (other) =>
        other.folder !== folder &&
        isInFolder(folder, other.folder) &&
        other.planPaths.some((path) => isWithin(marker, path)),
    );
  const homes = all.filter((home) => !isPartOfAnother(home));
  const folders = homes.map(({ folder }) => folder);
  return homes.map(({ folder, sources, planPaths }) => ({
    folder,
    sources,
    planPaths,
    branchWord: branchWordIn(folder, folders),
  }));
}

export const branchWordIn = (folder: string, all: readonly string[]): string | null =>
  folder === '.' ? null : branchWordOf(folderName(folder, all));
