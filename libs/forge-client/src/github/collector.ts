import { mergeIssues } from '../merge-issues.js';
import { isSince, type Wanted } from '../query.js';
import type { SnapshotFile, StoredCheck, StoredComment, StoredIssue, StoredPull } from '../snapshot-file.js';
import { failedChecksLookup } from './checks.js';
import { listLookup, numberLookup, order, readComments, readLabels } from './connections.js';
import { issueListLookups } from './issue-lists.js';
import type { Lookup } from './lookups.js';
import { briefPullFields, issueFields, openIssueFields, openPullFields, pullFields, toIssue, toPull } from './nodes.js';
import type { IssueNode, OpenIssueNode, OpenPullNode, PullNode } from './nodes.js';
import { PlanReader } from './plan-reader.js';
import { readinessOf } from './readiness.js';
import { hasThreadsToRead, reviewOf, threadsLookup } from './reviews.js';

/** Turns a query into lookups, and their answers into a snapshot. */
export class Collector {
  readonly #pulls = new Map<number, StoredPull>();
  readonly #issues = new Map<number, StoredIssue>();
  readonly #plan = new PlanReader((number) => (this.#isRead(number) ? [] : [this.#issueOrPull(number)]));

  constructor(private readonly wanted: Wanted) {}

  get snapshot(): SnapshotFile {
    return {
      pulls: [...this.#pulls.values()],
      issues: mergeIssues([...this.#issues.values(), ...this.#plan.issues.values()]),
      askedIssues: [...this.wanted.issues, ...this.#plan.asked],
    };
  }

  lookups(): Lookup[] {
    const { wanted } = this;
    return [
      listLookup<OpenPullNode>({
        connection: 'pullRequests',
        args: () => `states: OPEN, ${order('CREATED_AT', 'ASC')}`,
        fields: openPullFields,
        share: 0.5,
        keep: (node) => this.#keepOpenPull(node),
      }),
      ...(wanted.openIssues ? this.#openIssues() : []),
      ...(wanted.planLabel === null ? [] : this.#plan.labelled(wanted.planLabel)),
      this.#mergedPulls(wanted),
      ...(wanted.closedIssuesSince === null ? [] : [this.#closedIssues(wanted.closedIssuesSince)]),
      ...[...wanted.pulls].map((number) => this.#pull(number)),
      ...[...wanted.issues].map((number) => this.#issueOrPull(number)),
      ...[...wanted.branches].map((branch) => this.#pullsOf(branch)),
    ];
  }

  /** What the plan's issues refer to, once `lookups` have been answered. */
  references(): Lookup[] {
    return this.#plan.references();
  }

  /** What was open when found by number or branch, and was not in the open list when its page came. */
  stragglers(): Lookup[] {
    const unread = (entries: Map<number, StoredPull | StoredIssue>) =>
      [...entries.values()].filter(({ state, comments }) => state === 'open' && comments === undefined);
    return [
      ...unread(this.#pulls).map(({ number }) =>
        numberLookup<OpenPullNode>('pullRequest', number, openPullFields, (node) => this.#keepOpenPull(node)),
      ),
      ...unread(this.#issues).map(({ number }) =>
        numberLookup<OpenIssueNode>('issue', number, openIssueFields, (node) => this.#keepOpenIssue(node)),
      ),
    ];
  }

  #isRead(number: number): boolean {
    return this.#pulls.has(number) || this.#issues.has(number);
  }

  #openIssues(): Lookup[] {
    const keep = (node: OpenIssueNode) => this.#keepOpenIssue(node);
    return issueListLookups({ filter: () => 'states: OPEN', fields: openIssueFields, keep });
  }

  #pull(number: number): Lookup {
    return numberLookup<PullNode>('pullRequest', number, pullFields, (node) => this.#keepPull(node));
  }

  #issueOrPull(number: number): Lookup {
    const asPull = { ...this.#pull(number), isNeeded: () => !this.#pulls.has(number) };
    return numberLookup<IssueNode>('issue', number, issueFields, (node) => this.#keepIssue(node), [asPull]);
  }

  #pullsOf(branch: string): Lookup {
    return listLookup<PullNode>({
      connection: 'pullRequests',
      args: (bind) => `headRefName: ${bind('String', branch)}`,
      fields: briefPullFields,
      keep: (node) => this.#keepPull(node),
    });
  }

  #mergedPulls({ mergedSince, mergedLimit }: Wanted): Lookup {
    let kept = 0;
    return listLookup<PullNode>({
      connection: 'pullRequests',
      // There is no order by merge time, but a merge is an update.
      args: () => `states: MERGED, ${order('UPDATED_AT', 'DESC')}`,
      fields: pullFields,
      keep: (node) => (isSince(node.mergedAt, mergedSince) && kept++ < mergedLimit ? this.#keepPull(node) : []),
      isEnough: (last) => kept >= mergedLimit || !isSince(last.updatedAt, mergedSince),
    });
  }

  #closedIssues(since: string): Lookup {
    return listLookup<IssueNode>({
      connection: 'issues',
      args: (bind) => `states: CLOSED, filterBy: { since: ${bind('DateTime', since)} }, ${order('CREATED_AT', 'DESC')}`,
      fields: issueFields,
      keep: (node) => (isSince(node.createdAt, since) ? this.#keepIssue(node) : []),
      isEnough: (last) => !isSince(last.createdAt, since),
    });
  }

  #keepPull(node: PullNode): Lookup[] {
    // The open list has more to say about an open pull request.
    const known = this.#pulls.get(node.number);
    const isKnown = node.state === 'OPEN' && known?.state === 'open';
    if (!isKnown) this.#pulls.set(node.number, { closes: known?.closes, ...toPull(node) });
    return [];
  }

  #keepOpenPull(node: OpenPullNode): Lookup[] {
    if (node.state !== 'OPEN') return this.#keepPull(node);
    const comments: StoredComment[] = [];
    const pull: StoredPull = { ...toPull(node), ...readinessOf(node), comments };
    this.#pulls.set(node.number, pull);
    const next = readComments('pullRequest', node, comments);
    if (pull.ci === 'red') {
      const failedChecks: StoredCheck[] = [];
      pull.failedChecks = failedChecks;
      next.push(failedChecksLookup(node.number, failedChecks));
    }
    if (hasThreadsToRead(node)) {
      const { trustAuthors } = this.wanted;
      next.push(threadsLookup(node.number, trustAuthors, (threads) => Object.assign(pull, reviewOf(node, threads))));
    }
    return next;
  }

  #keepIssue(node: IssueNode): Lookup[] {
    const isKnown = node.state === 'OPEN' && this.#issues.get(node.number)?.state === 'open';
    if (!isKnown) this.#issues.set(node.number, toIssue(node));
    return [];
  }

  #keepOpenIssue(node: OpenIssueNode): Lookup[] {
    if (node.state !== 'OPEN') return this.#keepIssue(node);
    const comments: StoredComment[] = [];
    const labels: string[] = [];
    this.#issues.set(node.number, { ...toIssue(node), labels, comments });
    return [...readComments('issue', node, comments), ...readLabels(node, labels)];
  }
}
