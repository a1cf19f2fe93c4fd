// Which of the plans in a folder is read.
import type { ForgeQuery } from '@workflow-status/forge-client';
import { detectDialects, noPlan } from '../dialects/detect.js';
import type { Dialect, DialectModule, Listing, PlanProblem } from '../model/dialect.js';
import type { OtherPlan } from '../model/facts.js';
import type { Sources } from '../model/readers.js';
import { present, unique } from '../util/collections.js';
import { withStatusFiles } from './status-files.js';

export interface OpenPlan {
  sources: Sources;
  dialect: Dialect;
  /** The checkout's copy. */
  listing: Listing;
  /** Set when there is no plan of any kind, or its config file is wrong. */
  problem: PlanProblem | null;
  otherPlans: OtherPlan[];
  /** Set when the forge was asked for the plan. The same question is answered from memory. */
  asked: ForgeQuery | null;
}

export function emptyPlan({ name, indexFiles, planPaths }: Dialect): PlanProblem {
  const file = indexFiles?.[0] ?? planPaths[0] ?? '';
  return {
    file,
    message: `the ${name} plan in ${file} has no units. Add one, or name another kind of plan with --dialect`,
  };
}

/** A plan that cannot be read may well have units, so it is not passed over. */
const isEmpty = ({ units, problem }: Listing) => units.length === 0 && (!problem || problem.missing === true);

export const openUnitsIn = ({ units, problem }: Listing): number | null =>
  problem && !problem.missing ? null : units.filter(({ proves, shelved }) => proves !== 'merged' && !shelved).length;

const branchNames = async ({ branches }: Sources) =>
  unique((await branches).flatMap(({ state }) => state.name ?? [])).sort();

/** The plan that the user named. Else the first that is there and has units, in the checkout or on the default branch. */
export async function openPlan(sources: Sources): Promise<OpenPlan> {
  const { checkout, history, conventions } = sources;
  const onDefault = history?.defaultBranch && history.documentsAt(history.defaultBranch.tip);
  const {
    modules,
    foundIn = checkout,
    missing,
  } = await detectDialects([checkout, onDefault].filter(present), conventions);
  async function open(module: DialectModule) {
    const asked = module.forgeQuery?.(conventions, await branchNames(sources)) ?? null;
    const forge = asked && (await sources.readForge(asked));
    const dialect = withStatusFiles(await module.open(foundIn, conventions, forge), conventions);
    return { dialect, listing: await dialect.list(foundIn), asked };
  }
  const [first, ...rest] = await Promise.all([open(modules[0]), ...modules.slice(1).map(open)]);
  const chosen = isEmpty(first.listing) ? (rest.find(({ listing }) => listing.units.length > 0) ?? first) : first;
  // Two dialects can read one file, as lane and plain do with docs/ROADMAP.md.
  const isSameFile = ({ units, problem }: Listing) =>
    chosen.dialect.indexFiles?.includes(units[0]?.source.file ?? problem?.file ?? '');
  return {
    sources,
    dialect: chosen.dialect,
    listing: foundIn === checkout ? chosen.listing : await chosen.dialect.list(checkout),
    problem: sources.configProblem ?? (missing && chosen === first ? noPlan(conventions) : null),
    asked: [first, ...rest].map(({ asked }) => asked).find(present) ?? null,
    otherPlans: (missing ? [] : [first, ...rest])
      .filter((plan) => plan !== chosen && !isEmpty(plan.listing) && !isSameFile(plan.listing))
      .map(({ dialect, listing }) => ({ dialect: dialect.name, open: openUnitsIn(listing) })),
  };
}
