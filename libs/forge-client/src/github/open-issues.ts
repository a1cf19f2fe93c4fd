import { listLookup, numberLookup, order } from './connections.js';
import type { Lookup } from './lookups.js';
import { openIssueFields, type OpenIssueNode } from './nodes.js';

/**
 * Reads the open issues from both ends until the two meet, which takes half the requests. The oldest are listed whole.
 * The newest are listed by number, which is all but free, and looked up only if the other end has not reached them.
 */
export function openIssueLookups(keep: (node: OpenIssueNode) => Lookup[]): Lookup[] {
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
    args: () => `states: OPEN, ${order('CREATED_AT', direction)}`,
    // Neither is proof alone: issues close during the read, and those of one second need not be in reverse order.
    isNeeded: () => !haveMet || seen.size < total,
  });
  const count: Lookup = {
    field: () => 'issues(first: 1, states: OPEN) { totalCount }',
    take(value) {
      total = (value as { totalCount: number }).totalCount;
      return [];
    },
  };
  return [
    count,
    listLookup<OpenIssueNode>({
      ...list('ASC'),
      fields: openIssueFields,
      keep: (node) => (isNew(node.number) ? keep(node) : []),
    }),
    listLookup<{ number: number }>({
      ...list('DESC'),
      fields: () => 'number',
      keep: ({ number }) => (isNew(number) ? [numberLookup('issue', number, openIssueFields, keep)] : []),
    }),
  ];
}
