// From what `read/` offers to `Facts`: first each plan and its branches, then the forge, then the evidence for each unit.
import { diagnostic, type Found } from '../model/diagnostics.js';
import type { Linked } from '../model/dialect.js';
import type { Facts, ForgeFacts, OtherPlan, PlanFacts } from '../model/facts.js';
import { DEFAULT_POLICIES } from '../model/policies.js';
import type { Sources } from '../model/readers.js';
import type { Setup } from '../model/setup.js';
import type { Unit } from '../model/unit.js';
import { once, pick, unique } from '../util/collections.js';
import { recentCommits, standingReverts } from './history/recent.js';
import { followLinks } from './linked-paths.js';
import { forgeQuery } from './merges/forge-query.js';
import { NO_TRIALS, tryMerges } from './merges/trial-merges.js';
import { mergedAmong, withPulls } from './merges/with-pulls.js';
import { emptyPlan, openPlan, type OpenPlan } from './open-plan.js';
import { hasGit, type Run } from './run.js';
import { findUnits, type FoundUnit, type FoundUnits } from './units/find-units.js';
import { findFormerUnits } from './units/former-units.js';
import { checkoutUnits, graphProblems, linkUnits, placeDiagnostics, withBothCopies } from './units/link-units.js';
import { readEvidence } from './units/unit-evidence.js';
import { describeUnits, unitsMeantBy } from './units/unit-facts.js';
import { issueCommandsOf, recordCommandOf, withTemplates } from './units/wording.js';

/** A plan, as far as it can be known without the forge. */
interface FoundPlan extends FoundUnits, Pick<OpenPlan, 'asked'> {
  run: Run;
  otherPlans: OtherPlan[];
  setup: Setup | null;
  linked: Linked;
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

async function findPlan(sources: Sources): Promise<FoundPlan> {
  const { checkout, conventions, history, prefix, repos, originRepo } = sources;
  const { dialect, listing, problem, otherPlans, asked } = await openPlan(sources);
  const policies = { ...DEFAULT_POLICIES, ...dialect.policies };
  const { repo, readings } = history
    ? await followLinks(history, await sources.branches, dialect)
    : { repo: null, readings: [] };
  const reverts = once(async () => standingReverts(await recentCommits(repo)));
  const run: Run = { dialect, policies, conventions, checkout, prefix, repos, originRepo, repo, reverts };
  const [found, setup] = await Promise.all([
    findUnits(run, listing, readings),
    problem ? null : readSetup(run, sources),
  ]);
  const units = found.units.map(({ unit }) => unit);
  const linked = dialect.link(units, repos);
  return {
    ...found,
    run,
    otherPlans,
    asked,
    setup,
    linked,
    former: await findFormerUnits(run, units, linked),
    problem: problem ?? found.problem ?? (units.length > 0 || listing.hasPastWork ? null : emptyPlan(dialect)),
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

async function settlePlan(plan: FoundPlan, forge: ForgeFacts, sources: Sources): Promise<PlanFacts> {
  const { run, setup } = plan;
  const { dialect, policies, conventions, prefix } = run;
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
  const trials = hasGit(run) ? await tryMerges(run, evidence) : NO_TRIALS;
  const ofCheckout = await checkoutProblems(plan, found, link);
  const hint = sources.hint && 'hint' in sources.hint ? sources.hint.hint : null;
  const described = describeUnits(run, evidence, { linked, branches: plan.branches, trials, forge, setup, hint });
  const { units } = described;
  return {
    dialect: dialect.name,
    policies,
    folder: prefix.slice(0, -1) || '.',
    readPaths: dialect.readPaths ?? dialect.planPaths,
    indexFiles: dialect.indexFiles ?? [],
    dormantAfterDays: conventions.dormantAfterDays,
    problem: plan.problem,
    units,
    duplicates: linked.duplicates.map((group) => pick(units, group).map(({ ref }) => ref)),
    branches: plan.branches,
    busyUnits: unitsMeantBy(run, evidence, sources.busyNames),
    otherPlans: plan.otherPlans,
    notes: dialect.notes,
    trials: { pairs: trials.pairs, untried: trials.untried },
    recordCommand: recordCommandOf(run),
    setup,
    issueCommands: issueCommandsOf(run),
    overview: described.overview,
    diagnostics: [
      ...plan.diagnostics,
      ...ofCheckout,
      ...placeDiagnostics(units, linked),
      ...found.flatMap((item) => item.diagnostics),
      ...described.diagnostics,
    ],
  };
}

export async function resolve(sources: Sources): Promise<Facts> {
  const plan = await findPlan(sources);
  const forge = await sources.readForge(plan.asked ?? forgeQuery(plan));
  const [facts, git, reviewKit] = await Promise.all([settlePlan(plan, forge, sources), sources.git, sources.reviewKit]);
  const {
    busyNames,
    hint,
    conventions: { only, skip, stack, agents },
  } = sources;
  return { plans: [facts], git, forge, busyNames, selection: { only, skip }, stack, agents, hint, reviewKit };
}
