// What a plan is called among others: in the ids of its units, and in the names of their branches.

/** The name of a plan at the top of the repository. The name of that folder differs from one clone to the next. */
const TOP = 'root';

export const SELECTOR_FIELDS = ['label', 'milestone', 'assignee', 'priority', 'project', 'plan'] as const;

/** A name stands in lists with commas, and in the name of a branch. */
const segmentsOf = (folder: string) =>
  folder === '.' ? [TOP] : folder.split('/').map((segment) => segment.replace(/[^\w.\xc0-\uffff-]+/g, '-'));

/** The last segments of a path, as few as tell it from the other paths. */
function shortestName(own: readonly string[], all: readonly (readonly string[])[]): string {
  const ending = (segments: readonly string[], length: number) => segments.slice(-length).join('/').toLowerCase();
  let length = 1;
  while (length < own.length && all.filter((other) => ending(other, length) === ending(own, length)).length > 1)
    length++;
  const name = own.slice(-length).join('/');
  // `project:5` would be read as a selector.
  return SELECTOR_FIELDS.some((field) => field === name.toLowerCase()) ? `${name}-plan` : name;
}

/** `api` for `apps/api`, or `apps/api` beside `libs/api`. @param all Every folder that holds a plan, from the top. */
export const folderName = (folder: string, all: readonly string[]): string =>
  shortestName(segmentsOf(folder), all.map(segmentsOf));

/** The name that no other folder can have. */
export const fullFolderName = (folder: string): string => segmentsOf(folder).join('/');

/** The names of some plans. Plans that share a folder go by their dialects. */
export function planNames(plans: readonly { folder: string; dialect: string }[], folders: readonly string[]): string[] {
  const isShared = (folder: string) => plans.filter((plan) => plan.folder === folder).length > 1;
  const pathOf = ({ folder, dialect }: (typeof plans)[number]) => [...segmentsOf(folder), dialect];
  const all = [...folders.map(segmentsOf), ...plans.filter(({ folder }) => isShared(folder)).map(pathOf)];
  return plans.map((plan) => shortestName(isShared(plan.folder) ? pathOf(plan) : segmentsOf(plan.folder), all));
}

/** `api:5` gives `api` and `5`. Null for a name with no plan in it. */
export function splitFullId(name: string): { plan: string; unit: string } | null {
  const [, plan, unit] = /^([^\s:]+):(.+)$/s.exec(name.trim()) ?? [];
  return plan === undefined || unit === undefined ? null : { plan: plan.toLowerCase(), unit };
}

/** The word for a folder in a branch's name. */
export const branchWordOf = (name: string): string => name.replace(/[./]/g, '-').replace(/^-+/, '') || 'plan';

/**
 * `feat/5-dark` becomes `feat/api/5-dark`. Git keeps refs as files, so beside a branch `feat/api` it is `feat/api-5-dark`.
 * @param taken The names of the branches that exist.
 */
export function withPlanWord(
  branch: string,
  word: string | null | undefined,
  taken?: ReadonlySet<string | null>,
): string {
  if (!word) return branch;
  const cut = branch.lastIndexOf('/') + 1;
  const start = branch.slice(0, cut) + word;
  return `${start}${taken?.has(start) ? '-' : '/'}${branch.slice(cut)}`;
}

/** The reverse of `withPlanWord`, also for `api/feat/5-dark`. Null when the branch does not name the plan. */
export function withoutPlanWord(branch: string, word: string | null | undefined): string | null {
  if (!word) return null;
  const lower = `/${branch.toLowerCase()}`;
  const asSegment = lower.indexOf(`/${word.toLowerCase()}/`);
  const at = asSegment < 0 ? lower.lastIndexOf(`/${word.toLowerCase()}-`) : asSegment;
  return at < 0 ? null : branch.slice(0, at) + branch.slice(at + word.length + 1);
}
