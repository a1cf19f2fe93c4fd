import type { Pull } from '@workflow-status/forge-client';
import type { UnitRow } from '@workflow-status/roadmap-parser';
import type { MergeState, UnitPull } from './facts.js';

/** A linked pull request, else one from the unit's branches: an open one first, then the newest. */
export function unitPull(
  link: UnitRow['pr'],
  byNumber: ReadonlyMap<number, Pull>,
  fromBranches: readonly Pull[],
): UnitPull | null {
  if (link) {
    const pull = byNumber.get(link.number) ?? null;
    return { number: link.number, url: pull?.url ?? link.url, pull };
  }
  const pull = fromBranches.findLast(({ state }) => state === 'open') ?? fromBranches.at(-1);
  return pull ? { number: pull.number, url: pull.url, pull } : null;
}

export interface MergeEvidence {
  done: boolean;
  doneOnDefault: boolean;
  pullState: Pull['state'] | null;
  /** Some pull request from the unit's branches is open. */
  anyOpen: boolean;
}

export function mergeState({ done, doneOnDefault, pullState, anyOpen }: MergeEvidence): MergeState {
  if (!done) return pullState === 'merged' && !anyOpen ? 'stale-row' : 'unfinished';
  if (pullState === 'open') return 'pr-open';
  if (pullState === 'closed') return 'pr-closed';
  if (pullState === 'merged') return 'merged';
  return doneOnDefault ? 'merged-by-row' : 'unproven';
}

export const isMerged = (state: MergeState): boolean => state === 'merged' || state === 'merged-by-row';
