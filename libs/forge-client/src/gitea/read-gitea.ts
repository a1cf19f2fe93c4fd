import { ForgeError } from '../failure.js';
import type { Transport } from '../http/transport.js';
import { mergeIssues } from '../merge-issues.js';
import { isSince, type Wanted } from '../query.js';
import type { ReadOptions } from '../read-options.js';
import type { SnapshotFile, StoredIssue, StoredPull } from '../snapshot-file.js';
import type { ForgeTarget } from '../target.js';
import { tokenFromEnv } from '../token.js';
import { GiteaClient } from './client.js';
import { closedPulls, pullByNumber } from './closed-pulls.js';
import { entryReader, type EntryReader } from './entries.js';
import { list } from './pages.js';
import { readPlan } from './plan.js';
import { toIssue, type IssueRecord, type PullRecord, type RepoRecord } from './records.js';
import { readReopenings } from './reopenings.js';

const NEEDS = 'the scopes read:repository and read:issue, and an account that may read the code and the issues';

async function readPulls(
  client: GiteaClient,
  wanted: Wanted,
  entries: EntryReader,
  repo: RepoRecord,
): Promise<StoredPull[]> {
  // The open ones come first, so that one merged meanwhile is in both lists rather than in neither.
  const { items: open } = await list<PullRecord>(client, `${client.repoPath}/pulls?state=open&sort=oldest`);
  const lists = [open, closedPulls(client, wanted, open, repo.default_branch)];
  return (await Promise.all(lists.map(async (records) => Promise.all((await records).map(entries.pull))))).flat();
}

async function readIssues(client: GiteaClient, wanted: Wanted, entries: EntryReader): Promise<StoredIssue[]> {
  const { closedIssuesSince: since } = wanted;
  const path = `${client.repoPath}/issues?type=issues`;
  const items = wanted.openIssues ? (await list<IssueRecord>(client, `${path}&state=open`)).items : [];
  const open = await Promise.all(items.map(entries.issue));
  if (since === null) return open;
  // Gitea's `since` is about the last update.
  const closed = await list<IssueRecord>(client, `${path}&state=closed&since=${encodeURIComponent(since)}`);
  return [...open, ...closed.items.filter((record) => isSince(record.created_at, since)).map(toIssue)];
}

/** The issue or the pull request that has this number, if either does. */
async function lookUp(client: GiteaClient, number: number, entries: EntryReader): Promise<SnapshotFile> {
  const issue = await client.getUnless<IssueRecord, 404>(`${client.repoPath}/issues/${number}`, [404]);
  if (issue === 404) return {};
  if (!issue.pull_request) return { issues: [await entries.issue(issue)] };
  const pull = await pullByNumber(client, number);
  return pull ? { pulls: [await entries.pull(pull)] } : {};
}

export async function readGitea(
  target: ForgeTarget,
  wanted: Wanted,
  transport: Transport,
  { env }: ReadOptions,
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
  const entries = entryReader(client, repo, wanted.trustAuthors);
  const hasIssues = repo.has_issues && !repo.external_tracker;
  // A list that is turned off answers 404, as do the pull requests of a repository with no commit.
  const [pulls, issues, plan] = await Promise.all([
    repo.has_pull_requests && !repo.empty ? readPulls(client, wanted, entries, repo) : [],
    hasIssues ? readIssues(client, wanted, entries) : [],
    hasIssues && wanted.planLabel !== null ? readPlan(client, repo, wanted.planLabel) : null,
  ]);
  // Where the issues are kept elsewhere, a number that is missing here may well exist.
  const askedIssues = hasIssues ? [...new Set([...wanted.issues, ...(plan?.references ?? [])])] : [];
  const listed = new Set([...pulls, ...issues, ...(plan?.issues ?? [])].map(({ number }) => number));
  const unlisted = askedIssues.filter((number) => !listed.has(number));
  const found = await Promise.all(unlisted.map((number) => lookUp(client, number, entries)));
  const planned = plan ? [...plan.issues, ...(await readReopenings(client, plan.issues, pulls))] : [];
  return {
    pulls: [...pulls, ...found.flatMap((part) => part.pulls ?? [])],
    issues: mergeIssues([...issues, ...found.flatMap((part) => part.issues ?? []), ...planned]),
    askedIssues,
    ...(plan && { unsupportedLinks: plan.unsupportedLinks }),
  };
}
