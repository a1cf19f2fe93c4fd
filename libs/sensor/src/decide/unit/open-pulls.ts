import type { OpenPr } from '@workflow-status/envelope-schema';
import type { Pull } from '@workflow-status/forge-client';
import type { AssessedUnit, Assessment } from '../../model/assessment.js';
import type { Facts } from '../../model/facts.js';
import { forgeObjection } from './step.js';

/** One of no unit can only be judged by an audit and by the forge. A unit's second one is never ready. */
function isReady(pull: Pull, owner: AssessedUnit | undefined, { dialect }: Facts): boolean | null {
  if (owner) return owner.pr?.number === pull.number ? owner.mergeReady : false;
  const audited = dialect.process?.auditPassed(pull) ?? null;
  return audited && !forgeObjection(pull) && !pull.draft && pull.ci !== 'pending';
}

/** Null when the forge was not read. */
export function openPulls({ facts, units }: Assessment): OpenPr[] | null {
  if (facts.forge.kind !== 'read') return null;
  const latestFirst = units.toReversed();
  const owners = new Map([
    ...latestFirst.flatMap((unit) => unit.facts.branchPulls.map(({ number }) => [number, unit] as const)),
    ...latestFirst.flatMap((unit) => (unit.pr ? [[unit.pr.number, unit] as const] : [])),
  ]);
  return facts.forge.snapshot.pulls
    .filter(({ state }) => state === 'open')
    .map((pull) => {
      const owner = owners.get(pull.number);
      return { number: pull.number, unit: owner?.id ?? null, ci: pull.ci, merge_ready: isReady(pull, owner, facts) };
    });
}
