// The steps for one plan: its units and their branches, then their pull requests and evidence, then its facts.
import { diagnostic, type Found } from '../model/diagnostics.js';
import type { Linked } from '../model/dialect.js';
import type { ForgeFacts, PlanFacts } from '../model/facts.js';
import { pathFrom } from '../model/paths.js';
import { splitFullId } from '../model/plan-names.js';
import { DEFAULT_POLICIES } from '../model/policies.js';
import type { Sources } from '../model/readers.js';
import type { Setup } from '../model/setup.js';
import { statusFileOf } from '../model/status-files.js';
import type { Unit } from '../model/unit.js';
import { once, pick, unique } from '../util/collections.js';
import { recentCommits, standingReverts } from './history/recent.js';
import { followLinks } from './linked-paths.js';
import type { Trials } from './merges/trial-merges.js';
import { mergedAmong, withPulls } from './merges/with-pulls.js';
import { emptyPlan } from './open-plan.js';
import type { ChosenPlan } from './plans/choose-plans.js';
import { withoutOtherPlansPulls } from './plans/rivals.js';
import { folderOf } from './plans/survey.js';
import type { Run } from './run.js';
import { findUnits, type FoundUnit, type FoundUnits } from './units/find-units.js';
import { findFormerUnits } from './units/former-units.js';
import { checkoutUnits, graphProblems, linkUnits, placeDiagnostics, withBothCopies } from './units/link-units.js';
import { readEvidence, type UnitEvidence } from './units/unit-evidence.js';
import { describeUnits, unitsMeantBy } from './units/unit-facts.js';
import { issueCommandsOf, recordCommandOf, withTemplates } from './units/wording.js';

/** A plan, as far as it can be known without the forge. */
export interface FoundPlan extends FoundUnits {
  run: Run;
  chosen: ChosenPlan;
  setup: Setup | null;
  linked: Linked;
  ignoresStatusFiles: boolean;
  /** Removed rows that other units depend on. */
  former: Unit[];
}

async function readSetup({ dialect, checkout, repo, conventions }: Run, { forgeDue }: Sources): Promise<Setup | null> {
  const { defaultBranch = null, head = null } = repo ?? {};
  const setup = await dialect.readSetup?.({
    checkout: { documents: checkout, tip: head },
    onDefault: repo && defaultBranch && { ...defaultBranch, documents: repo.documentsAt(defaultBranch.tip) },
    history: repo,
    forgeDue,
  });
  if (!setup?.obstacle) return setup ?? null;
  const command = withTemplates({ setup: setup.obstacle.command }, conventions, {}).setup ?? setup.obstacle.command;
  return { ...setup, obstacle: { ...setup.obstacle, command } };
}

/** @param mayBeEmpty Some plan of the run shows work, so it is no fault for this one to have none yet. */
export async function findPlan(chosen: ChosenPlan, mayBeEmpty: boolean): Promise<FoundPlan> {
  const { sources, dialect, listing, problem, branchWord, isOtherPlans } = chosen;
  const { checkout, conventions, history, prefix, repos, originRepo } = sources;
  const policies = { ...DEFAULT_POLICIES, ...dialect.policies };
  const { repo, readings } = history
    ? await followLinks(history, await sources.branches, dialect)
    : { repo: null, readings: [] };
  const reverts = once(async () => standingReverts(await recentCommits(repo)));
  const run: Run = {
    dialect,
    policies,
    conventions,
    checkout,
    prefix,
    repos,
    originRepo,
    repo,
    reverts,
    branchWord,
    isOtherPlans,
  };
  const namesStatusFiles = dialect.indexFiles && !policies.tasksInOrder && listing.units.length > 1;
  const [found, setup, ignoresStatusFiles = false] = await Promise.all([
    findUnits(run, listing, readings),
    problem ? null : readSetup(run, sources),
    namesStatusFiles ? repo?.wouldIgnore(statusFileOf({ id: 'unit' })) : false,
  ]);
  const units = found.units.map(({ unit }) => unit);
  const linked = dialect.link(units, repos);
  return {
    ...found,
    run,
    chosen,
    setup,
    linked,
    ignoresStatusFiles,
    former: await findFormerUnits(run, units, linked),
    problem:
      problem ?? found.problem ?? (units.length > 0 || listing.hasPastWork || mayBeEmpty ? null : emptyPlan(dialect)),
  };
}

