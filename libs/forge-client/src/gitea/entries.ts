import type { StoredComment, StoredIssue, StoredPull } from '../snapshot-file.js';
import { isListed } from '../trust-authors.js';
import type { GiteaClient } from './client.js';
import { closedHeadReader } from './closed-pulls.js';
import { readinessReader } from './readiness.js';
import { labelsOf, toIssue, toPull } from './records.js';
import type { CommentRecord, IssueRecord, PullRecord, RepoRecord } from './records.js';
import { trustOracle } from './trust.js';

/** Turns records into the entries of a snapshot, and reads what an open one lacks. */
export interface EntryReader {
  pull: (record: PullRecord) => Promise<StoredPull>;
  issue: (record: IssueRecord) => Promise<StoredIssue>;
}

export function entryReader(client: GiteaClient, repo: RepoRecord, trustAuthors: readonly string[]): EntryReader {
  const mayWrite = trustOracle(client, repo.owner);
  const readClosedHead = closedHeadReader(client);
  const readReadiness = readinessReader(client);

  async function toComment(record: CommentRecord, on: 'pull' | 'issue'): Promise<StoredComment> {
    const user = record.original_author ? null : record.user;
    const trusted = user && (isListed(user.login, trustAuthors) || (await mayWrite(user)));
    // On an issue, an author beside `trusted: false` would say that they are known not to have write access.
    const author = user && (on === 'pull' || trusted !== null) ? user.login : null;
    return { body: record.body, trusted: trusted ?? false, author, createdAt: record.created_at };
  }

  async function readComments(entry: PullRecord | IssueRecord, on: 'pull' | 'issue'): Promise<StoredComment[]> {
    if (entry.comments === 0) return [];
    // This list has no pages.
    const { data } = await client.get<CommentRecord[]>(`${client.repoPath}/issues/${entry.number}/comments`);
    return Promise.all(data.map((record) => toComment(record, on)));
  }

  return {
    async pull(record) {
      if (record.state !== 'open') return { ...toPull(record, repo), headSha: await readClosedHead(record) };
      const [readiness, comments] = await Promise.all([readReadiness(record), readComments(record, 'pull')]);
      return { ...toPull(record, repo), ...readiness, comments };
    },
    async issue(record) {
      if (record.state !== 'open') return toIssue(record);
      return { ...toIssue(record), labels: labelsOf(record), comments: await readComments(record, 'issue') };
    },
  };
}
