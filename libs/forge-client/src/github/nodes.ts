import type { StoredComment, StoredIssue, StoredPull } from '../snapshot-file.js';
import type { IssueState, PullState } from '../snapshot.js';

/** GitHub's schema lets a list, and each node in it, be null. */
interface Nodes<Node> {
  nodes: (Node | null)[] | null;
}

export interface Page<Node> extends Nodes<Node> {
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

export interface CommentNode {
  body: string;
  /** Null for a deleted account. */
  author: { __typename: string; login: string } | null;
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
  baseRefName: string;
  mergeCommit: { oid: string } | null;
  mergedAt: string | null;
  updatedAt: string;
}

export interface Rollup {
  state: string;
  contexts: { statusContextCount: number; checkRunCountsByState: { state: string; count: number }[] | null };
}

export interface OpenPullNode extends PullNode {
  isDraft: boolean;
  mergeable: string;
  reviewDecision: string | null;
  latestOpinionatedReviews: Nodes<{ state: string; commit: { oid: string } | null }> | null;
  /** Null when the token may not read them. */
  commits: Nodes<{ commit: { oid: string; statusCheckRollup: Rollup | null } }> | null;
  comments: Page<CommentNode>;
}

export interface IssueNode {
  number: number;
  state: string;
  title: string;
  body: string;
  createdAt: string;
}

export interface OpenIssueNode extends IssueNode {
  labels: Page<LabelNode> | null;
  comments: Page<CommentNode>;
}

/** The selection of a connection. */
export const page = (fields: string) => `{ nodes { ${fields} } pageInfo { hasNextPage endCursor } }`;

export function nodesOf<Node>(list: Nodes<Node> | null): Node[] {
  return (list?.nodes ?? []).filter((node) => node !== null);
}

export const COMMENT = 'body author { __typename login } authorAssociation createdAt';
export const LABEL = 'name';
const ROLLUP = 'state contexts(first: 1) { statusContextCount checkRunCountsByState { state count } }';

// Each list inside a node adds a hundredth of a point for every node that its page could hold.

export const pullFields = () =>
  'number state title url headRefName headRefOid isCrossRepository baseRefName mergeCommit { oid } mergedAt updatedAt';

export const openPullFields = (size: number) =>
  [
    pullFields(),
    'isDraft mergeable reviewDecision',
    // Never fewer, since this list's later pages are not read.
    'latestOpinionatedReviews(first: 100, writersOnly: true) { nodes { state commit { oid } } }',
    // Older Enterprise servers have the rollup only on the commit.
    `commits(last: 1) { nodes { commit { oid statusCheckRollup { ${ROLLUP} } } } }`,
    `comments(first: ${size}) ${page(COMMENT)}`,
  ].join(' ');

export const issueFields = () => 'number state title body createdAt';

export const openIssueFields = (size: number) =>
  `${issueFields()} labels(first: ${size}) ${page(LABEL)} comments(first: ${size}) ${page(COMMENT)}`;

const TRUSTED = ['OWNER', 'MEMBER', 'COLLABORATOR'];

export function toComment({ body, author, authorAssociation, createdAt }: CommentNode): StoredComment {
  // GraphQL gives an app's login without the `[bot]` of the REST API, and a user can have that very name.
  const login = author?.__typename === 'Bot' ? author.login.replace(/(\[bot\])?$/, '[bot]') : author?.login;
  return { body, trusted: TRUSTED.includes(authorAssociation), author: login ?? null, createdAt };
}

export function toPull(node: PullNode): StoredPull {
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
  };
}

export function toIssue({ number, state, title, body, createdAt }: IssueNode): StoredIssue {
  return { number, state: state.toLowerCase() as IssueState, title, body, createdAt };
}
