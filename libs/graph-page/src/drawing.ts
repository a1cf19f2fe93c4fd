// Which units and arrows a picture holds, and in which column each unit stands.
import { cardsAt, type Board, type Card } from './board.js';

export interface Arrow {
  /** The dependency. */
  from: Card;
  to: Card;
  critical: boolean;
  /** The number of columns that it crosses. Below 1 it points back, which only a fault in the roadmap causes. */
  span: number;
}

export interface Drawing {
  /** By column, then in file order. */
  cards: Card[];
  /** From 0: merged units, then the waves, then unscheduled units. */
  columns: ReadonlyMap<Card, number>;
  arrows: Arrow[];
}

/** The unmerged units, those that matter most first: early waves, and in a wave what is critical or under way. */
export function openCards({ cards }: Board): Card[] {
  const wave = (card: Card) => card.wave ?? cards.length + 1;
  const urgency = (card: Card) => Number(card.critical || card.next || card.underWay === true);
  return cards.filter(({ merged }) => !merged).sort((a, b) => wave(a) - wave(b) || urgency(b) - urgency(a));
}

/** 7 for `07`, `#7`, `TASK-7` and `api:TASK-7`. */
const numberOf = ({ key = '' }: Card) => Number(/(?:^|:)(?:[A-Za-z]+-|#)?(\d+)/.exec(key)?.[1] ?? 0);

/**
 * The merged units: first those that `open` depends on directly, then the rest, latest first. A plan may list its
 * archive last, so a higher number counts before a later place.
 */
export function mergedCards(board: Board, open: readonly Card[]): Card[] {
  const needed = open.flatMap((card) => cardsAt(board, card.needs));
  const latest = board.ordered.toReversed().sort((a, b) => numberOf(b) - numberOf(a));
  return [...new Set([...needed, ...latest])].filter(({ merged }) => merged);
}

type Needs = ReadonlyMap<Card, readonly Card[]>;

const MIN_ROWS = 12;

/** Many units without an arrow would make one very tall column, so they are set in several of their own. */
function wrap(loose: readonly Card[]): Card[][] {
  if (loose.length <= MIN_ROWS) return [];
  const rows = Math.max(MIN_ROWS, Math.ceil(Math.sqrt(2 * loose.length)));
  return Array.from({ length: Math.ceil(loose.length / rows) }, (_, at) => loose.slice(at * rows, (at + 1) * rows));
}

function assignColumns(ordered: readonly Card[], needs: Needs): Map<Card, number> {
  const columns = new Map<Card, number>();
  const unused = () => Math.max(-1, ...columns.values()) + 1;
  const linked = new Set([...needs].flatMap(([card, own]) => (own.length > 0 ? [card, ...own] : [])));
  const groups = [
    ordered.filter(({ merged }) => merged),
    ordered.filter(({ wave }) => wave !== null),
    ordered.filter(({ merged, wave }) => !merged && wave === null),
  ];
  for (const group of groups) {
    for (const column of wrap(group.filter((card) => !linked.has(card)))) {
      const place = unused();
      for (const card of column) columns.set(card, place);
    }
    const first = unused();
    for (const card of group.filter((member) => !columns.has(member))) {
      const after = (needs.get(card) ?? []).map((need) => (columns.get(need) ?? -1) + 1);
      columns.set(card, card.wave === null ? Math.max(first, ...after) : first + card.wave - 1);
    }
  }
  return columns;
}

/** The picture of some units, without the arrows that others imply. It is quadratic, so keep `chosen` to hundreds. */
export function draw(board: Board, chosen: readonly Card[]): Drawing {
  const shown = new Set(chosen);
  const needs: Needs = new Map(
    chosen.map((card) => {
      return [card, [...new Set(cardsAt(board, [...card.needs, ...card.waitsOn]))].filter((need) => shown.has(need))];
    }),
  );
  const columns = assignColumns(
    board.ordered.filter((card) => shown.has(card)),
    needs,
  );
  const columnOf = (card: Card) => columns.get(card) ?? 0;
  const cards = chosen.toSorted((a, b) => columnOf(a) - columnOf(b) || a.index - b.index);

  // Sets of units as bits, one for each place in `cards`.
  const bits = new Map(cards.map((card, place) => [card, 1n << BigInt(place)]));
  const ancestors = new Map<Card, bigint>();
  const union = (of: readonly Card[], sets: ReadonlyMap<Card, bigint>) =>
    of.reduce((all, card) => all | (sets.get(card) ?? 0n), 0n);
  const arrows = cards.flatMap((to) => {
    const all = needs.get(to) ?? [];
    const earlier = all.filter((from) => columnOf(from) < columnOf(to));
    const implied = union(earlier, ancestors);
    ancestors.set(to, implied | union(earlier, bits));
    return all
      .filter((from) => (implied & (bits.get(from) ?? 0n)) === 0n)
      .map((from): Arrow => {
        const span = columnOf(to) - columnOf(from);
        return { from, to, span, critical: span === 1 && from.critical && to.critical };
      });
  });
  return { cards, columns, arrows };
}

/** What `make` gives for a long start of `cards` that it accepts. It must accept an empty list. */
export function largest<T>(cards: readonly Card[], most: number, make: (start: Card[]) => T | null): T {
  for (let size = Math.min(cards.length, most); size >= 0; size = Math.min(size - 1, Math.floor(size * 0.9))) {
    const made = make(cards.slice(0, size));
    if (made !== null) return made;
  }
  throw new Error('not even an empty graph fits');
}
