// Compares each unit with what the forge said.
import type { Pull } from '@workflow-status/forge-client';
import { pullsOf, type ForgeFacts } from '../../model/facts.js';
import type { Unit } from '../../model/unit.js';
import { hasGit, type Run } from '../run.js';
import { unitReader, type FoundUnit, type FoundUnits } from '../units/find-units.js';
import { readLanding } from './landing.js';
import {
  isFormerMerged,
  isMerged,
  judgeMerge,
  mergeContext,
  type MergeEvidence,
  type MergeVerdict,
} from './merge-state.js';
import { ownPull } from './own-pull.js';
import { pullsByUnit } from './unit-pulls.js';

/** A unit, with the verdict on whether it has merged. */
export interface SettledUnit extends MergeVerdict {
  found: FoundUnit;
  evidence: MergeEvidence;
}

/** The forge can show that a unit is to be read on another of its branches, or that its files matter after all. */
export async function withPulls(run: Run, { units, branches }: FoundUnits, forge: ForgeFacts): Promise<SettledUnit[]> {
  const pulls = pullsOf(forge);
  const context = mergeContext(run, forge);
  const byNumber = new Map(pulls.map((pull) => [pull.number, pull]));
  const byUnit = pullsByUnit(run, units, branches, pulls);
  const open = pulls.filter(({ state, fromFork }) => state === 'open' && !fromFork);
  const openHeads = new Set(open.map(({ headRef }) => headRef));

  async function settle(found: FoundUnit, branchPulls: readonly Pull[]): Promise<SettledUnit> {
    const { unit, baseline, claims, chosen } = found;
    const onDefault = baseline?.copies.onDefault?.unit ?? null;
    const known = {
      unit,
      onDefault,
      branches: claims.map(({ branch }) => branch),
      branch: chosen?.branch ?? null,
      linkedPull: byNumber.get(unit.pr?.number ?? 0) ?? null,
      branchPulls,
    };
    const pull = ownPull(known, context).pr?.pull;
    const landing = pull?.state === 'merged' && hasGit(run) ? await readLanding(run, pull, onDefault) : null;
    const evidence = { ...known, landing };
    return { found, evidence, ...judgeMerge(evidence, context) };
  }

  const read = unitReader(run);
  return Promise.all(
    units.map(async (found) => {
      const branchPulls = byUnit.get(found.unit) ?? [];
      const first = await settle(found, branchPulls);
      const knownUnmerged = !isMerged(first.merge);
      const mayChangeBranch = found.claims.length > 1 && openHeads.size > 0;
      if (!mayChangeBranch && !(found.seemsMerged && knownUnmerged)) return first;
      return settle(await read(found, { openHeads, knownUnmerged }), branchPulls);
    }),
  );
}

/** Those of the removed rows whose units had merged. */
export function mergedAmong(run: Run, former: readonly Unit[], forge: ForgeFacts): Unit[] {
  const pulls = pullsOf(forge);
  const unclaimed = former.map((unit) => ({ unit, claims: [] }));
  const byUnit = pullsByUnit(run, unclaimed, [], pulls);
  const linked = ({ pr }: Unit) => pulls.filter(({ number }) => number === pr?.number);
  return former.filter((unit) =>
    isFormerMerged(unit, [...linked(unit), ...(byUnit.get(unit) ?? [])], run.repo?.defaultBranch?.name),
  );
}
