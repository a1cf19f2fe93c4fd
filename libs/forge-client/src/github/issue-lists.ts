import { listLookup, numberLookup, order, type Fields } from './connections.js';
import type { Bind, Lookup } from './lookups.js';

interface IssueList<Node> {
  /** The arguments that select the issues. */
  filter: (bind: Bind) => string;
  fields: Fields;
  keep: (node: Node) => Lookup[];
}

/**
 * Reads a list of issues from both ends until the two meet, which takes half the requests. The oldest are listed whole.
 * The newest are listed by number, which is all but free, and looked up only if the other end has not reached them.
 */
export function issueListLookups<Node extends { number: number }>({ filter, fields, keep }: IssueList<Node>): Lookup[] {
  const seen = new Set<number>();
  let haveMet = false;
  let total = 0;
  const isNew = (number: number) => {
    const wasSeen = seen.has(number);
    seen.add(number);
    haveMet ||= wasSeen;
    return !wasSeen;
  };
  const list = (direction: 'ASC' | 'DESC') => ({
    connection: 'issues' as const,
    args: (bind: Bind) => `${filter(bind)}, ${order('CREATED_AT', direction)}`,
    // Neither is proof alone: issues close during the read, and those of one second need not be in reverse order.
    isNeeded: () => !haveMet || seen.size < total,
  });
  const count: Lookup = {
    field: (bind) => `issues(first: 1, ${filter(bind)}) { totalCount }`,
    take(value) {
      total = (value as { totalCount: number }).totalCount;
      return [];
    },
  };
  return [
    count,
    listLookup<Node>({
      ...list('ASC'),
      fields,
      keep: (node) => (isNew(node.number) ? keep(node) : []),
    }),
    listLookup<{ number: number }>({
      ...list('DESC'),
      fields: () => 'number',
      keep: ({ number }) => (isNew(number) ? [numberLookup('issue', number, fields, keep)] : []),
    }),
  ];
}
