import type { OpenPr } from '@workflow-status/envelope-schema';
import type { Pull } from '@workflow-status/forge-client';
import type { Facts } from '../model/facts.js';
import type { UnitFacts } from '../model/unit-facts.js';
import type { DecidedUnit } from './subject.js';
import { forgeObjection, forgeWait } from './unit/pull-steps.js';

/** A pull request of no unit can only be judged by an audit and by the forge. A unit's second one is never ready. */
function isReady(pull: Pull, owner: DecidedUnit | undefined, { plans }: Facts): boolean | null {
  if (owner) return owner.pr?.number === pull.number ? owner.verdict.mergeReady : false;
  const audited =
    plans.flatMap(({ overview }) => overview?.audits ?? []).find(({ pr }) => pr === pull.number)?.passed ?? null;
  return audited && !forgeObjection(pull, null) && !forgeWait(pull) && pull.mergeState !== 'behind';
}

/** The unit of each pull request that has one, by its number. */
export function pullOwners<U extends UnitFacts>(units: readonly U[]): Map<number, U> {
  const latestFirst = units.toReversed();
  return new Map([
    ...latestFirst.flatMap((unit) => unit.pulls.ofBranches.map(({ number }) => [number, unit] as const)),
    ...latestFirst.flatMap((unit) => (unit.pr ? [[unit.pr.number, unit] as const] : [])),
  ]);
}

/** Null when the forge was not read. */
export function openPulls(facts: Facts, units: readonly DecidedUnit[]): OpenPr[] | null {
  if (facts.forge.kind !== 'read') return null;
  const owners = pullOwners(units);
  return facts.forge.snapshot.pulls
    .filter(({ state }) => state === 'open')
    .map((pull) => {
      const owner = owners.get(pull.number);
      return { number: pull.number, unit: owner?.id ?? null, ci: pull.ci, merge_ready: isReady(pull, owner, facts) };
    });
}
