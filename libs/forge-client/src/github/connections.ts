import { ForgeError } from '../failure.js';
import type { StoredComment } from '../snapshot-file.js';
import type { Bind, Lookup } from './lookups.js';
import {
  COMMENT,
  page,
  toComment,
  type CommentNode,
  type OpenIssueNode,
  type OpenPullNode,
  type Page,
} from './nodes.js';

/** The lookup of the page after this one, if there is one. */
function nextPage(page: Page<unknown>, after: string | null, lookup: (cursor: string) => Lookup): Lookup[] {
  const { hasNextPage, endCursor } = page.pageInfo;
  if (!hasNextPage) return [];
  if (endCursor && endCursor !== after) return [lookup(endCursor)];
  throw new ForgeError('malformed-answer', 'the forge announced a next page and gave no way to it; try again');
}

interface List<Node> {
  connection: 'pullRequests' | 'issues';
  args(bind: Bind): string;
  fields: string;
  keep(node: Node): Lookup[];
  /** Whether the pages after the one that ends in this node can be left unread. */
  isEnough?(last: Node): boolean;
}

export function listLookup<Node>(list: List<Node>, after: string | null = null): Lookup {
  return {
    field: (bind) => `${list.connection}(${list.args(bind)}, after: ${bind('String', after)}) ${page(list.fields)}`,
    take(value) {
      const found = value as Page<Node>;
      const next = found.nodes.flatMap((node) => list.keep(node));
      const last = found.nodes.at(-1);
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

export function readThread<Node>(thread: Thread<Node>, found: Page<Node>, after: string | null = null): Lookup[] {
  found.nodes.forEach((node) => thread.keep(node));
  return nextPage(found, after, (cursor) => ({
    field: (bind) =>
      `${thread.parent}(number: ${bind('Int!', thread.number)}) { ` +
      `thread: ${thread.connection}(first: 100, after: ${bind('String', cursor)}) ${page(thread.fields)} }`,
    take(value) {
      if (value === null) throw new ForgeError('not-found', `#${thread.number} went away while it was read; try again`);
      return readThread(thread, (value as { thread: Page<Node> }).thread, cursor);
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

export function pullLookup<Node>(number: number, fields: string, keep: (node: Node) => Lookup[]): Lookup {
  return {
    field: (bind) => `pullRequest(number: ${bind('Int!', number)}) { ${fields} }`,
    take: (value) => (value === null ? [] : keep(value as Node)),
  };
}
