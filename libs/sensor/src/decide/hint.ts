// How this run differs from the previous one. None of it changes a decision.
import { hintDivergence } from '@workflow-status/crash-recovery';
import type { State } from '@workflow-status/envelope-schema';
import { flatten, sanitize } from '@workflow-status/roadmap-parser';
import type { Comparison } from '../model/assessment.js';
import type { Facts } from '../model/facts.js';
import { present } from '../util/collections.js';
import type { DecidedUnit } from './subject.js';

export function compareWithHint(
  facts: Facts,
  units: readonly DecidedUnit[],
  now: { state: State; recommended: string },
): Comparison | null {
  if (!facts.hint || !('hint' in facts.hint)) return null;
  const { hint } = facts.hint;
  const before = new Map(hint.units?.map(({ id, standing }) => [id, standing]));
  const stall = facts.plans.map(({ overview }) => overview?.stall).find(present) ?? null;
  const divergence = hintDivergence(hint, now);
  const comparable = hint.units?.some(({ standing }) => standing !== null) ?? false;
  const moves = units.map(({ id, verdict }) => ({ unit: id, from: before.get(id) ?? null, to: verdict.standing }));
  return {
    divergence: divergence && flatten(divergence),
    stall: stall && flatten(stall),
    // A compact envelope leaves merged units out.
    moved: moves
      .filter(({ from, to }) => comparable && (from ?? 'merged') !== to)
      .map((move) => ({ ...move, from: move.from && sanitize(move.from) })),
  };
}
