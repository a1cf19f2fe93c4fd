import type { LedgerFacts } from '@workflow-status/crash-recovery';
import type { LogEntry } from '@workflow-status/git-reader';
import type { Phase } from '@workflow-status/roadmap-parser';
import type { LedgerRequest } from '../../model/dialect.js';
import type { History } from '../../model/readers.js';
import { commitsAfter } from '../../util/commits.js';
import { ledgerFiles, readPhases } from './unit-documents.js';
import type { ReviewHistory } from './unit.js';

/** How a unit's ledger changed along its branch. */
export interface PhaseTrail {
  commits: readonly LogEntry[];
  atFork: Ledger;
  atTip: readonly Phase[];
  /** The ledger after each commit that touched it, oldest first. */
  steps: Map<string, Ledger>;
}

/** Phases by id. */
type Ledger = ReadonlyMap<string, Phase>;

const byId = (phases: readonly Phase[]): Ledger => new Map(phases.map((phase) => [phase.id, phase]));

export async function readPhaseTrail(history: History, tip: string, dir: string): Promise<PhaseTrail> {
  const phasesAt = async (sha: string | null) =>
    sha === null ? [] : (await readPhases(history.documentsAt(sha), dir)).phases;
  const files = ledgerFiles(dir);
  const [commits, fork] = await Promise.all([history.commitsOf(tip), history.forkOf(tip)]);
  const touching = commits.filter(({ paths }) => files.some((file) => paths.includes(file)));
  const [atFork, atTip, steps] = await Promise.all([
    phasesAt(fork),
    phasesAt(tip),
    Promise.all(touching.map(async ({ sha }) => [sha, byId(await phasesAt(sha))] as const)),
  ]);
  return { commits, atFork: byId(atFork), atTip, steps: new Map(steps) };
}

/** The commit that closed a phase, or null when it was closed before the branch began. */
function closingCommit({ commits, atFork, steps }: PhaseTrail, { id, logged, loggedSha }: Phase): string | null {
  const named = loggedSha === null ? undefined : commits.find(({ sha }) => sha.startsWith(loggedSha));
  if (named) return named.sha;
  const closes = (ledger: Ledger) => (logged ? ledger.get(id)?.logged : ledger.get(id)?.closed);
  return closes(atFork) ? null : ([...steps].find(([, phases]) => closes(phases))?.[0] ?? null);
}

const closedPhases = (trail: PhaseTrail) => trail.atTip.filter(({ closed }) => closed);

/** Sets the ledger as it stands now against the trail. */
export function ledgerFacts(
  trail: PhaseTrail,
  phases: readonly Phase[],
  { inherited, isWork }: Pick<LedgerRequest, 'inherited' | 'isWork'>,
): LedgerFacts {
  const last = closedPhases(trail).at(-1);
  const sha = last ? closingCommit(trail, last) : null;
  return {
    phases,
    committed: trail.atTip,
    settled: [...(trail.steps.get(sha ?? '') ?? trail.atFork).values()],
    codeCommits: commitsAfter(trail.commits, sha).filter(
      (commit) => !inherited.has(commit.sha) && commit.paths.some(isWork),
    ).length,
  };
}

/** The phase that was closed last on the branch, with the paths of every commit since the phase before it. */
export function lastClosedPhase(trail: PhaseTrail): ReviewHistory['closedPhase'] {
  const closed = closedPhases(trail);
  const last = closed.at(-1);
  const sha = last && closingCommit(trail, last);
  if (!last || !sha) return null;
  const earlier = closed.findLast((phase) => closingCommit(trail, phase) !== sha);
  const previous = earlier ? closingCommit(trail, earlier) : null;
  const later = new Set(commitsAfter(trail.commits, sha));
  const own = commitsAfter(trail.commits, previous).filter((commit) => !later.has(commit));
  return { id: last.id, sha, paths: [...new Set(own.flatMap(({ paths }) => paths))].sort() };
}
