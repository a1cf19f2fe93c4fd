import type { StoredComment, StoredIssue, StoredPull } from '../snapshot-file.js';
import type { IssueState, PullState, StateReason } from '../snapshot.js';
import type { Limits, OptionalField } from './lookups.js';

/** GitHub's schema lets a list, and each node in it, be null. */
export interface Nodes<Node> {
  nodes: (Node | null)[] | null;
}

export interface Page<Node> extends Nodes<Node> {
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

export interface ActorNode {
  __typename: string;
  login: string;
}

export interface RepositoryNode {
  nameWithOwner: string;
}

/** An issue that something links to, which may be in any repository. */
export interface LinkNode {
  number: number;
  repository: RepositoryNode;
}

export interface CommentNode {
  body: string;
  /** Null for a deleted account. */
  author: ActorNode | null;
  authorAssociation: string;
  createdAt: string;
}

export interface LabelNode {
  name: string;
}

export interface PullNode {
  number: number;
  state: string;
  title: string;
  url: string;
  headRefName: string;
  headRefOid: string;
  isCrossRepository: boolean;
  author: ActorNode | null;
  repository: RepositoryNode;
  headRepository: RepositoryNode | null;
  closingIssuesReferences?: Nodes<LinkNode> | null;
  baseRefName: string;
  mergeCommit: { oid: string } | null;
  mergedAt: string | null;
  updatedAt: string;
}

type Counts = { state: string; count: number }[] | null;

export interface Rollup {
  state: string;
  contexts: { checkRunCountsByState: Counts; statusContextCountsByState: Counts };
}

/** Null when the token may not read commits. */
export type LastCommit<Checks> = Nodes<{ commit: { oid: string; statusCheckRollup: Checks | null } }> | null;

export interface OpenPullNode extends PullNode {
  isDraft: boolean;
  mergeable: string;
  mergeStateStatus?: string;
  isInMergeQueue?: boolean;
  autoMergeRequest: object | null;
  reviewThreads: Nodes<{ isResolved: boolean }>;
  reviewDecision: string | null;
  latestOpinionatedReviews: Nodes<{
    state: string;
    url: string;
    createdAt: string;
    commit: { oid: string } | null;
  }> | null;
  commits: LastCommit<Rollup>;
  comments: Page<CommentNode>;
}

export interface IssueNode {
  number: number;
  state: string;
  title: string;
  body: string;
  createdAt: string;
  stateReason: string | null;
}

export interface OpenIssueNode extends IssueNode {
  labels: Page<LabelNode> | null;
  comments: Page<CommentNode>;
}

/** The selection of a connection. */
export const page = (fields: string) => `{ nodes { ${fields} } pageInfo { hasNextPage endCursor } }`;

export function nodesOf<Node>(list: Nodes<Node> | null | undefined): Node[] {
  return (list?.nodes ?? []).filter((node) => node !== null);
}

/** The selection of a field, or nothing if the server lacks that field. */
export const optional = ({ lacks }: Limits, field: OptionalField, rest = '') => (lacks.has(field) ? '' : field + rest);

export const ACTOR = '__typename login';
export const COMMENT = `body author { ${ACTOR} } authorAssociation createdAt`;
export const LABEL = 'name';
export const REPOSITORY = 'repository { nameWithOwner }';
const COUNTS = 'checkRunCountsByState { state count } statusContextCountsByState { state count }';

/** Older Enterprise servers have the rollup only on the commit. */
export const onLastCommit = (rollup: string) =>
  `commits(last: 1) { nodes { commit { oid statusCheckRollup { ${rollup} } } } }`;

export const onThreads = (fields = '') => `reviewThreads(last: 100) { nodes { isResolved ${fields} } }`;

// Each list inside a node adds a hundredth of a point for every node that its page could hold.

/** It has no list inside, so a page of these is all but free. */
export const briefPullFields = () =>
  [
    'number state title url headRefName headRefOid isCrossRepository baseRefName mergeCommit { oid } mergedAt updatedAt',
    `author { ${ACTOR} } ${REPOSITORY} headRepository { nameWithOwner }`,
  ].join(' ');

export const pullFields = () =>
  `${briefPullFields()} closingIssuesReferences(first: 25) { nodes { number ${REPOSITORY} } }`;

export const openPullFields = (limits: Limits) =>
  [
    pullFields(),
    'isDraft mergeable reviewDecision autoMergeRequest { enabledAt }',
    optional(limits, 'mergeStateStatus'),
    optional(limits, 'isInMergeQueue'),
    // Never fewer, since this list's later pages are not read.
    'latestOpinionatedReviews(first: 100, writersOnly: true) { nodes { state url createdAt commit { oid } } }',
    onThreads(),
    onLastCommit(`state contexts(first: 1) { ${COUNTS} }`),
    `comments(first: ${limits.size}) ${page(COMMENT)}`,
  ].join(' ');

export const issueFields = () => 'number state stateReason title body createdAt';

export const openIssueFields = ({ size }: Limits) =>
  `${issueFields()} labels(first: ${size}) ${page(LABEL)} comments(first: ${size}) ${page(COMMENT)}`;

const TRUSTED = ['OWNER', 'MEMBER', 'COLLABORATOR'];

const STATE_REASONS = new Map<string | null, StateReason>([
  ['COMPLETED', 'completed'],
  ['NOT_PLANNED', 'not-planned'],
  ['DUPLICATE', 'duplicate'],
]);

/** GraphQL gives an app's login without the `[bot]` of the REST API, and a user can have that very name. */
export function loginOf(actor: ActorNode | null): string | null {
  return actor?.__typename === 'Bot' ? actor.login.replace(/(\[bot\])?$/, '[bot]') : (actor?.login ?? null);
}

/** Whether a link stays within the repository of the pull request or issue that has it. */
export function isLocal(link: LinkNode, from: LinkNode): boolean {
  return link.repository.nameWithOwner === from.repository.nameWithOwner;
}

export function toComment({ body, author, authorAssociation, createdAt }: CommentNode): StoredComment {
  return { body, trusted: TRUSTED.includes(authorAssociation), author: loginOf(author), createdAt };
}

export function toPull(node: PullNode): StoredPull {
  const closing = node.closingIssuesReferences;
  return {
    number: node.number,
    state: node.state.toLowerCase() as PullState,
    title: node.title,
    url: node.url,
    headRef: node.headRefName,
    headSha: node.headRefOid,
    fromFork: node.isCrossRepository,
    mergedAt: node.mergedAt,
    baseRef: node.baseRefName,
    mergeSha: node.mergeCommit?.oid ?? null,
    author: loginOf(node.author),
    headRepo: node.headRepository?.nameWithOwner ?? null,
    ...(closing && {
      closes: nodesOf(closing)
        .filter((link) => isLocal(link, node))
        .map(({ number }) => number),
    }),
  };
}

export function stateOf({ state, stateReason }: Pick<IssueNode, 'state' | 'stateReason'>) {
  return {
    state: state.toLowerCase() as IssueState,
    ...(state === 'CLOSED' && { stateReason: STATE_REASONS.get(stateReason) ?? null }),
  };
}

export function toIssue(node: IssueNode): StoredIssue {
  const { number, title, body, createdAt } = node;
  return { number, ...stateOf(node), title, body, createdAt };
}
