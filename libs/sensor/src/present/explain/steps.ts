// What would move a unit on: what a person can do about its holds, then its command.
import type { AssessedUnit, Assessment } from '../../model/assessment.js';
import { holdSentence } from '../../model/hold.js';
import { cwdOf } from '../run.js';
import type { ExplanationStep } from './explanation.js';

/** The commands that lift a hold of the run. The other holds are in `run_blockers`. */
export const runSteps = ({ holds, partial }: Assessment): ExplanationStep[] =>
  holds.flatMap(({ command, message }) =>
    command ? { unit: null, command: command.text, branch: null, detail: message, ready: !partial } : [],
  );

/** A step's reason, with its branch named once. */
export const stepReason = ({ branch, cwd = '.', detail }: ExplanationStep): string =>
  `${detail}${branch === null || detail.endsWith(branch) ? '' : `, on ${branch}`}${cwd === '.' ? '' : `, in ${cwd}/`}`;

export function unitSteps(
  { id, facts, crash, verdict }: AssessedUnit,
  { partial, facts: all }: Assessment,
): ExplanationStep[] {
  const { holds, laterHolds, command, offered, step, why } = verdict;
  const byHand = [...holds, ...laterHolds]
    .filter(({ need, remedy, checking }) => need !== null || remedy !== null || checking)
    // A remedy can be applied at once. A bare wait, such as that for a merge, comes after the holds before it.
    .map((hold) => ({
      unit: id,
      command: null,
      branch: null,
      detail: holdSentence(hold),
      ready: !partial && (hold.remedy !== null || hold === holds[0]),
    }));
  if (!command) return byHand;
  const branch = crash?.branch ?? facts.branch?.name ?? null;
  const detail = `${id} ${offered && !crash ? step.why : (holds[0]?.message ?? why)}`;
  const where = cwdOf(facts, all);
  return [...byHand, { unit: id, command: command.text, branch, ...where, detail, ready: offered !== null }];
}
