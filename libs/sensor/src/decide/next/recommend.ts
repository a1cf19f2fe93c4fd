// The one next command, for a caller with a single agent.
import type { AssessedUnit, Assessment, Candidate, Recommendation } from '../../model/assessment.js';
import { pick, present, unique } from '../../util/collections.js';
import { some } from '../../util/words.js';
import { aboutNoUnit, rankCandidates } from './rank.js';

const MAX_ALTERNATIVES = 10;

/** What holds a unit back, when that is not just another unit. */
function waitOf({ id, edges, standing, why, step, command }: AssessedUnit): string[] {
  if (standing === 'faulty' || standing === 'working' || standing === 'dormant') return [`${id} ${why}`];
  if (!command) return [`${id} ${step.why}`];
  return edges.openIssues.length > 0 ? [`${id} waits for ${some(edges.openIssues)}`] : [];
}

export const isSetAside = ({ standing }: AssessedUnit): boolean => standing === 'shelved' || standing === 'dormant';

/** Whether a unit that is still wanted waits for this one. */
export const isAwaited = ({ awaitedBy }: AssessedUnit, units: readonly AssessedUnit[]): boolean =>
  pick(units, awaitedBy).some((other) => !isSetAside(other));

/** No command is not the same as no work. */
function idle({ units }: Assessment): Candidate {
  const waits = units.filter((unit) => !unit.merged && (!isSetAside(unit) || isAwaited(unit, units))).flatMap(waitOf);
  return aboutNoUnit(waits.length > 0 ? some(waits) : 'nothing is left to do');
}

export function recommend(assessment: Assessment): Recommendation {
  const levels = rankCandidates(assessment);
  const [winner = idle(assessment), ...others] = levels.flatMap(({ candidates }) => candidates);
  return { ...winner, reason: levels[0]?.reason ?? 'idle', candidateCount: levels[0]?.candidates.length ?? 1, others };
}

/** @param due A command that always gets the last place. */
export function alternativesTo(winner: Recommendation, { facts }: Assessment, due: string | null): string[] {
  const { unit, others, resume } = winner;
  const commands = [
    // A gated unit is resumed all the same, and its review is the first thing to offer instead.
    resume && unit?.gated ? unit.stepCommand : null,
    others.find(({ urgent }) => urgent)?.command,
    facts.setup?.offer,
    ...others.map(({ command }) => command),
  ];
  const reserved = due === null ? [] : [due];
  const distinct = unique(commands.filter(present).map(({ text }) => text)).filter(
    (text) => text !== winner.command?.text,
  );
  return [...distinct.slice(0, MAX_ALTERNATIVES - reserved.length), ...reserved];
}
