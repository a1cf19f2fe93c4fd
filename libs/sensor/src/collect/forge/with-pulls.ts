// Sets each unit against what the forge said.
import { isMerged, judgeMerge, type MergeContext } from '../../decide/unit/merge-state.js';
import { ownPull } from '../../decide/unit/own-pull.js';
import type { Linked } from '../../model/dialect.js';
import type { UnitFacts } from '../../model/facts.js';
import type { Run } from '../run.js';
import { unitReader, type FoundUnit, type FoundUnits } from '../units/find-units.js';
import { firstFacts } from '../units/unit-facts.js';
import { readLanding } from './landing.js';
import { pullsByUnit } from './unit-pulls.js';

/** The forge can show that a unit is to be read on another of its branches, or that its files matter after all. */
export async function withPulls(
  run: Run,
  { units, branches, finishedInHead }: FoundUnits,
  { links }: Linked,
  context: MergeContext,
): Promise<{ found: FoundUnit; facts: UnitFacts }[]> {
  const { repo } = run;
  const pulls = context.forge.kind === 'read' ? context.forge.snapshot.pulls : [];
  const byNumber = new Map(pulls.map((pull) => [pull.number, pull]));
  const byUnit = pullsByUnit(run, units, branches, pulls);
  const open = pulls.filter(({ state, fromFork }) => state === 'open' && !fromFork);
  const openHeads = new Set(open.map(({ headRef }) => headRef));

  /** @param first The unit as it was when the pull requests were matched. */
  async function withPull(found: FoundUnit, first = found) {
    const linkedPull = byNumber.get(found.unit.pr?.number ?? 0) ?? null;
    const facts = firstFacts(found, { linkedPull, branchPulls: byUnit.get(first.unit) ?? [] }, finishedInHead);
    const pull = ownPull(facts, context).pr?.pull;
    if (pull?.state !== 'merged' || !repo) return { found, facts };
    return { found, facts: { ...facts, landing: await readLanding({ ...run, repo }, pull, facts.onDefault) } };
  }

  const items = await Promise.all(units.map((found) => withPull(found)));
  const merged = items.map(({ facts }) => isMerged(judgeMerge(facts, context).merge));
  const rests = ({ unit }: FoundUnit, index: number) =>
    run.queueOnly && run.dialect.restsWhileBlocked?.(unit) && links[index]?.needs.some((need) => !merged[need]);
  const read = unitReader(run);
  return Promise.all(
    items.map((item, index) => {
      const { found } = item;
      const needsFiles = !found.whole && !merged[index] && !rests(found, index);
      if (!needsFiles && (found.claims.length < 2 || openHeads.size === 0)) return item;
      const files = merged[index] ? 'unless-merged' : 'always';
      return read(found, { openHeads, files }).then((again) => withPull(again, found));
    }),
  );
}
