import { parentsOf, referencesOf } from '../plan-references.js';
import type { StoredIssue } from '../snapshot-file.js';
import { numberLookup, readLabels } from './connections.js';
import { issueListLookups } from './issue-lists.js';
import type { Lookup } from './lookups.js';
import { nodesOf, type Nodes } from './nodes.js';
import { planIssueFields, toPlanIssue, type PlanIssueNode } from './plan-nodes.js';

const LAST_REOPENING =
  'timelineItems(last: 1, itemTypes: [REOPENED_EVENT]) { nodes { ... on ReopenedEvent { createdAt } } }';

function readReopening(issue: StoredIssue): Lookup {
  const keep = ({ timelineItems }: { timelineItems: Nodes<{ createdAt: string }> }) => {
    issue.reopenedAt = nodesOf(timelineItems)[0]?.createdAt ?? null;
    return [];
  };
  return numberLookup('issue', issue.number, () => LAST_REOPENING, keep);
}

/** Reads the issues that have the plan's label, then their parents and what they refer to. */
export class PlanReader {
  /** The labelled issues and their ancestors. */
  readonly issues = new Map<number, StoredIssue>();
  /** The numbers that were looked up. */
  readonly asked = new Set<number>();
  readonly #askedParents = new Set<number>();

  /** `lookUp` gives what it takes to read any other issue or pull request. */
  constructor(private readonly lookUp: (number: number) => Lookup[]) {}

  labelled(label: string): Lookup[] {
    return issueListLookups<PlanIssueNode>({
      filter: (bind) => `labels: [${bind('String!', label)}]`,
      fields: planIssueFields,
      keep: (node) => this.#keep(node),
    });
  }

  /** Ask these once `labelled` is done, since most references lead to other labelled issues. */
  references(): Lookup[] {
    return [...this.issues.values()].flatMap((issue) => this.#follow(issue));
  }

  #keep(node: PlanIssueNode): Lookup[] {
    const labels: string[] = [];
    const issue = { ...toPlanIssue(node), labels };
    this.issues.set(node.number, issue);
    return [...readLabels(node, labels), ...(node.stateReason === 'REOPENED' ? [readReopening(issue)] : [])];
  }

  #follow(issue: StoredIssue): Lookup[] {
    if (issue.state !== 'open') return [];
    const ask = (numbers: number[], asked: Set<number>) => {
      const unread = [...new Set(numbers)].filter((number) => !this.issues.has(number) && !asked.has(number));
      for (const number of unread) {
        asked.add(number);
        this.asked.add(number);
      }
      return unread;
    };
    return [
      ...ask(parentsOf(issue), this.#askedParents).map((number) => this.#parent(number)),
      ...ask(referencesOf(issue), this.asked).flatMap(this.lookUp),
    ];
  }

  /** A child waits for whatever its parent waits for, so a parent is read like a labelled issue. */
  #parent(number: number): Lookup {
    const keep = (node: PlanIssueNode) => [...this.#keep(node), ...this.#follow(toPlanIssue(node))];
    return numberLookup('issue', number, planIssueFields, keep, this.lookUp(number));
  }
}
