import type { FileChange } from '@workflow-status/git-reader';
import type { Phase } from '@workflow-status/roadmap-parser';
import { present } from '../../util/collections.js';
import { commitsAfter } from '../../util/commits.js';
import { findSurface } from './sensitive-paths.js';
import type { ReviewHistory } from './unit.js';

const MAX_UNREVIEWED_LINES = 400;
const MAX_UNREVIEWED_FILES = 8;

export const changedLines = (diff: readonly FileChange[]): number => diff.reduce((sum, { lines }) => sum + lines, 0);

function layerBoundary(phases: readonly Phase[], closedId: string): string | null {
  const at = phases.findIndex(({ id }) => id === closedId);
  const [was, next] = at < 0 ? [] : [phases[at]?.layer, phases[at + 1]?.layer];
  return was && next && was !== next ? `layer boundary: next phase declares ${next}, this one was ${was}` : null;
}

function accumulation(diff: readonly FileChange[]): string | null {
  const lines = changedLines(diff);
  if (lines > MAX_UNREVIEWED_LINES) return `accumulation: ${lines} changed lines since last-reviewed sha`;
  return diff.length > MAX_UNREVIEWED_FILES
    ? `accumulation: ${diff.length} changed files since last-reviewed sha`
    : null;
}

function sensitivity(paths: readonly string[], destructive: readonly string[]): string | null {
  const found = findSurface(paths, destructive);
  return found && `sensitivity: phase touched ${found.surface} (${found.path})`;
}

/** Why a feature in progress is due for a review before its next phase. */
export function checkpointTriggers(history: ReviewHistory, phases: readonly Phase[]): string[] {
  const { commits, baseline, closedPhase, unreviewedDiff, destructiveMigrations, markCurrent } = history;
  if (markCurrent) return [];
  const unreviewed =
    closedPhase && commitsAfter(commits, baseline).some(({ sha }) => sha === closedPhase.sha) ? closedPhase : null;
  return [
    unreviewed && layerBoundary(phases, unreviewed.id),
    unreviewedDiff && accumulation(unreviewedDiff),
    unreviewed && sensitivity(unreviewed.paths, destructiveMigrations),
  ].filter(present);
}
