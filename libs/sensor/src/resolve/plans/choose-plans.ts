// Which plans a run reads.
import { sanitize } from '@workflow-status/roadmap-parser';
import type { Facts } from '../../model/facts.js';
import { isInFolder, pathFrom } from '../../model/paths.js';
import { planNames } from '../../model/plan-names.js';
import type { Sources, Workspace } from '../../model/readers.js';
import { OptionError } from '../../options/options.js';
import { memoize, unique } from '../../util/collections.js';
import { openPlan, openUnitsIn, type OpenPlan } from '../open-plan.js';
import { withLinksMarked } from './plan-links.js';
import { branchOwners, type IsOtherPlans } from './rivals.js';
import { branchWordIn, folderOf, surveyPlans, type PlanHome } from './survey.js';

export interface ChosenPlan extends OpenPlan {
  name: string;
  branchWord: string | null;
  /** Null when the repository has no other plan. */
  isOtherPlans: IsOtherPlans | null;
}

export interface ChosenPlans extends Pick<Facts, 'plansBelow'> {
  plans: ChosenPlan[];
  /** Every folder with a plan, read or not, from the top of the repository. */
  folders: string[];
}

interface Choice {
  read: OpenPlan[];
  plansBelow: Facts['plansBelow'];
}

type Opener = (home: PlanHome) => Promise<OpenPlan[]>;

/** Each plan in a folder, one for each dialect. */
async function openAll(sources: Sources): Promise<OpenPlan[]> {
  const first = await openPlan(sources);
  const others = first.otherPlans.map(({ dialect }) =>
    openPlan({ ...sources, conventions: { ...sources.conventions, dialect } }),
  );
  return [{ ...first, otherPlans: [] }, ...(await Promise.all(others))];
}

/** Many a package has a ROADMAP.md of prose. */
const isProse = ({ listing: { problem, diagnostics } }: OpenPlan) =>
  problem?.unitless === true && diagnostics.length === 0;

export const showsWork = ({ listing }: OpenPlan): boolean => listing.units.length > 0 || listing.hasPastWork === true;

/** A plan that cannot be read may well have units. */
const mayHaveWork = (plan: OpenPlan) =>
  showsWork(plan) || Boolean(plan.listing.problem && !plan.listing.problem.unitless && !plan.listing.problem.missing);

/** @throws OptionError when an entry matches no plan. */
async function openAsked(
  asked: NonNullable<Workspace['asked']>,
  homes: readonly PlanHome[],
  open: Opener,
): Promise<OpenPlan[]> {
  const groups = asked.map(async ({ entry, folders }) => {
    const all = (await Promise.all(homes.filter(({ folder }) => folders.includes(folder)).map(open))).flat();
    const plans = all.filter((plan) => all.length === 1 || !isProse(plan));
    if (plans.length === 0)
      throw new OptionError(`the plans entry '${sanitize(entry)}' matches no folder with a plan: correct or remove it`);
    return plans;
  });
  return unique((await Promise.all(groups)).flat());
}

/** The root's plan if it has work, else all that are found. */
async function openUnasked(
  root: Sources,
  homes: readonly PlanHome[],
  open: Opener,
  everyPlan: boolean,
): Promise<Choice> {
  const top = folderOf(root);
  const inside = homes.filter(({ folder }) => isInFolder(folder, top));
  const found = inside.some(({ folder }) => folder !== top)
    ? (await Promise.all(inside.map(open))).flat().filter((plan) => !isProse(plan))
    : [];
  const below = found.filter(({ sources }) => folderOf(sources) !== top);
  const rootHasPlan = found.some((plan) => !below.includes(plan) && mayHaveWork(plan));
  if (below.length > 0 && (everyPlan || !rootHasPlan)) return { read: found, plansBelow: [] };
  return {
    read: [await openPlan(root)],
    plansBelow: below.map(({ sources, dialect, listing }) => ({
      dir: pathFrom(top, folderOf(sources)),
      dialect: dialect.name,
      open: openUnitsIn(listing),
    })),
  };
}

/** @throws OptionError */
export async function choosePlans(given: Sources, workspace: Workspace): Promise<ChosenPlans> {
  const homes = await surveyPlans(given, workspace);
  const hasCompany = homes.some(({ sources }) => sources !== given);
  const view = memoize((sources: Sources) =>
    hasCompany || sources.prefix !== '' ? withLinksMarked(sources, homes) : sources,
  );
  const open = memoize(({ sources }: PlanHome) => openAll(view(sources)));
  const { read, plansBelow } = workspace.asked
    ? { read: await openAsked(workspace.asked, homes, open), plansBelow: [] }
    : await openUnasked(view(given), homes, open, workspace.everyPlan);

  const places = read.map(({ sources, dialect }) => ({ folder: folderOf(sources), dialect: dialect.name }));
  const folders = unique([...homes, ...places].map(({ folder }) => folder));
  const names = planNames(places, folders);
  const isOtherPlans = hasCompany ? branchOwners(homes, open) : null;
  const plans = read.map((plan, at) => {
    const folder = folderOf(plan.sources);
    return {
      ...plan,
      name: names[at] ?? folder,
      branchWord: branchWordIn(folder, folders),
      isOtherPlans: isOtherPlans?.(folder) ?? null,
    };
  });
  return { plans, plansBelow, folders };
}
