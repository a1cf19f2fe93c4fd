import { ForgeError } from '../failure.js';
import type { Transport } from '../http/transport.js';
import { isSince, type Wanted } from '../query.js';
import type { SnapshotFile, StoredComment, StoredIssue, StoredPull } from '../snapshot-file.js';
import type { CiState } from '../snapshot.js';
import type { Env, ForgeTarget } from '../target.js';
import { tokenFromEnv } from '../token.js';
import { GiteaClient } from './client.js';
import { closedPulls } from './closed-pulls.js';
import { list } from './pages.js';
import { ciOf, toIssue, toPull } from './records.js';
import type { CommentRecord, IssueRecord, PullRecord, RepoRecord, StatusRecord } from './records.js';
import { trustOracle } from './trust.js';

const NEEDS = 'the scopes read:repository and read:issue, and an account that may read the code and the issues';

type ReadComments = (entry: PullRecord | IssueRecord) => Promise<StoredComment[]>;

function commentReader(client: GiteaClient, repo: RepoRecord): ReadComments {
  const isTrusted = trustOracle(client, repo.owner);
  return async (entry) => {
    if (entry.comments === 0) return [];
    // This list has no pages.
    const { data } = await client.get<CommentRecord[]>(`${client.repoPath}/issues/${entry.number}/comments`);
    return Promise.all(
      data.map(async ({ body, user, original_author, created_at }) => ({
        body,
        trusted: user !== null && !original_author && (await isTrusted(user)),
        createdAt: created_at,
      })),
    );
  };
}

async function readCi(client: GiteaClient, sha: string): Promise<CiState | null> {
  if (!sha) return null;
  // The combined `state` beside the statuses covers only their page.
  const itemsOf = (data: unknown) => (data as { statuses: StatusRecord[] | null }).statuses ?? [];
  try {
    return ciOf(
      (await list(client, `${client.repoPath}/commits/${encodeURIComponent(sha)}/status`, { itemsOf })).items,
    );
  } catch (error) {
    // One pull request whose head commit is gone should not hide the rest.
    if (error instanceof ForgeError && error.failure.code === 'unavailable-forge-not-found') return null;
    throw error;
  }
}

async function readPulls(client: GiteaClient, wanted: Wanted, readComments: ReadComments): Promise<StoredPull[]> {
  const complete = async (record: PullRecord): Promise<StoredPull> => {
    if (record.state !== 'open') return toPull(record);
    const [ci, comments] = await Promise.all([readCi(client, record.head.sha), readComments(record)]);
    return { ...toPull(record), ci, comments };
  };
  // The open ones come first, so that one merged meanwhile is in both lists rather than in neither.
  const { items: open } = await list<PullRecord>(client, `${client.repoPath}/pulls?state=open&sort=oldest`);
  const lists = [open, closedPulls(client, wanted, open)];
  return (await Promise.all(lists.map(async (records) => Promise.all((await records).map(complete))))).flat();
}

async function readIssues(
  client: GiteaClient,
  { closedIssuesSince: since }: Wanted,
  readComments: ReadComments,
): Promise<StoredIssue[]> {
  const path = `${client.repoPath}/issues?type=issues`;
  const { items } = await list<IssueRecord>(client, `${path}&state=open`);
  const open = await Promise.all(
    items.map(async (record) => ({
      ...toIssue(record),
      labels: (record.labels ?? []).map((label) => label.name),
      comments: await readComments(record),
    })),
  );
  if (since === null) return open;
  // Gitea's `since` is about the last update.
  const closed = await list<IssueRecord>(client, `${path}&state=closed&since=${encodeURIComponent(since)}`);
  return [...open, ...closed.items.filter((record) => isSince(record.created_at, since)).map(toIssue)];
}

export async function readGitea(
  target: ForgeTarget,
  wanted: Wanted,
  transport: Transport,
  env: Env,
): Promise<SnapshotFile> {
  const access = { host: transport.host, repo: target.repo, token: tokenFromEnv(env, ['GITEA_TOKEN']), needs: NEEDS };
  const client = new GiteaClient(target.url, access, transport);
  const { data: repo } = await client.get<RepoRecord>(client.repoPath);
  if (typeof repo.has_pull_requests !== 'boolean') throw new TypeError('not a Gitea repository');
  if (repo.mirror) {
    throw new ForgeError(
      'not-found',
      `${target.repo} on ${access.host} is a mirror, which has no pull requests; name the forge of its source, or use --offline`,
    );
  }
  const readComments = commentReader(client, repo);
  // A list that is turned off answers 404, as do the pull requests of a repository with no commit.
  const [pulls, issues] = await Promise.all([
    repo.has_pull_requests && !repo.empty ? readPulls(client, wanted, readComments) : [],
    repo.has_issues && !repo.external_tracker ? readIssues(client, wanted, readComments) : [],
  ]);
  return { pulls, issues };
}
