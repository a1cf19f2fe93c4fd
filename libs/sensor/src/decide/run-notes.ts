import type { Unit } from '../assessment.js';
import type { Facts } from '../facts.js';
import { count, some } from '../words.js';
import { stateLedgerRemedy } from './run-blockers.js';

/** A wire string that explains two fields which are always null. It tells a person nothing. */
export const ADVERSARIAL_NOTE = 'adversarial mode unverifiable — no persisted marker, see #76';

function* stateLedgerNotes(facts: Facts): Generator<string> {
  const { ledger, onDefault } = facts.stateLedger;
  if (onDefault !== null && onDefault !== 'frozen' && onDefault !== ledger?.status) {
    yield `the repository-state ledger is ${onDefault} on ${facts.git.defaultBranch}; the checkout's copy was used`;
  }
  if (!ledger && stateLedgerRemedy(facts) === null)
    yield 'repository-state ledger is absent — reported as non-blocking notice';
  if (ledger?.rawStatus && ledger.rawStatus.toLowerCase() !== ledger.status)
    yield `repository-state status '${ledger.rawStatus}' is read as '${ledger.status}'`;
}

function* sourceNotes({ forge, hint, git }: Facts): Generator<string> {
  if (forge.kind === 'skipped')
    yield `forge not read, since ${forge.why}: pull requests and issues are unknown, and merges are taken from the default branch`;
  if (forge.kind === 'failed') yield `forge unavailable (${forge.failure.code})`;
  if (hint && 'degradation' in hint) yield `hint unavailable (${hint.degradation.code})`;
  yield* git.notes;
  if (git.leftovers.length > 0)
    yield `${count(git.leftovers.length, 'leftover branch', 'leftover branches')} of merged units: ${some(git.leftovers, 5)}`;
}

/** What was assumed about the run as a whole, or could not be known. */
export function runNotes(facts: Facts, units: readonly Unit[]): string[] {
  const reviewable = units.some(({ merged, status }) => !merged && status !== 'idea');
  return [...stateLedgerNotes(facts), ...sourceNotes(facts), ...(reviewable ? [ADVERSARIAL_NOTE] : [])];
}
