// Every unit, from the checkout, the default branch and the units' own branches.
import { hasTicked } from '../../decide/unit/branch-evidence.js';
import { branchNamer } from '../../decide/unit/branch-names.js';
import { chooseBranch, holdsWork, isLeftover } from '../../decide/unit/own-branch.js';
import type { Found } from '../../model/diagnostics.js';
import { withParents } from '../../model/paths.js';
import { differIn, type Unit } from '../../model/unit.js';
import { groupBy, memoise, present } from '../../util/collections.js';
import type { BranchReading } from '../git/read-branches.js';
import type { Run } from '../run.js';
import { labelOf } from './branch-changes.js';
import { claimBranches, type Claim } from './claim-branches.js';
import { findAt, lastFinished, planPathsAmong } from './copies.js';
import { readUnit, type Combined, type ReadFiles } from './read-unit.js';
import { readTrunk, type Copies, type Trunk } from './trunk.js';

/** A unit with its branches. */
export interface FoundUnit extends Combined {
  /** Null for a unit that only a branch has. */
  trunk: { copies: Copies; combined: Combined } | null;
  claims: Claim[];
  /** The claim of the branch that it is read on. */
  chosen: Claim | null;
  ticked: boolean;
}

export interface FoundUnits extends Pick<Trunk, 'problem' | 'finishedInHead'> {
  /** Features, then fixes. */
  units: FoundUnit[];
  branches: BranchReading[];
  diagnostics: Found[];
}

/** What the forge has added to the picture. */
export interface Rereading {
  /** The head branches of open pull requests. */
  openHeads: ReadonlySet<string | null>;
  files: ReadFiles;
}

function foundUnit(combined: Combined, { trunk, claims, chosen, ticked }: Omit<FoundUnit, keyof Combined>): FoundUnit {
  const { unit, origins, documents, whole, diagnostics } = combined;
  return { unit, origins, documents, whole, diagnostics, trunk, claims, chosen, ticked };
}

export function unitReader(run: Run) {
  const changedOnDefault = memoise(async (fork: string) => {
    const tip = run.repo?.defaultBranch?.tip ?? fork;
    return withParents(planPathsAmong(run, (await run.repo?.changedPaths(fork, tip)) ?? []));
  });

  /** The default branch has finished the unit and opened it again since the fork, so the branch's `done` is old news. */
  async function isReopened({ branch, change }: Claim, onDefault: Unit): Promise<boolean> {
    const { before, after } = change?.listed ?? {};
    const { fork } = branch.facts;
    if (!run.repo || fork === null || after?.status !== 'done' || onDefault.status === 'done') return false;
    const changed = await changedOnDefault(fork);
    const moved = !before || differIn('status', before, onDefault) || onDefault.paths.some((path) => changed.has(path));
    return moved && (await lastFinished({ ...run, repo: run.repo }, onDefault, fork)) !== null;
  }

  async function copiesOn(claim: Claim, trunk: Copies | undefined): Promise<Copies | null> {
    const { branch, unit, change, paths } = claim;
    const { facts, documents } = branch;
    const onDefault = trunk?.onDefault ?? null;
    const near = change?.listed.after ?? (await findAt(run, documents, unit)) ?? (trunk ? null : unit);
    if (!near) return null;
    const reopened = onDefault !== null && (await isReopened(claim, onDefault.unit));
    const base = change && !reopened ? change.listed.before : near;
    // With no merge base the branch is believed, short of undoing what the default branch has closed.
    const open = onDefault && onDefault.unit.status !== 'done' && !onDefault.unit.shelved ? onDefault.unit : null;
    return {
      near: { unit: near, documents, branch: labelOf(facts) },
      onDefault: onDefault && { ...onDefault, branch: run.repo?.defaultBranch?.name ?? null },
      base: facts.fork === null ? open : base,
      changed: {
        near: reopened ? new Set() : paths,
        onDefault: facts.fork === null ? new Set() : await changedOnDefault(facts.fork),
      },
    };
  }

  /** Reads a unit on the best of its branches, or leaves it as the trunk has it. */
  return async ({ trunk, claims }: Pick<FoundUnit, 'trunk' | 'claims'>, again?: Rereading): Promise<FoundUnit> => {
    const branch = chooseBranch(
      claims.map(({ branch }) => branch.facts),
      claims[0]?.unit.branchName ?? '',
      again?.openHeads ?? new Set(),
    );
    const chosen = claims.find((claim) => claim.branch.facts === branch) ?? null;
    const copies = chosen && branch && (holdsWork(branch) || !trunk) ? await copiesOn(chosen, trunk?.copies) : null;
    const source = copies ?? trunk?.copies;
    if (!source) throw new Error('a unit has neither a branch nor a copy on the trunk');
    const combined = await readUnit(run, source, again?.files ?? 'unless-merged');
    // The checkout's own files are checked too, since they are what a commit would bring in.
    const local = copies ? (trunk?.combined.diagnostics.filter((found) => found.branch === null) ?? []) : [];
    const ticked = copies !== null && present(chosen?.change) && hasTicked(chosen.change);
    return foundUnit(
      { ...combined, diagnostics: [...local, ...combined.diagnostics] },
      { trunk, claims, chosen, ticked },
    );
  };
}

