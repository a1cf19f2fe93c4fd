import { present, unique } from '../collections.js';
import { COMMANDS, DIALECTS } from '../dialects.js';
import type { Ranked, Situation } from './rank-candidates.js';
import { gateStep } from './receipt-gate.js';

const MAX_ALTERNATIVES = 10;

/** A gated unit is resumed all the same, and its review is the first thing to offer instead. */
function reviewOfResumed({ facts }: Situation, winner: Ranked | undefined): string | null {
  const unit = winner?.unit;
  if (!unit?.gated || unit.verdict !== 'RESUMABLE' || !unit.facts.receipt) return null;
  return gateStep(DIALECTS[facts.dialect], unit.facts.subject, unit.facts.receipt).command;
}

/** @param ranked Every candidate, the recommended one first. */
export function listAlternatives(situation: Situation, ranked: readonly Ranked[]): string[] {
  const [winner, ...others] = ranked;
  const commands = [
    reviewOfResumed(situation, winner),
    others.find(({ urgent }) => urgent)?.command,
    situation.facts.stateLedger.ledger ? null : COMMANDS.discoverState,
    ...others.map(({ command }) => command),
  ];
  const reserved = situation.productAudit.product_audit ? [COMMANDS.productAudit] : [];
  const distinct = unique(commands.filter(present)).filter(
    (command) => command !== winner?.command && command !== COMMANDS.status,
  );
  return [...distinct.slice(0, MAX_ALTERNATIVES - reserved.length), ...reserved];
}
