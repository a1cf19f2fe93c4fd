import type { LedgerFacts, PhaseFacts } from './facts.js';

const byId = (phases: readonly PhaseFacts[]) => new Map(phases.map((phase) => [phase.id, phase]));

function closedWithoutCommit({ phases, committed }: LedgerFacts): string | null {
  const atTip = byId(committed);
  const phase = phases.find(({ id, closed }) => closed && !atTip.get(id)?.closed);
  return phase ? `${phase.id} is closed in the working tree but in no commit` : null;
}

function ticksWithoutWork({ phases, settled, codeCommits }: LedgerFacts, dirtyWork: boolean): string | null {
  if (codeCommits > 0 || dirtyWork) return null;
  const before = byId(settled);
  const phase = phases.find(({ id, closed, ticked }) => !closed && ticked > (before.get(id)?.ticked ?? 0));
  return phase ? `${phase.id} has new ticks, but nothing outside the plan has changed` : null;
}

function closedOutOfOrder({ phases }: LedgerFacts): string | null {
  const open = phases.find(({ closed }) => !closed);
  const later = open && phases.slice(phases.indexOf(open)).find(({ closed }) => closed);
  return later ? `${later.id} is closed while ${open.id} is still open` : null;
}

function loggedWithOpenBoxes({ phases }: LedgerFacts): string | null {
  const phase = phases.find(({ closed, logged }) => logged && !closed);
  return phase ? `progress.md closes ${phase.id}, whose boxes are still open` : null;
}

/** The first way in which a ledger contradicts itself or the commits, or null when it is coherent. */
export function findContradiction(ledger: LedgerFacts, dirtyWork: boolean): string | null {
  return (
    closedWithoutCommit(ledger) ??
    ticksWithoutWork(ledger, dirtyWork) ??
    closedOutOfOrder(ledger) ??
    loggedWithOpenBoxes(ledger)
  );
}
