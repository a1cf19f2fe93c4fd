// How this run differs from the previous one. None of it changes a decision.
import { hintDivergence } from '@workflow-status/crash-recovery';
import type { UnitStatus } from '@workflow-status/envelope-schema';
import { flatten, sanitize } from '@workflow-status/roadmap-parser';
import type { AssessedUnit, Assessment, Comparison } from '../../model/assessment.js';
import { unitsNamed } from '../unit/unit-names.js';

export function compareWithHint({ facts, units, state }: Assessment, recommended: string): Comparison | null {
  if (!facts.hint || !('hint' in facts.hint)) return null;
  const { hint } = facts.hint;
  const before = new Map(hint.units?.map((unit) => [unit.id, unit]));
  function find(name: string) {
    const [found] = unitsNamed(units, name);
    return found ? { unit: found.unit, before: (before.get(found.id)?.status ?? null) as UnitStatus | null } : null;
  }
  const stall = hint.recommended === null ? null : (facts.dialect.process?.stall(hint.recommended, find) ?? null);
  const divergence = hintDivergence(hint, { state, recommended });
  const comparable = hint.units?.some(({ standing }) => standing !== null) ?? false;
  // A compact envelope leaves merged units out.
  const hasMoved = ({ id, standing }: AssessedUnit) => (before.get(id)?.standing ?? 'merged') !== standing;
  const from = ({ id }: AssessedUnit) => before.get(id)?.standing ?? null;
  return {
    divergence: divergence && flatten(divergence),
    stall: stall && flatten(stall),
    moved: comparable
      ? units.filter(hasMoved).map((unit) => ({ unit, from: from(unit) && sanitize(from(unit) ?? '') }))
      : [],
  };
}
