import type { Candidate, Decision, Unit } from '../assessment.js';
import { COMMANDS, DIALECTS } from '../dialects.js';
import { some } from '../words.js';
import { listAlternatives } from './alternatives.js';
import { continuationOf } from './continuation.js';
import { rankCandidates, type Situation } from './rank-candidates.js';
import { suggestionsFor } from './suggestions.js';

/** What holds a unit back, when that is not just another unit. */
function waitOf({ id, edges, step, blockers }: Unit): string[] {
  if (step.command === null) return [`${id} ${step.why}`];
  if (blockers.some(({ kind }) => kind === 'substrate')) return [`${id} needs its roadmap row repaired`];
  const outside = edges.unmet.slice(edges.unmetUnits.length);
  return outside.length > 0 ? [`${id} waits for ${some(outside)}`] : [];
}

/** No command is not the same as no work. */
function idle(units: readonly Unit[]): Candidate {
  const open = units.filter(({ merged }) => !merged);
  const awaited = new Set(
    open.filter(({ facts }) => !facts.shelved).flatMap(({ edges }) => edges.unmetUnits.map((index) => units[index])),
  );
  const waits = open.filter((unit) => !unit.facts.shelved || awaited.has(unit)).flatMap(waitOf);
  return { command: COMMANDS.status, why: waits.length > 0 ? some(waits) : 'nothing is left to do', unit: null };
}

export function chooseNext(situation: Situation): Decision {
  const { facts, units } = situation;
  const levels = rankCandidates(situation);
  const ranked = levels.flatMap(({ candidates }) => candidates);
  const winner = ranked[0] ?? idle(units);
  const reason = levels[0]?.reason ?? 'idle';
  return {
    ...winner,
    reason,
    candidateCount: levels[0]?.candidates.length ?? 1,
    alternatives: listAlternatives(situation, ranked),
    suggested: units.flatMap((unit) => suggestionsFor(unit, DIALECTS[facts.dialect])),
    continuation: continuationOf(winner, reason, facts.forge.kind === 'failed'),
  };
}
