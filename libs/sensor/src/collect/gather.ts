// One look at the repository: the plan and its branches, then the forge, then the evidence for unmerged units.
import { graphProblems } from '../decide/graph/faults.js';
import { isFormerMerged } from '../decide/unit/merge-state.js';
import { detectDialect, noPlan } from '../dialects/detect.js';
import type { Conventions } from '../model/conventions.js';
import { diagnostic, type Found } from '../model/diagnostics.js';
import type { Facts, ForgeFacts, GitFacts, UnitFacts } from '../model/facts.js';
import type { Unit } from '../model/unit.js';
import type { Settings } from '../options/settings.js';
import { present, unique } from '../util/collections.js';
import type { DocumentCache } from './documents.js';
import { buildQuery, ownRepos, type ForgeReader } from './forge/read-forge.js';
import { pullsByUnit } from './forge/unit-pulls.js';
import { withPulls } from './forge/with-pulls.js';
import { gitFacts, withoutGit } from './git/git-facts.js';
import { ownFiles } from './git/own-files.js';
import { readBranches } from './git/read-branches.js';
import type { Repository } from './git/repository.js';
import { readHint } from './hint.js';
import { readReviewKit } from './review-kit.js';
import type { Run } from './run.js';
import { findUnits } from './units/find-units.js';
import { findFormerUnits } from './units/former-units.js';
import { checkoutUnits, linkUnits, placeDiagnostics } from './units/link-units.js';
import { addEvidence } from './units/unit-facts.js';

export interface Sources {
  checkout: DocumentCache;
  conventions: Conventions;
  /** The repository, or why git cannot be read. */
  git: { repo: Repository } | { problem: GitFacts['problem'] };
  readForge: ForgeReader;
  queueOnly: boolean;
}

function readSetup({ dialect, checkout, repo }: Run, { forge }: Settings) {
  const { defaultBranch = null, head = null } = repo ?? {};
  return dialect.process?.readSetup({
    checkout: { documents: checkout, tip: head },
    onDefault: repo && defaultBranch && { ...defaultBranch, documents: repo.documentsAt(defaultBranch.tip) },
    history: repo,
    forgeDue: forge.kind !== 'offline',
  });
}

function mergedAmong(run: Run, former: readonly Unit[], forge: ForgeFacts): Unit[] {
  const pulls = forge.kind === 'read' ? forge.snapshot.pulls : [];
  const unclaimed = former.map((unit) => ({ unit, claims: [] }));
  const byUnit = pullsByUnit(run, unclaimed, [], pulls);
  const linked = ({ pr }: Unit) => pulls.filter(({ number }) => number === pr?.number);
  return former.filter((unit) =>
    isFormerMerged(unit, [...linked(unit), ...(byUnit.get(unit) ?? [])], run.repo?.defaultBranch?.name),
  );
}

export async function gather(
  settings: Settings,
  { checkout, conventions, git, readForge, queueOnly }: Sources,
): Promise<Facts> {
  const repo = 'repo' in git ? git.repo : null;
  const exempt = ownFiles(settings);
  const pendingBranches = repo
    ? readBranches(repo, (file, absolute) => exempt.has(absolute) || conventions.isIgnored(file))
    : Promise.resolve([]);
  // Git works while the plan is read. Its failure is thrown where its result is awaited.
  void Promise.allSettled([pendingBranches]);

  const onDefault = repo?.defaultBranch && repo.documentsAt(repo.defaultBranch.tip);
  const {
    chosen,
    foundIn = checkout,
    missing,
    others,
  } = await detectDialect([checkout, onDefault].filter(present), conventions);
  const dialect = await chosen.open(foundIn, conventions);
  const run: Run = { dialect, conventions, checkout, repo, queueOnly };
  const [found, setup = null, reviewKit] = await Promise.all([
    findUnits(run, pendingBranches),
    missing ? null : readSetup(run, settings),
    repo && readReviewKit(repo.git.location, settings.env),
  ]);

  const listed = found.units.map(({ unit }) => unit);
  const repos = ownRepos(settings, repo);
  const firstLinks = dialect.link(listed, repos);
  const former = await findFormerUnits(run, listed, firstLinks, repos);
  const forge = await readForge(repo, () => buildQuery({ ...found, former, linked: firstLinks, process: setup }));

  const context = { dialect, forge, repos, defaultBranch: repo?.defaultBranch?.name ?? null };
  const settled = await withPulls(run, found, firstLinks, context);
  const foundUnits = settled.map((item) => item.found);
  const unchanged = former.length === 0 && foundUnits.every(({ unit }, index) => unit === listed[index]);
  const gone = mergedAmong(run, former, forge);
  const link = (units: readonly Unit[]) => linkUnits(dialect, units, gone, repos);
  const linked = unchanged ? firstLinks : link(foundUnits.map(({ unit }) => unit));
  const all = settled.map(({ facts }, index): UnitFacts => ({ ...facts, links: linked.links[index] ?? facts.links }));
  const [units, gitState] = await Promise.all([
    Promise.all(foundUnits.map((item, index) => addEvidence(run, all[index] as UnitFacts, item, { all, context }))),
    'repo' in git
      ? gitFacts(
          git.repo,
          found.branches.map(({ facts }) => facts),
        )
      : withoutGit(git.problem),
  ]);

  const problem = missing ? noPlan(conventions) : (found.problem ?? null);
  const local = checkoutUnits(foundUnits);
  const folders =
    problem || queueOnly ? null : await dialect.checkFolders?.(checkout, unique([...listed, ...(local ?? [])]));
  const ofCheckout = [
    ...(problem ? [diagnostic('roadmap-unusable', problem.file, null, problem.message)] : []),
    ...(folders ?? []),
    ...(setup?.diagnostics ?? []),
    ...(local ? graphProblems(local, link(local)) : []),
  ];
  const diagnostics: Found[] = [
    ...found.diagnostics,
    ...ofCheckout.map((item) => ({ branch: null, item })),
    ...placeDiagnostics(foundUnits, linked),
    ...foundUnits.flatMap((item) => item.diagnostics),
  ];
  return {
    dialect,
    conventions,
    otherPlans: others.map(({ name }) => name),
    planProblem: problem,
    units,
    duplicates: linked.duplicates,
    setup,
    git: gitState,
    forge,
    busyNames: settings.busy,
    hint: readHint(settings.hint),
    reviewKit,
    repos,
    diagnostics,
  };
}
