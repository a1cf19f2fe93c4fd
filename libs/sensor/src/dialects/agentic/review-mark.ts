import type { LogEntry } from '@workflow-status/git-reader';
import { boundPaths } from '@workflow-status/receipt-verifier';
import { withoutReviewSections } from '@workflow-status/roadmap-parser';
import type { DetailedHistory, Documents, History } from '../../model/readers.js';
import { commitsAfter } from '../../util/commits.js';
import type { UnitDocuments } from './unit.js';

interface Head {
  tip: string;
  commits: readonly LogEntry[];
  documents: Documents;
}

async function sameSpec(history: History, { documents }: Head, sha: string, file: string): Promise<boolean> {
  const [then, now] = await Promise.all([history.documentsAt(sha).read(file), documents.read(file)]);
  return then !== null && now !== null && withoutReviewSections(then.text) === withoutReviewSections(now.text);
}

/** A mark holds while its commit is an ancestor of the head and no later commit touched a file that the review read. */
export async function isMarkCurrent(
  history: DetailedHistory,
  head: Head,
  { dir, findings }: UnitDocuments,
): Promise<boolean | null> {
  const sha = findings?.ledger.reviewMark?.sha;
  if (!findings || sha === undefined) return false;

  const { tip, commits } = head;
  if (!commits.some((commit) => commit.sha === sha)) {
    if ((await history.commit(sha)) === null) return history.shallow ? null : false;
    const ancestor = await history.isAncestor(sha, tip);
    if (!ancestor) return ancestor;
  }
  // Writing a mark into SPEC.md touches it, so that file is compared by content.
  const bound = boundPaths(dir).filter((path) => !findings.inSpec || path !== findings.file);
  if (commitsAfter(commits, sha).some(({ paths }) => bound.some((path) => paths.includes(path)))) return false;
  // A merge of the default branch can bring in a change that no commit of the branch made.
  const [changed, specHolds] = await Promise.all([
    history.changedSince(sha, { commit: tip }, bound),
    !findings.inSpec || sameSpec(history, head, sha, findings.file),
  ]);
  return changed.length === 0 && specHolds;
}
