import type { LogEntry } from '@workflow-status/git-reader';
import { boundPaths } from '@workflow-status/receipt-verifier';
import { withoutReviewSections } from '@workflow-status/roadmap-parser';
import { commitsAfter } from '../commits.js';
import type { UnitDocuments } from '../facts.js';
import type { Repository, Site } from './repository.js';

async function sameSpec(repo: Repository, { source }: Site, sha: string, file: string): Promise<boolean> {
  const [then, now] = await Promise.all([repo.atCommit(sha).read(file), source.read(file)]);
  return then !== null && now !== null && withoutReviewSections(then.text) === withoutReviewSections(now.text);
}

/** A mark holds while its commit is an ancestor of the head and no later commit touched a file that the review read. */
export async function isMarkCurrent(
  repo: Repository,
  site: Site,
  commits: readonly LogEntry[],
  { dir, findings }: UnitDocuments,
): Promise<boolean | null> {
  const sha = findings?.ledger.reviewMark?.sha;
  if (!findings || sha === undefined) return false;
  const { git } = repo;
  if (!commits.some((commit) => commit.sha === sha)) {
    if ((await git.commit(sha)) === null) return git.location.shallow ? null : false;
    const ancestor = await git.isAncestor(sha, site.tip);
    if (!ancestor) return ancestor;
  }
  // Writing a mark into SPEC.md touches it, so that file is compared by content.
  const bound = boundPaths(dir).filter((path) => !findings.inSpec || path !== findings.file);
  if (commitsAfter(commits, sha).some(({ paths }) => bound.some((path) => paths.includes(path)))) return false;
  // A merge of the default branch can bring in a change that no commit of the branch made.
  const [changed, specHolds] = await Promise.all([
    git.changedSince(sha, { commit: site.tip }, bound),
    !findings.inSpec || sameSpec(repo, site, sha, findings.file),
  ]);
  return changed.length === 0 && specHolds;
}
