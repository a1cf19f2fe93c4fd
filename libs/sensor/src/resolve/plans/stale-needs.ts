// Whether a unit's branch lacks a dependency that is in another plan. Only that plan's dialect can read it in a commit.
import type { PlanFacts } from '../../model/facts.js';
import type { UnitFacts } from '../../model/unit-facts.js';
import { present, unique } from '../../util/collections.js';
import type { SettledPlan } from '../resolve-plan.js';
import { hasGit } from '../run.js';
import { lacks, lastSharedCommit } from '../units/unit-evidence.js';

/** @param settled The same plans, with the same units, in the same order. */
export function withStaleNeeds(plans: readonly PlanFacts[], settled: readonly SettledPlan[]): Promise<PlanFacts[]> {
  const sourceOf = new Map(
    plans.flatMap(({ units }, at) =>
      units.map(
        ({ ref, planName }, index) =>
          [ref, { planName, run: settled[at]?.run, evidence: settled[at]?.evidence[index] }] as const,
      ),
    ),
  );

  async function update(unit: UnitFacts): Promise<UnitFacts> {
    const { branch, merged, links, history } = unit;
    if (!branch || merged) return unit;
    const asked = links.needs.map(async (ref) => {
      const { planName, run, evidence } = sourceOf.get(ref) ?? {};
      if (planName === unit.planName || !run || !evidence || !hasGit(run) || !(await lacks(run, branch, evidence)))
        return null;
      return { ref, shared: await lastSharedCommit(run, branch, evidence) };
    });
    const stale = (await Promise.all(asked)).filter(present);
    const staleNeeds = [...history.staleNeeds, ...stale.map(({ ref }) => ref)];
    const stackedOn = unique([...history.stackedOn, ...stale.flatMap(({ shared }) => shared ?? [])]);
    return { ...unit, history: { ...history, staleNeeds, stackedOn } };
  }
  return Promise.all(plans.map(async (plan) => ({ ...plan, units: await Promise.all(plan.units.map(update)) })));
}
