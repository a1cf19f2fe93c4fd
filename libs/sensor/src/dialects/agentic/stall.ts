import type { StallSuspect } from '../../model/process.js';
import { SKILLS, subjectOf } from './commands.js';
import type { Own } from './unit.js';

/** By a hint's command and then its unit's status: what it means that the unit has not moved. The wording is a wire format. */
const STALLS: ReadonlyMap<string, { idea?: string; defined?: string }> = new Map([
  [SKILLS.design, { idea: 'suspected dropped idea→defined write (see #51)' }],
  [SKILLS.plan, { defined: 'suspected dropped defined→planned write (see #51)' }],
  [SKILLS.lane, { idea: 'triage not yet applied', defined: 'triage not yet applied' }],
]);

/** A hint holds only the text of its command, so this is the one place where a command is read. */
export function stallNote(recommended: string, find: (name: string) => StallSuspect<Own> | null): string | null {
  const [command = '', first = '', second = ''] = recommended.trim().split(/\s+/);
  const stalls = STALLS.get(command);
  const isFix = first === '--fix';
  const suspect = stalls && find(isFix ? `#${second}` : first);
  if (!suspect) return null;
  const { id, status, own } = suspect.unit;
  const meaning = status === 'idea' || status === 'defined' ? stalls[status] : undefined;
  if (meaning === undefined || (suspect.before ?? status) !== status) return null;
  const target = isFix ? `--fix ${subjectOf(own.row).number}` : id;
  return `${id} still '${status}' after the hint's ${command} ${target} recommendation — ${meaning}`;
}