/** What a commit of the checkout's own files would bring in, which `check` must see whichever copies are believed. */
async function checkoutProblems(
  plan: FoundPlan,
  units: readonly FoundUnit[],
  link: (units: readonly Unit[]) => Linked,
) {
  const { run, problem, setup } = plan;
  const local = checkoutUnits(units);
  const listed = unique([...plan.units.map(({ unit }) => unit), ...(local ?? [])]);
  return [
    ...(problem
      ? [diagnostic('roadmap-unusable', problem.file, null, problem.message)]
      : ((await run.dialect.checkFolders?.(run.checkout, listed)) ?? [])),
    ...(setup?.diagnostics ?? []),
    ...(local ? graphProblems(local, link(local)) : []),
  ].map((item): Found => ({ branch: null, item }));
}

export interface SettledPlan extends FoundPlan {
  evidence: UnitEvidence[];
  /** Problems in the checkout, and in the units' own files. */
  problems: { ofCheckout: Found[]; ofUnits: Found[] };
}

export async function settlePlan(plan: FoundPlan, whole: ForgeFacts): Promise<SettledPlan> {
  const { run } = plan;
  const forge = await withoutOtherPlansPulls(run, plan.units, whole);
  const settled = await withPulls(run, plan, forge);
  const found = settled.map((item) => item.found);
  const gone = mergedAmong(run, plan.former, forge);
  const link = (units: readonly Unit[]) => linkUnits(run, units, gone);
  const reread = found.some((item, index) => item !== plan.units[index]);
  const linked = withBothCopies(
    found,
    reread || gone.length > 0 ? link(found.map(({ unit }) => unit)) : plan.linked,
    link,
  );
  const evidence = await readEvidence(run, settled, linked, plan.finishedInHead);
  const problems = {
    ofCheckout: await checkoutProblems(plan, found, link),
    ofUnits: found.flatMap((item) => item.diagnostics),
  };
  return { ...plan, linked, evidence, problems };
}

/** Each of `--busy` as this plan would write it, or an empty name where it is another plan's. */
function busyNamesIn({ name: own, sources, isOtherPlans }: ChosenPlan): Promise<string[]> {
  return Promise.all(
    sources.busyNames.map(async (name) => {
      const full = splitFullId(name);
      if (full) return full.plan === own.toLowerCase() ? full.unit : '';
      return (await isOtherPlans?.({ name, paths: () => [] })) ? '' : name;
    }),
  );
}

/** The facts of a plan, in its own terms. @param root The run's root, from the top of the repository. */
export async function describePlan(
  plan: SettledPlan,
  forge: ForgeFacts,
  trials: Trials,
  root: string,
): Promise<PlanFacts> {
  const { run, chosen, setup, linked, evidence, branches, problems } = plan;
  const { dialect, policies, conventions } = run;
  const { name, branchWord, sources, otherPlans } = chosen;
  const folder = folderOf(run);
  const hint = sources.hint && 'hint' in sources.hint ? sources.hint.hint : null;
  const described = describeUnits(run, evidence, { planName: name, linked, branches, trials, forge, setup, hint });
  const { units } = described;
  return {
    name,
    dialect: dialect.name,
    policies,
    folder,
    dir: pathFrom(root, folder),
    branchWord,
    selection: folder === root ? null : { only: conventions.only, skip: conventions.skip },
    projects: null,
    readPaths: dialect.readPaths ?? dialect.planPaths,
    indexFiles: dialect.indexFiles ?? [],
    ...(plan.ignoresStatusFiles && { ignoresStatusFiles: true }),
    dormantAfterDays: conventions.dormantAfterDays,
    problem: plan.problem,
    units,
    duplicates: linked.duplicates.map((group) => pick(units, group).map(({ ref }) => ref)),
    branches,
    busyUnits: unitsMeantBy(run, evidence, await busyNamesIn(chosen)),
    otherPlans,
    notes: dialect.notes,
    recordCommand: recordCommandOf(run),
    setup,
    issueCommands: issueCommandsOf(run),
    overview: described.overview,
    diagnostics: [
      ...plan.diagnostics,
      ...problems.ofCheckout,
      ...placeDiagnostics(units, linked),
      ...problems.ofUnits,
      ...described.diagnostics,
    ],
  };
}
