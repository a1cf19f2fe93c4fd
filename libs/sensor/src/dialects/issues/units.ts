import type { Issue } from '@workflow-status/forge-client';
import type { Priority, Unit } from '../../model/unit.js';
import { present } from '../../util/collections.js';
import { rankOf } from '../priority.js';

/** `P1`, `priority: high` and `Priority/High`. A bare `low` or `3` could be about anything. */
function priorityOf(name: string): Priority | null {
  const [, value = ''] = /^(?:prio(?:rity)?\W*|(?=p\d\b))(.+)$/i.exec(name) ?? [];
  const rank = rankOf(value);
  return rank === null ? null : { name: value, rank };
}

/** A forge that records no reason, as Gitea does, has only one way to close an issue. */
export const isCompleted = ({ state, stateReason }: { state: string | null; stateReason?: string | null }): boolean =>
  state === 'closed' && (stateReason ?? 'completed') === 'completed';

function statusOf(issue: Issue): Pick<Unit, 'status' | 'statusReason' | 'proves' | 'shelved'> {
  const open = { status: 'planned', statusReason: 'its issue is open', proves: null, shelved: null } as const;
  if (issue.state === 'open') return open;
  return isCompleted(issue)
    ? { status: 'done', statusReason: 'its issue is closed', proves: 'merged', shelved: null }
    : { ...open, statusReason: `its issue was closed as ${issue.stateReason}`, shelved: 'retired' };
}

/** The author of an issue can change its title at any time, so no name comes from it. */
export function toUnit(issue: Issue): Unit<Issue> {
  const { number, title, labels, assignees, milestone } = issue;
  const priorities = labels.map(priorityOf).filter(present);
  return {
    id: `#${number}`,
    identity: `#${number}`,
    kind: 'feature',
    key: String(number),
    slug: '',
    title,
    source: { file: `issue #${number}`, line: null },
    paths: [],
    ...statusOf(issue),
    defect: null,
    dependsOn: [],
    tasks: [],
    assignees,
    labels,
    milestone: milestone ?? undefined,
    priority: priorities.toSorted((a, b) => a.rank - b.rank)[0],
    branchName: `issue-${number}`,
    issues: [number],
    isIssue: true,
    reopenedAt: issue.reopenedAt ?? undefined,
    own: issue,
  };
}
