import { ForgeError } from '../failure.js';
import type { StoredComment } from '../snapshot-file.js';
import type { Bind, Limits, Lookup } from './lookups.js';
import {
  COMMENT,
  LABEL,
  nodesOf,
  page,
  toComment,
  type CommentNode,
  type LabelNode,
  type OpenIssueNode,
  type OpenPullNode,
  type Page,
} from './nodes.js';

/** A selection that keeps within the server's limits. */
export type Fields = (limits: Limits) => string;

export const order = (field: string, direction: string) => `orderBy: { field: ${field}, direction: ${direction} }`;

/** The lookup of the page after this one, if there is one. */
export function nextPage(page: Page<unknown>, after: string | null, lookup: (cursor: string) => Lookup): Lookup[] {
  const { hasNextPage, endCursor } = page.pageInfo;
  if (!hasNextPage) return [];
  if (endCursor && endCursor !== after) return [lookup(endCursor)];
  throw new ForgeError('malformed-answer', 'the forge announced a next page and gave no way to it; try again');
}

interface List<Node> {
  connection: 'pullRequests' | 'issues';
  args(bind: Bind): string;
  fields: Fields;
  /** The part of a page to ask for, where the nodes are costly. */
  share?: number;
  keep(node: Node): Lookup[];
  isNeeded?: () => boolean;
  /** Whether the pages after the one that ends in this node can be left unread. */
  isEnough?(last: Node): boolean;
}

export function listLookup<Node>(list: List<Node>, after: string | null = null): Lookup {
  return {
    field: (bind, limits) =>
      `${list.connection}(first: ${Math.ceil(limits.size * (list.share ?? 1))}, after: ${bind('String', after)}, ` +
      `${list.args(bind)}) ${page(list.fields(limits))}`,
    isNeeded: list.isNeeded,
    take(value) {
      const found = value as Page<Node>;
      const nodes = nodesOf(found);
      const next = nodes.flatMap((node) => list.keep(node));
      const last = nodes.at(-1);
      if (last !== undefined && list.isEnough?.(last)) return next;
      return [...nextPage(found, after, (cursor) => listLookup(list, cursor)), ...next];
    },
  };
}

/** A list inside one pull request or issue. */
interface Thread<Node> {
  parent: 'pullRequest' | 'issue';
  number: number;
  connection: 'comments' | 'labels';
  fields: string;
  keep(node: Node): void;
}

function readThread<Node>(thread: Thread<Node>, found: Page<Node> | null, after: string | null = null): Lookup[] {
  if (found === null) return [];
  nodesOf(found).forEach((node) => thread.keep(node));
  return nextPage(found, after, (cursor) => ({
    field: (bind, { size }) =>
      `${thread.parent}(number: ${bind('Int!', thread.number)}) { ` +
      `thread: ${thread.connection}(first: ${size}, after: ${bind('String', cursor)}) ${page(thread.fields)} }`,
    take(value) {
      if (value === null) throw new ForgeError('not-found', `#${thread.number} went away while it was read; try again`);
      return readThread(thread, (value as { thread: Page<Node> | null }).thread, cursor);
    },
  }));
}

export function readComments(
  parent: Thread<unknown>['parent'],
  node: OpenPullNode | OpenIssueNode,
  into: StoredComment[],
) {
  const keep = (comment: CommentNode) => into.push(toComment(comment));
  return readThread({ parent, number: node.number, connection: 'comments', fields: COMMENT, keep }, node.comments);
}

export function readLabels({ number, labels }: Pick<OpenIssueNode, 'number' | 'labels'>, into: string[]): Lookup[] {
  const keep = (label: LabelNode) => into.push(label.name);
  return readThread({ parent: 'issue', number, connection: 'labels', fields: LABEL, keep }, labels);
}

/** One pull request or issue. `otherwise` is what to ask if the number is not of that kind. */
export function numberLookup<Node>(
  kind: Thread<unknown>['parent'],
  number: number,
  fields: Fields,
  keep: (node: Node) => Lookup[],
  otherwise: Lookup[] = [],
): Lookup {
  return {
    field: (bind, limits) => `${kind}(number: ${bind('Int!', number)}) { ${fields(limits)} }`,
    take: (value) => (value === null ? otherwise : keep(value as Node)),
  };
}
