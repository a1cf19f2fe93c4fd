import type { BranchFacts, LedgerFacts } from './facts.js';

const FILES_CITED = 3;

const count = (n: number, noun: string) => `${n} ${noun}${n === 1 ? '' : 's'}`;

function dirtyFiles(dirty: readonly string[]): string {
  if (dirty.length === 0) return 'clean tree';
  const cited = [...dirty.slice(0, FILES_CITED), ...(dirty.length > FILES_CITED ? ['…'] : [])];
  return `dirty: ${count(dirty.length, 'file')} (${cited.join(', ')})`;
}

function unpushedCommits({ branch, unpushed, pushedBefore, unit }: BranchFacts): string | null {
  if (unit?.merged) return 'its unit is merged';
  // On a branch of no unit, commits play no part in the verdict and need not have been counted.
  if (branch !== null && !unit) return null;
  if (unpushed === 0) return 'nothing unpushed';
  if (branch === null) return `${count(unpushed, 'commit')} on no ref`;
  return `${count(unpushed, 'unpushed commit')}${pushedBefore ? '' : ', never pushed'}`;
}

function ledgerState({ phases }: LedgerFacts): string {
  if (phases.length === 0) return 'ledger: no phases';
  const open = phases.find(({ closed }) => !closed);
  const closed = phases.filter((phase) => phase.closed).length;
  return `ledger: ${closed} of ${count(phases.length, 'phase')} closed${open ? `, ${open.id} next` : ''}`;
}

/** The facts behind a verdict, in one line. */
export function citeEvidence(facts: BranchFacts, cause: string | null): string {
  const { dirty, unit, worktree } = facts;
  return [
    cause,
    dirtyFiles(dirty),
    unpushedCommits(facts),
    unit?.ledger && ledgerState(unit.ledger),
    worktree && `worktree ${worktree}`,
  ]
    .filter(Boolean)
    .join('; ');
}
