import { memoise } from '../collections.js';
import { unitNotes } from '../decide/unit-notes.js';
import { pickUnit } from '../pick-unit.js';
import type { Reading } from '../sense.js';
import { boardOf, holdOf, runBlockersOf, type Board, type Card } from '../views/board.js';
import { forgeNotes } from '../views/forge-note.js';
import type { Explanation } from './explanation.js';
import { runnableUnits, runSteps, unitSteps } from './steps.js';
import { rowFacts, unitFacts } from './unit-facts.js';

/** The unit and all that it waits for, each with its depth. It keeps its own stack, so a chain may have any length. */
function descend(start: Card): Map<Card, number> {
  const depths = new Map<Card, number>();
  const stack: [Card, number][] = [[start, 0]];
  for (let top = stack.pop(); top; top = stack.pop()) {
    const [card, depth] = top;
    if (depths.has(card)) continue;
    depths.set(card, depth);
    for (const next of card.waitsOn.toReversed()) stack.push([next, depth + 1]);
  }
  return depths;
}

const isRootCause = (card: Card) =>
  !card.unit.merged && (card.waitsOn.length === 0 || holdOf(card) !== null || card.standing === 'needs-input');

/** A function that explains any unit of the board. What several explanations share is worked out once. */
export function createExplainer({ assessment, cards }: Board): (card: Card) => Explanation {
  const { facts, recovery, order } = assessment;
  const runnable = runnableUnits(assessment);
  const places = new Map(order.map((unit, place) => [unit, place]));
  const placeOf = ({ unit }: Card) => places.get(unit) ?? 0;
  const waveOf = ({ wave }: Card) => wave ?? cards.length + 1;
  const factsOf = memoise((card: Card) => unitFacts(card, facts));
  const rowOf = memoise((card: Card) => rowFacts(card.unit));
  const stepsOf = memoise((card: Card) => unitSteps(card, runnable));
  const ofRun = { blockers: runBlockersOf(assessment), steps: runSteps(assessment) };
  const ambiguous = recovery.rows.find(({ verdict }) => verdict === 'AMBIGUOUS');

  return (card) => {
    const { unit, standing, why } = card;
    const depths = descend(card);
    const ancestors = [...depths.keys()].slice(1).sort((a, b) => waveOf(a) - waveOf(b) || placeOf(a) - placeOf(b));
    const involved = [...ancestors, card];
    const elsewhere =
      ambiguous && !involved.some(({ crash }) => crash === ambiguous)
        ? [`no command is recommended until a person has looked at ${ambiguous.branch ?? 'the detached HEAD'}`]
        : [];
    return {
      id: unit.id,
      title: unit.facts.source.row.summary,
      status: unit.status,
      standing,
      why,
      chain: [...depths].map(([link, depth]) => ({
        id: link.unit.id,
        depth,
        standing: link.standing,
        why: link.why,
        waits_for: link.waitsFor,
        root_cause: isRootCause(link),
        facts: link === card || isRootCause(link) ? factsOf(link) : rowOf(link),
      })),
      steps: [...(unit.merged ? [] : ofRun.steps), ...involved.flatMap(stepsOf)],
      run_blockers: ofRun.blockers,
      notes: [...unitNotes([unit], facts), ...elsewhere, ...forgeNotes(facts)],
    };
  };
}

/**
 * Why a unit is where it is: the chain down to the root causes, the evidence, and what would move it on.
 * @param name A number, id, slug or branch.
 * @throws OptionError when that names no unit, or several.
 */
export function explain({ assessment }: Reading, name: string): Explanation {
  const unit = pickUnit(assessment, name);
  const board = boardOf(assessment);
  const card = board.cards.find((candidate) => candidate.unit === unit);
  if (!card) throw new Error(`${unit.id} is missing from the board`);
  return createExplainer(board)(card);
}
