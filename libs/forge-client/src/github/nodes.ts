import type { StoredComment, StoredIssue, StoredPull } from '../snapshot-file.js';
import type { CiState, IssueState, PullState } from '../snapshot.js';

export interface Page<Node> {
  nodes: Node[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

export interface CommentNode {
  body: string;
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
  mergedAt: string | null;
  updatedAt: string;
}

export interface OpenPullNode extends PullNode {
  commits: { nodes: { commit: { oid: string; statusCheckRollup: { state: string } | null } }[] } | null;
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
  labels: Page<LabelNode>;
  comments: Page<CommentNode>;
}

/** The selection of a connection. */
export const page = (fields: string) => `{ nodes { ${fields} } pageInfo { hasNextPage endCursor } }`;

export const COMMENT = 'body authorAssociation createdAt';
export const LABEL = 'name';
export const PULL = 'number state title url headRefName headRefOid isCrossRepository mergedAt updatedAt';
export const ISSUE = 'number state title body createdAt';
const COMMENTS = `comments(first: 100) ${page(COMMENT)}`;
// Older Enterprise servers have the rollup only on the commit.
export const OPEN_PULL = `${PULL} commits(last: 1) { nodes { commit { oid statusCheckRollup { state } } } } ${COMMENTS}`;
export const OPEN_ISSUE = `${ISSUE} labels(first: 100) ${page(LABEL)} ${COMMENTS}`;

const TRUSTED = ['OWNER', 'MEMBER', 'COLLABORATOR'];
const CI = new Map<string, CiState>([
  ['SUCCESS', 'green'],
  ['FAILURE', 'red'],
  ['ERROR', 'red'],
  ['PENDING', 'pending'],
  ['EXPECTED', 'pending'],
]);

export function ciOf({ commits, headRefOid }: OpenPullNode): CiState | null {
  const commit = commits?.nodes[0]?.commit;
  // The last commit listed need not be the head, as just after a push.
  if (commit?.oid !== headRefOid) return null;
  return commit.statusCheckRollup === null ? 'none' : (CI.get(commit.statusCheckRollup.state) ?? null);
}

export function toComment({ body, authorAssociation, createdAt }: CommentNode): StoredComment {
  return { body, trusted: TRUSTED.includes(authorAssociation), createdAt };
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
  };
}

export function toIssue({ number, state, title, body, createdAt }: IssueNode): StoredIssue {
  return { number, state: state.toLowerCase() as IssueState, title, body, createdAt };
}
