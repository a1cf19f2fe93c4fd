import { isOutsideDocs, type LedgerFacts } from '@workflow-status/crash-recovery';
import type { LogEntry } from '@workflow-status/git-reader';
import type { Phase } from '@workflow-status/roadmap-parser';
import { commitsAfter } from '../commits.js';
import type { UnitHistory } from '../facts.js';
import { forkPoint, type Vcs } from './survey.js';
import { ledgerFiles, readPhases } from './unit-documents.js';

/** How a unit's ledger changed along its branch. */
export interface PhaseTrail {
  commits: readonly LogEntry[];
  atFork: readonly Phase[];
  atTip: readonly Phase[];
  /** The ledger after each commit that touched it, oldest first. */
  steps: Map<string, readonly Phase[]>;
}

export async function readPhaseTrail(vcs: Vcs, tip: string, dir: string): Promise<PhaseTrail> {
  const phasesAt = async (sha: string | null) =>
    sha === null ? [] : (await readPhases(vcs.repo.atCommit(sha), dir)).phases;
  const files = ledgerFiles(dir);
  const [commits, fork] = await Promise.all([vcs.commitsOf(tip), forkPoint(vcs, tip)]);
  const touching = commits.filter(({ paths }) => files.some((file) => paths.includes(file)));
  const [atFork, atTip, steps] = await Promise.all([
    phasesAt(fork),
    phasesAt(tip),
    Promise.all(touching.map(async ({ sha }) => [sha, await phasesAt(sha)] as const)),
  ]);
  return { commits, atFork, atTip, steps: new Map(steps) };
}

/** The commit that closed a phase, or null when it was closed before the branch began. */
function closingCommit({ commits, atFork, steps }: PhaseTrail, { id, logged, loggedSha }: Phase): string | null {
  const named = loggedSha === null ? undefined : commits.find(({ sha }) => sha.startsWith(loggedSha));
  if (named) return named.sha;
  const closes = (phases: readonly Phase[]) =>
    phases.some((phase) => phase.id === id && (logged ? phase.logged : phase.closed));
  return closes(atFork) ? null : ([...steps].find(([, phases]) => closes(phases))?.[0] ?? null);
}

const closedPhases = (trail: PhaseTrail) => trail.atTip.filter(({ closed }) => closed);

/** Sets the ledger as it stands now against the trail. */
export function ledgerFacts(trail: PhaseTrail, phases: readonly Phase[]): LedgerFacts {
  const last = closedPhases(trail).at(-1);
  const sha = last ? closingCommit(trail, last) : null;
  return {
    phases,
    committed: trail.atTip,
    settled: trail.steps.get(sha ?? '') ?? trail.atFork,
    codeCommits: commitsAfter(trail.commits, sha).filter(({ paths }) => paths.some(isOutsideDocs)).length,
  };
}

/** The phase that was closed last on the branch, with the paths of every commit since the phase before it. */
export function lastClosedPhase(trail: PhaseTrail): UnitHistory['closedPhase'] {
  const closings = closedPhases(trail).map((phase) => ({ id: phase.id, sha: closingCommit(trail, phase) }));
  const { id, sha } = closings.at(-1) ?? {};
  if (!id || !sha) return null;
  const previous = closings.findLast((closing) => closing.sha !== sha)?.sha ?? null;
  const later = new Set(commitsAfter(trail.commits, sha));
  const own = commitsAfter(trail.commits, previous).filter((commit) => !later.has(commit));
  return { id, sha, paths: [...new Set(own.flatMap(({ paths }) => paths))].sort() };
}
