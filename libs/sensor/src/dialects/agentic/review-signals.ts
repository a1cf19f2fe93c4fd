import type { Envelope } from '@workflow-status/envelope-schema';
import type { BranchFacts } from '../../model/branch.js';
import { isWithin } from '../../model/paths.js';
import type { AdviceContext } from '../../model/reviews.js';
import type { UnitState } from '../../model/unit-facts.js';
import { commitsAfter } from '../../util/commits.js';
import type { AuditSignals } from './audit-markers.js';
import { SESSION_LOG, TOOL_FOLDERS } from './layout.js';
import type { Own } from './unit.js';

export interface ReviewSignals {
  pending: boolean | null;
  /** Work has been committed that no mark or marker covers. */
  outdated: boolean;
  verification: Envelope['gates']['verification'];
}

/** The head of the unit's open pull request, else of its remote branch, when its branch here does not hold that commit. */
export function headElsewhere({ pr, branch }: UnitState): string | null {
  const sha = (pr?.pull?.state === 'open' ? pr.pull.headSha : null) ?? branch?.remoteTip ?? null;
  if (sha === null || !branch) return sha;
  return sha === branch.tip || branch.commits.some((commit) => commit.sha === sha) ? null : sha;
}

/** A gate run holds for one exact commit. */
function verification({ documents }: Own, head: string | null): ReviewSignals['verification'] {
  const exit = documents?.findings?.ledger.gateMarks.findLast(({ sha }) => sha === head)?.exit ?? null;
  if (exit === null) return null;
  return exit === 0 ? 'green' : 'red';
}

/** A pass outlives commits of nothing but tools' notes and, when it names its scope, the session log. */
function passCovers(
  { passedSha, passScoped }: AuditSignals,
  head: string,
  branch: BranchFacts | null,
  { isIgnored }: AdviceContext,
): boolean {
  if (passedSha === head) return true;
  if (branch?.tip !== head || !branch.commits.some(({ sha }) => sha === passedSha)) return false;
  const isBookkeeping = (path: string) =>
    TOOL_FOLDERS.some((folder) => isWithin(path, folder)) || (passScoped && path === SESSION_LOG) || isIgnored(path);
  // A merge lists none of the paths that it brings in.
  return commitsAfter(branch.commits, passedSha).every(
    ({ parents, paths }) => parents.length === 1 && paths.length > 0 && paths.every(isBookkeeping),
  );
}

/** A unit with commits awaits its review, unless a current mark or a pass marker for its head says otherwise. */
export function reviewSignals(state: UnitState<Own>, audit: AuditSignals, context: AdviceContext): ReviewSignals {
  if (state.merged) return { pending: false, outdated: false, verification: null };
  const { branch } = state;
  const { own } = state.unit;
  const { history, documents } = own;
  const elsewhere = headElsewhere(state);
  // When each side has commits that the other lacks, no one commit is the head.
  const diverged = elsewhere !== null && (branch?.unpushed ?? 0) > 0 && branch?.tip === branch?.local;
  const head = diverged ? null : (elsewhere ?? branch?.tip ?? null);
  const gate = verification(own, head);
  if (head !== null && passCovers(audit, head, branch, context))
    return { pending: false, outdated: false, verification: gate };
  if (!history || history.commits.length === 0 || history.markCurrent === null)
    return { pending: null, outdated: false, verification: gate };
  const later = commitsAfter(history.commits, documents?.findings?.ledger.reviewMark?.sha ?? null);
  const workFollows = later.some(({ paths }) => paths.some(context.isWork));
  return { pending: !history.markCurrent, outdated: elsewhere !== null || workFollows, verification: gate };
}
