import type { StoredBlocker, StoredIssue } from '../snapshot-file.js';
import type { Limits } from './lookups.js';
import {
  ACTOR,
  isLocal,
  issueFields,
  LABEL,
  loginOf,
  nodesOf,
  optional,
  page,
  REPOSITORY,
  stateOf,
  toIssue,
} from './nodes.js';
import type { ActorNode, IssueNode, LabelNode, LinkNode, Nodes, Page } from './nodes.js';

type BlockerNode = LinkNode & Pick<IssueNode, 'state' | 'stateReason'>;

/** An optional key is absent on a server that lacks the field. */
export interface PlanIssueNode extends IssueNode, LinkNode {
  labels: Page<LabelNode> | null;
  assignees: Nodes<ActorNode>;
  milestone: { title: string } | null;
  blockedBy?: Nodes<BlockerNode>;
  /** `blockedBy` counts the open blockers. */
  issueDependenciesSummary?: { blockedBy: number };
  parent?: LinkNode | null;
  subIssuesSummary?: { total: number; completed: number };
}

/** GitHub allows an issue 10 assignees and 50 blockers, so those lists have one page. */
export function planIssueFields(limits: Limits): string {
  // `assignees` leaves out apps.
  const assignees = limits.lacks.has('assignedActors') ? 'assignees' : 'assignedActors';
  return [
    `${issueFields()} ${REPOSITORY} milestone { title }`,
    `labels(first: ${limits.size}) ${page(LABEL)}`,
    `assignees: ${assignees}(first: 10) { nodes { ... on Actor { ${ACTOR} } } }`,
    optional(limits, 'blockedBy', `(first: 50) { nodes { number state stateReason ${REPOSITORY} } }`),
    optional(limits, 'issueDependenciesSummary', ' { blockedBy }'),
    optional(limits, 'parent', ` { number ${REPOSITORY} }`),
    optional(limits, 'subIssuesSummary', ' { total completed }'),
  ].join(' ');
}

/** A blocker that the token may not see is a null node, or shows only in the count. */
function blockersOf(node: PlanIssueNode): (number | StoredBlocker)[] {
  const visible = nodesOf(node.blockedBy);
  const nulls = (node.blockedBy?.nodes?.length ?? 0) - visible.length;
  const open = visible.filter(({ state }) => state === 'OPEN');
  const hidden = Math.max(nulls, (node.issueDependenciesSummary?.blockedBy ?? 0) - open.length);
  return [
    ...visible.map((blocker) =>
      isLocal(blocker, node)
        ? blocker.number
        : { repo: blocker.repository.nameWithOwner, number: blocker.number, ...stateOf(blocker) },
    ),
    ...Array.from({ length: hidden }, () => ({})),
  ];
}

/** Every key but `labels`, which may have more pages. */
export function toPlanIssue(node: PlanIssueNode): StoredIssue {
  const { parent, subIssuesSummary: children } = node;
  return {
    ...toIssue(node),
    assignees: nodesOf(node.assignees).flatMap((actor) => loginOf(actor) ?? []),
    milestone: node.milestone?.title ?? null,
    ...(node.blockedBy && { blockedBy: blockersOf(node) }),
    ...(parent !== undefined && { parent: parent && isLocal(parent, node) ? parent.number : null }),
    ...(children && { openChildren: children.total - children.completed }),
  };
}
