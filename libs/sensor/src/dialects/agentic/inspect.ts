// What the commits say of a unit's receipts and reviews.
import type { FileChange } from '@workflow-status/git-reader';
import type { ReceiptReading } from '@workflow-status/receipt-verifier';
import type { DetailedHistory, Documents } from '../../model/readers.js';
import type { InspectRequest } from '../../model/reviews.js';
import { subjectOf, type Variant } from './commands.js';
import { lastClosedPhase, readPhaseTrail } from './phase-trail.js';
import { isMarkCurrent } from './review-mark.js';
import { isDestructive, isMigration } from './sensitive-paths.js';
import type { AgenticUnit, ReviewHistory, UnitDocuments } from './unit.js';

/** The commit that a `Last reviewed` line names, if the branch descends from it. */
async function findBaseline(git: DetailedHistory, checkpoint: string | null, tip: string): Promise<string | null> {
  const commit = checkpoint === null ? null : await git.commit(checkpoint);
  return commit && (await git.isAncestor(commit.sha, tip)) ? commit.sha : null;
}

async function findDestructive(git: DetailedHistory, from: string, to: string, changes: readonly FileChange[]) {
  const migrations = changes.map(({ path }) => path).filter(isMigration);
  const added = await Promise.all(migrations.map((path) => git.addedLines(from, to, path)));
  return migrations.filter((_, index) => added[index]?.some(isDestructive));
}

async function readHistory(
  unit: AgenticUnit,
  own: UnitDocuments,
  git: DetailedHistory,
  { branch, documents }: InspectRequest,
): Promise<ReviewHistory | null> {
  if (!branch?.tip) return null;

  const { tip, fork, commits } = branch;
  // Only features have checkpoints, and only one in progress can be due for the next.
  const isFeature = subjectOf(unit.own.row).kind === 'feature';
  const baseline = await findBaseline(git, isFeature ? own.phases.lastReviewed : null, tip);
  const [branchDiff, sinceBaseline, markCurrent, trail] = await Promise.all([
    fork === null ? null : git.diff(fork, tip),
    baseline === null ? null : git.diff(baseline, tip),
    isMarkCurrent(git, { tip, commits, documents }, own),
    isFeature && unit.status === 'in-progress' ? readPhaseTrail(git, tip, own.dir) : null,
  ]);
  return {
    commits,
    branchDiff,
    destructiveMigrations: fork !== null && branchDiff ? await findDestructive(git, fork, tip, branchDiff) : [],
    baseline,
    unreviewedDiff: sinceBaseline ?? branchDiff,
    markCurrent,
    closedPhase: trail && lastClosedPhase(trail),
  };
}

function readReceipt({ status, own: { row } }: AgenticUnit, dir: string, git: DetailedHistory, { place }: Documents) {
  const { kind, id } = subjectOf(row);
  // A fix has no specification stage.
  if (!place || status === 'idea' || (status === 'defined' && kind === 'fix')) return null;
  return git.readReceipt(place, { kind, id: kind === 'fix' ? id : dir.slice(dir.lastIndexOf('/') + 1), dir, status });
}

/** Early roadmaps say `planned` for anything not begun. Such a row is an idea until something stands behind it. */
function isEmptyPromise(
  { status, own: { row } }: AgenticUnit,
  documents: UnitDocuments,
  receipt: ReceiptReading | null,
) {
  const { spec, phases, unreadable } = documents;
  const backed = spec?.designed || phases.phases.length > 0 || receipt?.hasReceipt || unreadable.length > 0;
  return status === 'planned' && subjectOf(row).kind === 'feature' && !backed;
}

export async function inspect(unit: AgenticUnit, request: InspectRequest, variant: Variant): Promise<AgenticUnit> {
  const { documents } = unit.own;
  if (!documents || (variant === 'lane' && !request.branch)) return unit;
  const commits = request.history;
  const [history, receipt] = await Promise.all([
    commits && readHistory(unit, documents, commits, request),
    commits && variant === 'staged' ? readReceipt(unit, documents.dir, commits, request.documents) : null,
  ]);
  const status = variant === 'staged' && isEmptyPromise(unit, documents, receipt) ? 'idea' : unit.status;
  return { ...unit, status, own: { ...unit.own, history, receipt } };
}
