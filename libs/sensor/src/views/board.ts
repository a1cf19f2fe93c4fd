// The units as a linked graph, which explain, plan and graph all read, so that they cannot disagree.
import type { Assessment, CrashSite, Unit } from '../assessment.js';
import { groupBy, unique } from '../collections.js';
import { isFaulty, positionOf, unmetOutside, type Position } from './position.js';
import type { RunBlocker } from './standing.js';

export interface Card extends Position {
  unit: Unit;
  /** Its place in file order. Ids can be shared, so this is what tells two units apart. */
  index: number;
  /** The worst of its branches that are not clean. */
  crash: CrashSite | null;
  /** Its own command, or the one that resumes it. Null while a person has to act, or it waits for a merge. */
  command: string | null;
  /** The unmerged units that it waits for, in file order: its nearest such ancestors, and the fix that carries it. */
  waitsOn: Card[];
  /** Their ids, then open issues and dependencies that lead nowhere. */
  waitsFor: string[];
  /** The open issues among those, as `#n`. */
  issues: string[];
  awaitedBy: Card[];
  /** From 1. Null when it is merged, or when no amount of work on other units would let it start. */
  wave: number | null;
}

export interface Board {
  assessment: Assessment;
  /** In file order. */
  cards: Card[];
  /** The longest chain of units in waves, first to last. Ties go by file order. */
  criticalPath: Card[];
}

export const idsOf = (cards: readonly Card[]): string[] => cards.map(({ unit }) => unit.id);

export const runBlockersOf = ({ blockers }: Assessment): RunBlocker[] =>
  blockers.filter(({ scope }) => scope === 'run').map(({ id, detail }) => ({ id, detail }));

/** Why merging other units would not be enough. */
export function holdOf({ unit, issues }: Card): 'shelved' | 'roadmap-fault' | 'open-issue' | null {
  if (unit.facts.shelved) return 'shelved';
  if (isFaulty(unit)) return 'roadmap-fault';
  return issues.length > 0 ? 'open-issue' : null;
}

function linkedCards({ units, recovery, facts: { forge } }: Assessment): Card[] {
  const known = forge.kind === 'read' ? forge.snapshot.issues : [];
  const openIssues = new Set(known.filter(({ state }) => state === 'open').map(({ number }) => `#${number}`));
  const crashes = groupBy(
    recovery.rows.filter(({ verdict }) => verdict !== 'CLEAN'),
    ({ unit }) => unit,
  );
  const openById = new Map(units.flatMap(({ id, merged }, index) => (merged ? [] : [[id, index] as const])));
  const awaited = units.map(({ merged, edges, facts }) => {
    const carrier = openById.get(facts.carrier ?? '') ?? [];
    return merged ? [] : unique(edges.unmetUnits.concat(carrier)).sort((a, b) => a - b);
  });
  const cards = units.map((unit, index): Card => {
    const crash = crashes.get(index)?.[0] ?? null;
    const ids = (awaited[index] ?? []).flatMap((other) => units[other]?.id ?? []);
    const outside = unit.merged ? [] : unmetOutside(unit);
    const waitsFor = [...ids, ...outside];
    const issues = outside.filter((text) => openIssues.has(text));
    const position = positionOf(unit, crash, waitsFor);
    // A faulty row's number may not even be its own.
    const command = crash ? crash.resumeCommand : position.standing === 'faulty' ? null : unit.step.command;
    return { unit, index, crash, command, ...position, waitsOn: [], waitsFor, issues, awaitedBy: [], wave: null };
  });
  for (const card of cards) {
    card.waitsOn = (awaited[card.index] ?? []).flatMap((other) => cards[other] ?? []);
    for (const other of card.waitsOn) other.awaitedBy.push(card);
  }
  return cards;
}

/** Each unit goes into the wave after its last dependency. What is on or behind a cycle or a hold is never reached. */
function assignWaves(cards: readonly Card[]): void {
  const free = cards.filter((card) => !card.unit.merged && holdOf(card) === null);
  const pending = new Map(free.map((card) => [card, card.waitsOn.length]));
  const queue = free.filter(({ waitsOn }) => waitsOn.length === 0);
  for (const card of queue) {
    card.wave = 1 + card.waitsOn.reduce((last, { wave }) => Math.max(last, wave ?? 0), 0);
    for (const dependent of card.awaitedBy) {
      const left = (pending.get(dependent) ?? Infinity) - 1;
      pending.set(dependent, left);
      if (left === 0) queue.push(dependent);
    }
  }
}

const latest = (cards: readonly Card[]): Card | null =>
  cards.reduce<Card | null>((best, card) => ((card.wave ?? 0) > (best?.wave ?? 0) ? card : best), null);

export function boardOf(assessment: Assessment): Board {
  const cards = linkedCards(assessment);
  assignWaves(cards);
  const path: Card[] = [];
  for (let card = latest(cards); card; card = latest(card.waitsOn)) path.push(card);
  return { assessment, cards, criticalPath: path.reverse() };
}
