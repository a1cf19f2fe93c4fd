import { isOutsideDocs } from '@workflow-status/crash-recovery';
import type { AuditSignals, ReviewSignals } from '../assessment.js';
import { commitsAfter } from '../commits.js';
import type { UnitFacts } from '../facts.js';
import { isMerged } from '../merge-state.js';

/** The head of the unit's open pull request, else of its remote branch, when its branch here does not hold that commit. */
export function headElsewhere({ pr, history }: UnitFacts): string | null {
  const sha = (pr?.pull?.state === 'open' ? pr.pull.headSha : null) ?? history?.remoteTip ?? null;
  if (sha === null || !history) return sha;
  return sha === history.tip || history.commits.some((commit) => commit.sha === sha) ? null : sha;
}

/** A gate run holds for one exact commit. */
function verification({ documents }: UnitFacts, head: string | null): ReviewSignals['verification'] {
  const exit = documents?.findings?.ledger.gateMarks.findLast(({ sha }) => sha === head)?.exit ?? null;
  if (exit === null) return null;
  return exit === 0 ? 'green' : 'red';
}

function workFollowsMark({ documents, history }: UnitFacts): boolean {
  const mark = documents?.findings?.ledger.reviewMark?.sha ?? null;
  return commitsAfter(history?.commits ?? [], mark).some(({ paths }) => paths.some(isOutsideDocs));
}

/** A unit with commits awaits its review, unless a current mark or a pass marker for its head says otherwise. */
export function reviewSignals(unit: UnitFacts, { passedSha }: AuditSignals): ReviewSignals {
  if (isMerged(unit.merge)) return { pending: false, outdated: false, verification: null };
  const { history } = unit;
  const elsewhere = headElsewhere(unit);
  // When each side has commits that the other lacks, no one commit is the head.
  const diverged = elsewhere !== null && history?.unpushed;
  const head = diverged ? null : (elsewhere ?? history?.tip ?? null);
  const gate = verification(unit, head);
  if (head !== null && passedSha === head) return { pending: false, outdated: false, verification: gate };
  if (!history || history.commits.length === 0 || history.markCurrent === null)
    return { pending: null, outdated: false, verification: gate };
  return { pending: !history.markCurrent, outdated: elsewhere !== null || workFollowsMark(unit), verification: gate };
}
