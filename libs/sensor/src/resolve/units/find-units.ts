// Every unit, from the checkout, the default branch and the units' own branches.
import { holdsWork, isLeftover, type BranchFacts } from '../../model/branch.js';
import type { Found } from '../../model/diagnostics.js';
import type { Listing } from '../../model/dialect.js';
import { withParents } from '../../model/paths.js';
import type { BranchReading, Documents } from '../../model/readers.js';
import { differIn, type Source, type Unit } from '../../model/unit.js';
import { groupBy, memoize, present } from '../../util/collections.js';
import { labelOf } from '../branches/branch-changes.js';
import { hasTicked } from '../branches/branch-evidence.js';
import { chooseBranch } from '../branches/choose-branch.js';
import { claimBranches, type Claim } from '../branches/claim-branches.js';
import { isTakenIn } from '../branches/taken-in.js';
import { readBaseline, type Baseline, type Copies } from '../copies/baseline.js';
import { findAt, lastFinished, planPathsAmong } from '../copies/copies.js';
import { readUnit, type Combined } from '../copies/read-unit.js';
import { hasGit, type Run } from '../run.js';

/** A unit with its branches. */
export interface FoundUnit extends Combined {
  /** Null for a unit that only a branch has. */
  baseline: { copies: Copies; combined: Combined } | null;
  claims: Claim[];
  /** The claim of the branch that it is read on. */
  chosen: Claim | null;
  /** That branch has ticked one of its tasks. */
  ticked: boolean;
  /** Where it is described in the copy that an agent will work on. */
  seenAt: Source;
}

export interface FoundUnits extends Pick<Baseline, 'problem' | 'finishedInHead'> {
  /** Features, then fixes. */
  units: FoundUnit[];
  branches: BranchFacts[];
  /** The files of each branch, by its id. */
  documentsOf: ReadonlyMap<string, Documents>;
  diagnostics: Found[];
}

/** What the forge has added to the picture. */
export interface Rereading {
  /** The head branches of open pull requests. */
  openHeads: ReadonlySet<string | null>;
  /** It is not merged, whatever the default branch's plan says. */
  knownUnmerged: boolean;
}

/** A new branch starts from the default branch, unless only the checkout has planned the unit. */
const startingSource = ({ onDefault }: Copies, { unit, aheadOfDefault }: Combined): Source =>
  onDefault && !aheadOfDefault ? onDefault.unit.source : unit.source;

export function unitReader(run: Run) {
  const changedOnDefault = memoize(async (fork: string) => {
    const tip = run.repo?.defaultBranch?.tip ?? fork;
    return withParents(planPathsAmong(run, (await run.repo?.changedPaths(fork, tip)) ?? []));
  });

  /** The default branch has finished the unit and opened it again since the fork, so the branch's `done` is old news. */
  async function isReopened({ branch, change }: Claim, onDefault: Unit): Promise<boolean> {
    const { before, after } = change?.listed ?? {};
    const { fork } = branch;
    if (!hasGit(run) || fork === null || after?.status !== 'done' || onDefault.status === 'done') return false;
    const changed = await changedOnDefault(fork);
    const moved = !before || differIn('status', before, onDefault) || onDefault.paths.some((path) => changed.has(path));
    return moved && (await lastFinished(run, onDefault, fork)) !== null;
  }

  async function copiesOn(claim: Claim, baseline: Copies | undefined): Promise<Copies | null> {
    const { branch, documents, unit, change, paths } = claim;
    const onDefault = baseline?.onDefault ?? null;
    const ours = change?.listed.after ?? (await findAt(run, documents, unit)) ?? (baseline ? null : unit);
    if (!ours) return null;
    const reopened = onDefault !== null && (await isReopened(claim, onDefault.unit));
    const base = change && !reopened ? change.listed.before : ours;
    // With no merge base the branch is believed, short of undoing what the default branch has closed.
    const open = onDefault && onDefault.unit.status !== 'done' && !onDefault.unit.shelved ? onDefault.unit : null;
    return {
      ours: { unit: ours, documents, branch: labelOf(branch) },
      onDefault: onDefault && { ...onDefault, branch: run.repo?.defaultBranch?.name ?? null },
      base: branch.fork === null ? open : base,
      changed: {
        ours: reopened ? new Set() : paths,
        onDefault: branch.fork === null ? new Set() : await changedOnDefault(branch.fork),
      },
    };
  }

  /** Reads a unit on the best of its branches, or leaves it as the baseline has it. */
  return async (
    { baseline, claims }: Pick<FoundUnit, 'baseline' | 'claims'>,
    again?: Rereading,
  ): Promise<FoundUnit> => {
    const branch = chooseBranch(
      claims.map(({ branch }) => branch),
      claims[0]?.unit.branchName ?? '',
      again?.openHeads ?? new Set(),
    );
    const chosen = claims.find((claim) => claim.branch === branch) ?? null;
    const copies =
      chosen && branch && (holdsWork(branch) || !baseline) ? await copiesOn(chosen, baseline?.copies) : null;
    const source = copies ?? baseline?.copies;
    if (!source) throw new Error('a unit has neither a branch nor a copy on the baseline');
    const combined = await readUnit(run, source, again?.knownUnmerged);
    // The checkout's own files are checked too, since they are what a commit would bring in.
    const local = copies ? (baseline?.combined.diagnostics.filter((found) => found.branch === null) ?? []) : [];
    const seenAt = copies?.ours?.unit.source ?? startingSource(source, combined);
    const ticked = copies !== null && present(chosen?.change) && hasTicked(chosen.change);
    return { baseline, claims, chosen, ticked, seenAt, ...combined, diagnostics: [...local, ...combined.diagnostics] };
  };
}

