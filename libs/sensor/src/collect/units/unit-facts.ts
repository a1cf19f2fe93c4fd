// The last round: what git knows of each unit that may still need work.
import type { LedgerFacts } from '@workflow-status/crash-recovery';
import { isMerged, judgeMerge, type MergeContext } from '../../decide/unit/merge-state.js';
import { isLeftover } from '../../decide/unit/own-branch.js';
import type { Links } from '../../model/dialect.js';
import type { BranchFacts, UnitFacts } from '../../model/facts.js';
import { isWithin, isWorkPath } from '../../model/paths.js';
import { isBegun, type Unit } from '../../model/unit.js';
import { pick, present } from '../../util/collections.js';
import type { GitRun, Run } from '../run.js';
import type { Claim } from './claim-branches.js';
import { findAt } from './copies.js';
import type { FoundUnit } from './find-units.js';

const NO_LEDGERS: UnitFacts['ledgers'] = new Map();
const NO_LINKS: Links = { needs: [], issues: [], unknown: [] };

/** A unit's facts before any history has been read for it. */
export function firstFacts(
  found: FoundUnit,
  pulls: Pick<UnitFacts, 'linkedPull' | 'branchPulls'>,
  finishedInHead: ReadonlySet<string>,
): UnitFacts {
  const { unit, origins, documents, trunk, claims, chosen, ticked } = found;
  const onDefault = trunk?.copies.onDefault?.unit ?? null;
  return {
    unit,
    origins,
    onDefault,
    branches: claims.map(({ branch }) => branch.facts),
    branch: chosen?.branch.facts ?? null,
    ticked,
    changedPaths: null,
    ledgers: NO_LEDGERS,
    linkedPull: pulls.linkedPull,
    branchPulls: pulls.branchPulls,
    landing: null,
    finishedInHead: finishedInHead.has((trunk?.copies.near?.unit ?? unit).identity),
    changedAt: null,
    links: NO_LINKS,
    staleNeeds: [],
    staleOnBranch: false,
    planTexts: () =>
      unit.paths
        .flatMap((path) => documents.loaded().get(path) ?? [])
        .flatMap(({ document }) => [document.file, document.text]),
  };
}

async function readLedgers(run: GitRun, unit: Unit, claims: readonly Claim[], needs: readonly UnitFacts[]) {
  const { dialect, repo } = run;
  const inherited = new Set(
    needs.flatMap(({ branches }) => branches).flatMap(({ commits }) => commits.map(({ sha }) => sha)),
  );
  async function read({ branch, change }: Claim): Promise<[BranchFacts, LedgerFacts | null] | null> {
    const { facts } = branch;
    const { local: tip, worktree, unpushed } = facts;
    if (!dialect.readLedger || tip === null || (unpushed === 0 && !worktree?.dirty.length)) return null;
    const documents = worktree ? branch.documents : repo.documentsAt(tip);
    const request = { history: repo, documents, tip, inherited, isWork: (path: string) => isWorkPath(run, path) };
    return [facts, await dialect.readLedger(change?.listed.after ?? unit, request)];
  }
  return new Map((await Promise.all(claims.map(read))).filter(present));
}

/** Whether a branch lacks a dependency as the default branch has it. */
async function lacks(run: GitRun, { fork, tip }: BranchFacts, need: UnitFacts): Promise<boolean> {
  const { repo } = run;
  if (fork === null || tip === null || fork === repo.defaultBranch?.tip) return false;
  if (need.onDefault?.proves) return !(await findAt(run, repo.documentsAt(fork), need.onDefault))?.proves;
  const merge = need.landing?.inDefault ? need.branchPulls.findLast(({ mergeSha }) => mergeSha)?.mergeSha : null;
  return present(merge) && present(await repo.git.commit(merge)) && !(await repo.git.isAncestor(merge, tip));
}

/** As after a unit was reopened, where an agent on its old branch would find nothing to do. */
async function isStaleOn(run: GitRun, { fork }: BranchFacts, { onDefault, origins }: UnitFacts): Promise<boolean> {
  const { repo } = run;
  if (!onDefault || fork === null || !repo.defaultBranch || fork === repo.defaultBranch.tip) return false;
  const changed = await repo.changedPaths(fork, repo.defaultBranch.tip);
  const fromDefault = (part: 'status' | 'tasks') => [null, repo.defaultBranch?.name].includes(origins[part].branch);
  if (fromDefault('tasks') && changed.some((file) => onDefault.paths.some((path) => isWithin(file, path)))) return true;
  if (!fromDefault('status') || !changed.includes(onDefault.source.file)) return false;
  return (await findAt(run, repo.documentsAt(fork), onDefault))?.status !== onDefault.status;
}

/** Only its own files can tell whether such a unit is dormant. */
const agesByFiles = ({ dialect }: Run, { unit, branch }: UnitFacts) =>
  !dialect.process && !branch?.commits.length && isBegun(unit.status) && unit.paths.length > 0;

async function gitEvidence(run: GitRun, facts: UnitFacts, { claims }: FoundUnit, all: readonly UnitFacts[]) {
  const { repo } = run;
  const { unit, branch, links } = facts;
  const needs = pick(all, links.needs);
  const live = claims.filter((claim) => !isLeftover(claim.branch.facts));
  const [changedPaths, staleOnBranch, ledgers, lacking, lastChange] = await Promise.all([
    branch?.fork && branch.tip ? repo.changedPaths(branch.fork, branch.tip) : null,
    branch !== null && isStaleOn(run, branch, facts),
    readLedgers(run, unit, live, needs),
    Promise.all(needs.map((need) => branch !== null && lacks(run, branch, need))),
    agesByFiles(run, facts) && repo.defaultBranch
      ? repo.git.lastCommitTouching(repo.defaultBranch.tip, unit.paths)
      : null,
  ]);
  const staleNeeds = links.needs.filter((_, at) => lacking[at]);
  return { changedPaths, ledgers, staleNeeds, staleOnBranch, changedAt: lastChange?.commitDate ?? null };
}

/** Adds what only matters while a unit is unmerged. */
export async function addEvidence(
  run: Run,
  facts: UnitFacts,
  found: FoundUnit,
  { all, context }: { all: readonly UnitFacts[]; context: MergeContext },
): Promise<UnitFacts> {
  const { repo, dialect } = run;
  if (!found.whole || isMerged(judgeMerge(facts, context).merge)) return facts;
  const { unit, branch } = facts;
  const inspecting = dialect.process?.inspect(unit, { history: repo, documents: found.documents, branch }) ?? unit;
  if (!repo || !(branch || agesByFiles(run, facts))) return { ...facts, unit: await inspecting };
  const [inspected, evidence] = await Promise.all([inspecting, gitEvidence({ ...run, repo }, facts, found, all)]);
  return { ...facts, ...evidence, unit: inspected };
}