async function isCheckoutLeftover({ repo }: Run, [checkout]: readonly BranchReading[]): Promise<boolean> {
  const { tip = null, commits = [] } = checkout?.facts ?? {};
  if (!checkout || !repo?.defaultBranch || tip === null || commits.length === 0) return false;
  return isLeftover({ ...checkout.facts, takenIn: (await repo.git.mergedInto(tip, repo.defaultBranch.tip)) !== null });
}

/**
 * Finds the units whose files can wait until it is known whether they are blocked. Those files may also name a branch,
 * so all are read when there is work on a branch whose name does not say whose it is.
 */
function restTest(run: Run, { units }: Trunk, branches: readonly BranchReading[]): (copies: Copies) => boolean {
  const { restsWhileBlocked } = run.dialect;
  if (!run.queueOnly || !restsWhileBlocked) return () => false;
  const unitOf = ({ near, onDefault }: Copies) => (near ?? onDefault)?.unit;
  const namer = branchNamer(run, units.map(unitOf).filter(present));
  const isUnexplained = ({ facts }: BranchReading) =>
    !facts.isDefault && (facts.worktree !== null || facts.unpushed > 0) && !namer(facts.name ?? '')?.exact;
  if (branches.some(isUnexplained)) return () => false;
  return (copies) => {
    const unit = unitOf(copies);
    return unit !== undefined && unit.dependsOn.length > 0 && restsWhileBlocked(unit);
  };
}

export async function findUnits(run: Run, pendingBranches: Promise<BranchReading[]>): Promise<FoundUnits> {
  const { repo } = run;
  const [here, allBranches] = await Promise.all([run.dialect.list(run.checkout), pendingBranches]);
  const dirty = allBranches[0]?.facts.worktree?.dirty ?? [];
  const trunk = await readTrunk(run, here, { dirty, leftover: await isCheckoutLeftover(run, allBranches) });
  const mayRest = restTest(run, trunk, allBranches);
  const onTrunk = await Promise.all(
    trunk.units.map(async (copies) => ({
      copies,
      combined: await readUnit(run, copies, mayRest(copies) ? 'never' : 'unless-merged'),
    })),
  );

  const byIdentity = new Map<string, Unit>();
  for (const { copies, combined } of onTrunk.toReversed()) {
    for (const copy of [copies.near, copies.onDefault]) if (copy) byIdentity.set(copy.unit.identity, combined.unit);
  }
  const known = {
    units: onTrunk.map(({ combined }) => combined.unit),
    byIdentity,
    defaultReadable: trunk.defaultReadable,
  };
  const { branches, claims, diagnostics } = repo
    ? await claimBranches({ ...run, repo }, allBranches, known)
    : { branches: [], claims: [], diagnostics: [] };

  // Two branches may both have added one unit.
  const claimsOf = groupBy(claims, ({ unit }) => (byIdentity.has(unit.identity) ? unit : unit.identity));
  const read = unitReader(run);
  const units = await Promise.all([
    ...onTrunk.map((item) => {
      const own = claimsOf.get(item.combined.unit);
      return own
        ? read({ trunk: item, claims: own })
        : foundUnit(item.combined, { trunk: item, claims: [], chosen: null, ticked: false });
    }),
    ...[...claimsOf].flatMap(([key, own]) => (typeof key === 'string' ? read({ trunk: null, claims: own }) : [])),
  ]);
  return {
    units: (['feature', 'fix'] as const).flatMap((kind) => units.filter(({ unit }) => unit.kind === kind)),
    branches,
    problem: trunk.problem,
    finishedInHead: trunk.finishedInHead,
    diagnostics: [...trunk.diagnostics, ...diagnostics],
  };
}
