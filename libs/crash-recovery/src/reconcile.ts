import type { CrashVerdict, NeedsInput, State } from '@workflow-status/envelope-schema';
import type { Classification } from './classify-branch.js';

/** Worst first. */
const VERDICTS: readonly CrashVerdict[] = ['AMBIGUOUS', 'RESUMABLE', 'CLEAN'];

const STATE_OF: Record<CrashVerdict, State> = { CLEAN: 'OK', RESUMABLE: 'CONTINUE', AMBIGUOUS: 'NEEDS_INPUT' };

export interface Recovery<Row extends Classification = Classification> {
  /** The worst of the rows. */
  verdict: CrashVerdict;
  state: State;
  /** Worst first; equals keep the order in which they were given. */
  rows: Row[];
  needsInput: NeedsInput | null;
}

function ask({ branch, evidence }: Classification): NeedsInput {
  return {
    question: `On ${branch ?? 'the detached HEAD'}: ${evidence}. How should the work go on?`,
    options: ['resume', 'redo the phase', 'discard the dirty work'],
  };
}

/** Reduces the classifications of all branches to one verdict: the worst wins. */
export function reconcile<Row extends Classification>(classifications: readonly Row[]): Recovery<Row> {
  const rows = VERDICTS.flatMap((verdict) => classifications.filter((row) => row.verdict === verdict));
  const [worst] = rows;
  const verdict = worst?.verdict ?? 'CLEAN';
  return { verdict, state: STATE_OF[verdict], rows, needsInput: worst?.verdict === 'AMBIGUOUS' ? ask(worst) : null };
}
