import { forbidden } from '../http/replies.js';
import { hasLabel } from '../labels.js';
import { parentsOf, referencesOf } from '../plan-references.js';
import type { StoredBlocker, StoredIssue } from '../snapshot-file.js';
import type { IssueLink } from '../snapshot.js';
import type { GiteaClient } from './client.js';
import { readBlockers } from './dependencies.js';
import { list } from './pages.js';
import { labelsOf, stateOf, toIssue, type IssueRecord, type RepoRecord } from './records.js';

export interface Plan {
  /** The labelled issues, and the issues of this repository that block them. */
  issues: StoredIssue[];
  /** The numbers that the open labelled issues refer to. */
  references: number[];
  unsupportedLinks: IssueLink[];
}

function toPlanIssue(record: IssueRecord): StoredIssue {
  return {
    ...toIssue(record),
    labels: labelsOf(record),
    assignees: (record.assignees ?? []).map(({ login }) => login),
    milestone: record.milestone?.title ?? null,
  };
}

const isLocal = ({ repository }: IssueRecord, repo: RepoRecord) => repository?.id === repo.id;

function toBlocker(record: IssueRecord, repo: RepoRecord): number | StoredBlocker {
  if (!record.number || !record.repository) return {};
  return isLocal(record, repo)
    ? record.number
    : { repo: record.repository.full_name, number: record.number, ...stateOf(record) };
}

/** Reads the issues that have the plan's label. Each open one costs a request for its blockers. */
export async function readPlan(client: GiteaClient, repo: RepoRecord, label: string): Promise<Plan> {
  // Gitea splits the filter at commas, and ignores it unless the repository itself has a label spelled just so.
  const filter = label.includes(',') ? '' : `&labels=${encodeURIComponent(label)}`;
  const { items } = await list<IssueRecord>(client, `${client.repoPath}/issues?type=issues&state=all${filter}`);
  const labelled = items.filter((record) => hasLabel({ labels: labelsOf(record) }, label)).map(toPlanIssue);
  const open = labelled.filter(({ state }) => state === 'open');
  const linked = await Promise.all(
    open.map(async (issue) => {
      const records = await readBlockers(client, issue.number);
      if (records === 403) throw forbidden(client.access);
      if (records === 404) return [];
      issue.blockedBy = records.map((record) => toBlocker(record, repo));
      return records.filter((record) => isLocal(record, repo) && !record.pull_request);
    }),
  );
  return {
    issues: [...linked.flat().map(toPlanIssue), ...labelled],
    references: open.flatMap((issue) => [...parentsOf(issue), ...referencesOf(issue)]),
    unsupportedLinks: open.some(({ blockedBy }) => !blockedBy) ? ['blockedBy', 'parent'] : ['parent'],
  };
}