/** The checkout's copy of the plan says nothing if it is a leftover's, or holds both sides of a conflict. */
async function isCheckoutSilent(run: Run, [checkout]: readonly BranchReading[]): Promise<boolean> {
  if (!hasGit(run) || !checkout) return false;
  const { state } = checkout;
  if (planPathsAmong(run, state.worktree?.unmerged ?? []).length > 0) return true;
  return state.commits.length > 0 && isLeftover({ ...state, takenIn: await isTakenIn(run, state) });
}

/** @param here The checkout's copy of the plan. */
export async function findUnits(run: Run, here: Listing, readings: BranchReading[]): Promise<FoundUnits> {
  const dirty = readings[0]?.state.worktree?.dirty ?? [];
  const baseline = await readBaseline(run, here, { dirty, silent: await isCheckoutSilent(run, readings) });
  const inBaseline = await Promise.all(
    baseline.units.map(async (copies) => ({ copies, combined: await readUnit(run, copies) })),
  );
  const byIdentity = new Map<string, Unit>();
  for (const { copies, combined } of inBaseline.toReversed()) {
    for (const copy of [copies.ours, copies.onDefault]) if (copy) byIdentity.set(copy.unit.identity, combined.unit);
  }
  const known = {
    units: inBaseline.map(({ combined }) => combined.unit),
    byIdentity,
    onDefault: new Map(
      baseline.units.flatMap(({ onDefault }) => (onDefault ? [[onDefault.unit.identity, onDefault] as const] : [])),
    ),
    defaultReadable: baseline.defaultReadable,
  };
  const { branches, claims, diagnostics } = hasGit(run)
    ? await claimBranches(run, readings, known)
    : { branches: [], claims: [], diagnostics: [] };

  // Two branches may both have added one unit.
  const claimsOf = groupBy(claims, ({ unit }) => (byIdentity.has(unit.identity) ? unit : unit.identity));
  const read = unitReader(run);
  const units = await Promise.all([
    ...inBaseline.map((item) => {
      const own = claimsOf.get(item.combined.unit);
      return own
        ? read({ baseline: item, claims: own })
        : {
            baseline: item,
            claims: [],
            chosen: null,
            ticked: false,
            seenAt: startingSource(item.copies, item.combined),
            ...item.combined,
          };
    }),
    ...[...claimsOf].flatMap(([key, own]) => (typeof key === 'string' ? read({ baseline: null, claims: own }) : [])),
  ]);
  return {
    units: (['feature', 'fix'] as const).flatMap((kind) => units.filter(({ unit }) => unit.kind === kind)),
    branches,
    documentsOf: new Map(readings.map(({ state, documents }) => [state.id, documents])),
    problem: baseline.problem,
    finishedInHead: baseline.finishedInHead,
    diagnostics: [...baseline.diagnostics, ...diagnostics],
  };
}
