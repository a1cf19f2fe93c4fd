import type { Unit } from '../assessment.js';
import { STALLS } from '../dialects.js';
import { unitsNamed } from '../find-unit.js';

/** A note when the previous run recommended a step that should have moved a unit on, and it has not moved. */
export function noProgressNote(recommended: string | null, units: readonly Unit[]): string | null {
  const [command = '', first = '', second = ''] = recommended?.trim().split(/\s+/) ?? [];
  const stalls = STALLS.get(command);
  if (!stalls) return null;
  const isFix = first === '--fix';
  const [unit] = unitsNamed(units, isFix ? `#${second}` : first);
  const meaning = unit?.status === 'idea' || unit?.status === 'defined' ? stalls[unit.status] : undefined;
  if (!unit || meaning === undefined) return null;
  const target = isFix ? `--fix ${unit.facts.subject.number}` : unit.id;
  return `${unit.id} still '${unit.status}' after the hint's ${command} ${target} recommendation — ${meaning}`;
}
