import type { Hint } from '@workflow-status/crash-recovery';
import type { UnitState } from '../../model/unit-facts.js';
import { unitsNamed } from '../../model/unit-names.js';
import { SKILLS, subjectOf } from './commands.js';
import type { Own } from './unit.js';

/** By a hint's command and then its unit's status: what it means that the unit has not moved. The wording is a wire format. */
const STALLS: ReadonlyMap<string, { idea?: string; defined?: string }> = new Map([
  [SKILLS.design, { idea: 'suspected dropped idea→defined write (see #51)' }],
  [SKILLS.plan, { defined: 'suspected dropped defined→planned write (see #51)' }],
  [SKILLS.lane, { idea: 'triage not yet applied', defined: 'triage not yet applied' }],
]);

/** A hint holds only the text of its command, so this is the one place where a command is read. */
export function stallNote(hint: Hint, units: readonly UnitState<Own>[]): string | null {
  const [command = '', first = '', second = ''] = (hint.recommended ?? '').trim().split(/\s+/);
  const stalls = STALLS.get(command);
  const isFix = first === '--fix';
  const [suspect] = stalls ? unitsNamed(units, isFix ? `#${second}` : first) : [];
  if (!stalls || !suspect) return null;
  const { id, status, own } = suspect.unit;
  const meaning = status === 'idea' || status === 'defined' ? stalls[status] : undefined;
  const before = hint.units?.find((unit) => unit.id === id)?.status;
  if (meaning === undefined || (before ?? status) !== status) return null;
  const target = isFix ? `--fix ${subjectOf(own.row).number}` : id;
  return `${id} still '${status}' after the hint's ${command} ${target} recommendation — ${meaning}`;
}
