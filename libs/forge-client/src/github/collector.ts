import { isSince, type Wanted } from '../query.js';
import type { SnapshotFile, StoredComment, StoredIssue, StoredPull } from '../snapshot-file.js';
import { listLookup, pullLookup, readComments, readThread } from './connections.js';
import type { Lookup } from './lookups.js';
import { ciOf, ISSUE, LABEL, OPEN_ISSUE, OPEN_PULL, PULL, toIssue, toPull } from './nodes.js';
import type { IssueNode, LabelNode, OpenIssueNode, OpenPullNode, PullNode } from './nodes.js';

const order = (field: string, direction: string) => `orderBy: { field: ${field}, direction: ${direction} }`;

/** Turns a query into lookups, and their answers into a snapshot. */
export class Collector {
  readonly #pulls = new Map<number, StoredPull>();
  readonly #issues = new Map<number, StoredIssue>();

  get snapshot(): SnapshotFile {
    return { pulls: [...this.#pulls.values()], issues: [...this.#issues.values()] };
  }

  lookups(wanted: Wanted): Lookup[] {
    return [
      listLookup<OpenPullNode>({
        connection: 'pullRequests',
        args: () => `first: 50, states: OPEN, ${order('CREATED_AT', 'ASC')}`,
        fields: OPEN_PULL,
        keep: (node) => this.#keepOpenPull(node),
      }),
      listLookup<OpenIssueNode>({
        connection: 'issues',
        args: () => `first: 100, states: OPEN, ${order('CREATED_AT', 'ASC')}`,
        fields: OPEN_ISSUE,
        keep: (node) => this.#keepOpenIssue(node),
      }),
      this.#mergedPulls(wanted),
      ...(wanted.closedIssuesSince === null ? [] : [this.#closedIssues(wanted.closedIssuesSince)]),
      ...[...wanted.pulls].map((number) => pullLookup<PullNode>(number, PULL, (node) => this.#keepPull(node))),
      ...[...wanted.branches].map((branch) => this.#pullsOf(branch)),
    ];
  }

  /** Pull requests that were open when found by number or branch, and had left the open list when its page came. */
  stragglers(): Lookup[] {
    return [...this.#pulls.values()]
      .filter((pull) => pull.state === 'open' && pull.comments === undefined)
      .map(({ number }) => pullLookup<OpenPullNode>(number, OPEN_PULL, (node) => this.#keepOpenPull(node)));
  }

  #pullsOf(branch: string): Lookup {
    return listLookup<PullNode>({
      connection: 'pullRequests',
      args: (bind) => `first: 100, headRefName: ${bind('String', branch)}`,
      fields: PULL,
      keep: (node) => this.#keepPull(node),
    });
  }

  #mergedPulls({ mergedSince, mergedLimit }: Wanted): Lookup {
    let kept = 0;
    return listLookup<PullNode>({
      connection: 'pullRequests',
      // There is no order by merge time, but a merge is an update.
      args: () => `first: 100, states: MERGED, ${order('UPDATED_AT', 'DESC')}`,
      fields: PULL,
      keep: (node) => (isSince(node.mergedAt, mergedSince) && kept++ < mergedLimit ? this.#keepPull(node) : []),
      isEnough: (last) => kept >= mergedLimit || !isSince(last.updatedAt, mergedSince),
    });
  }

  #closedIssues(since: string): Lookup {
    return listLookup<IssueNode>({
      connection: 'issues',
      args: (bind) =>
        `first: 100, states: CLOSED, filterBy: { since: ${bind('DateTime', since)} }, ${order('CREATED_AT', 'DESC')}`,
      fields: ISSUE,
      keep: (node) => {
        if (isSince(node.createdAt, since)) this.#issues.set(node.number, toIssue(node));
        return [];
      },
      isEnough: (last) => !isSince(last.createdAt, since),
    });
  }

  #keepPull(node: PullNode): Lookup[] {
    // The open list has more to say about an open pull request.
    const isKnown = node.state === 'OPEN' && this.#pulls.get(node.number)?.state === 'open';
    if (!isKnown) this.#pulls.set(node.number, toPull(node));
    return [];
  }

  #keepOpenPull(node: OpenPullNode): Lookup[] {
    if (node.state !== 'OPEN') return this.#keepPull(node);
    const comments: StoredComment[] = [];
    this.#pulls.set(node.number, { ...toPull(node), ci: ciOf(node), comments });
    return readComments('pullRequest', node, comments);
  }

  #keepOpenIssue(node: OpenIssueNode): Lookup[] {
    const { number } = node;
    const comments: StoredComment[] = [];
    const labels: string[] = [];
    const keep = (label: LabelNode) => labels.push(label.name);
    this.#issues.set(number, { ...toIssue(node), labels, comments });
    return [
      ...readComments('issue', node, comments),
      ...readThread({ parent: 'issue', number, connection: 'labels', fields: LABEL, keep }, node.labels),
    ];
  }
}
