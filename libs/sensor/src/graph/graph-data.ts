// The assessment as the plain data that graph-page draws.
import type { Details, Explanation, Graph, Unit } from '@workflow-status/graph-page';
import { sanitize } from '@workflow-status/roadmap-parser';
import { createExplainer } from '../explain/explain.js';
import { sourceText } from '../explain/source-text.js';
import { planOf } from '../plan/make-plan.js';
import { statusText } from '../present/unit-table.js';
import type { Reading } from '../sense.js';
import { runBlockersOf, type Board, type Card } from '../views/board.js';
import { LOOKS } from '../views/looks.js';
import { unmetOutside } from '../views/position.js';

const placesOf = (cards: readonly Card[]) => cards.map(({ index }) => index);

function detailOf({ unit }: Card): string {
  const { pr } = unit.facts;
  if (pr) return `#${pr.number}${pr.pull?.state === 'open' && pr.pull.ci === 'red' ? ' CI red' : ''}`;
  return unit.merged ? '' : statusText(unit).replace(/^in-progress /, '');
}

function unitOf(card: Card): Unit {
  const { unit, standing, wave } = card;
  const { summary, kind, numberText } = unit.facts.source.row;
  return {
    id: sanitize(unit.id),
    short: kind === 'fix' ? `#${numberText}` : numberText,
    title: sanitize(summary),
    detail: detailOf(card),
    standing,
    merged: unit.merged,
    underWay: unit.inFlight || card.crash !== null,
    wave,
    needs: unit.edges.needs,
    waitsOn: placesOf(card.waitsOn),
    awaitedBy: placesOf(card.awaitedBy),
    outside: unmetOutside(unit),
  };
}

export function graphOf({ envelope, assessment }: Reading, { cards, criticalPath }: Board): Graph {
  const { state, next, order } = assessment;
  const places = new Map(cards.map(({ unit, index }) => [unit, index]));
  return {
    state,
    summary: envelope.summary,
    next: {
      command: next.reason === 'idle' ? null : next.command,
      why: next.why,
      branch: envelope.detail.next_unit?.branch ?? null,
    },
    blockers: runBlockersOf(assessment),
    looks: LOOKS,
    units: cards.map(unitOf),
    order: order.flatMap((unit) => places.get(unit) ?? []),
    criticalPath: placesOf(criticalPath),
  };
}

export function detailsOf(board: Board): Details {
  const { startable, units, overlaps, unscheduled, notes } = planOf(board);
  const explainer = createExplainer(board);
  function explain(place: number): Explanation {
    const { status, why, chain, steps, notes } = explainer(board.cards[place] as Card);
    const [own, ...awaited] = chain;
    return {
      status,
      why,
      facts: (own?.facts ?? []).map(({ text, source }) => ({ text, where: sourceText(source), url: source.url })),
      awaited: awaited.map(({ id, standing, why, root_cause }) => ({
        id,
        look: LOOKS[standing],
        why,
        rootCause: root_cause,
      })),
      steps,
      notes,
    };
  }
  const plan = {
    startable,
    forPeople: units.filter(({ standing }) => standing === 'needs-input' || standing === 'awaiting-merge'),
    overlaps: overlaps.map(({ branches, files }) => ({ branches: branches.map(({ branch }) => branch), files })),
    unscheduled,
    notes,
  };
  return { plan, explain };
}
