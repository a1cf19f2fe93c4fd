import type { Card } from './board.js';
import type { Arrow, Drawing } from './drawing.js';
import { stack, type Slot } from './stack.js';

export const CARD = { width: 212, height: 76 } as const;
export const COLUMN_WIDTH = 276;
const INSET = (COLUMN_WIDTH - CARD.width) / 2;
/** Room for the column headings. */
const TOP = 44;
const BOTTOM = 18;
const GAP = 14;
const LANE = 10;

export interface Point {
  x: number;
  y: number;
}

export interface Layout {
  drawing: Drawing;
  width: number;
  height: number;
  /** Top left corners. */
  corners: ReadonlyMap<Card, Point>;
  /** SVG path data. */
  paths: ReadonlyMap<Arrow, string>;
}

/** Where an arrow stands in each column from its start to its end. Arrows from one unit share a lane. */
function stopsOf({ from, to, span }: Arrow): string[] {
  const lanes = Array.from({ length: span - 1 }, (_, crossed) => `u${from.index}+${crossed + 1}`);
  return [`u${from.index}`, ...lanes, `u${to.index}`];
}

/** Dagre's time grows faster than this number, so the page keeps it below a limit. */
export function layoutCost({ cards, arrows }: Drawing): number {
  const longest = new Map<Card, number>();
  for (const { from, span } of arrows) longest.set(from, Math.max(longest.get(from) ?? 0, span - 1));
  return [...longest.values()].reduce((sum, lanes) => sum + lanes, cards.length + arrows.length);
}

function slotsOf({ cards, columns, arrows }: Drawing): Slot[] {
  const slots = new Map<string, Slot>();
  const add = (name: string, column: number, size: number) => {
    const slot = slots.get(name) ?? { name, column, size, after: new Set() };
    slots.set(name, slot);
    return slot;
  };
  for (const card of cards) add(`u${card.index}`, columns.get(card) ?? 0, CARD.height + GAP);
  for (const arrow of arrows.filter(({ span }) => span > 0)) {
    stopsOf(arrow).reduce((previous, stop, crossed) => {
      add(stop, (columns.get(arrow.from) ?? 0) + crossed, LANE).after.add(previous);
      return stop;
    });
  }
  return [...slots.values()];
}

const leftOf = (column: number) => column * COLUMN_WIDTH + INSET;

/** Straight through each column, with a curve between two. */
function forwardPath(column: number, [first, ...rest]: readonly number[]): string {
  let previous = first;
  const segments = rest.map((y, crossed) => {
    const left = leftOf(column + crossed + 1);
    const curve = `C${left - INSET - 4} ${previous} ${left - INSET - 4} ${y} ${left - 8} ${y}`;
    previous = y;
    return `${curve}H${crossed === rest.length - 1 ? left - 1 : left + CARD.width}`;
  });
  return `M${leftOf(column) + CARD.width} ${first}${segments.join('')}`;
}

/** Out of the right side, along the gap under the unit that waits, and into its left side. */
function backwardPath(from: Point, to: Point): string {
  const [start, under] = [from.x + CARD.width, to.y + CARD.height + GAP / 2];
  return `M${start} ${from.y + CARD.height - 16}h14V${under}H${to.x - 20}V${to.y + CARD.height - 16}H${to.x - 1}`;
}

export function layOut(drawing: Drawing): Layout {
  const { cards, columns, arrows } = drawing;
  const middles = stack(slotsOf(drawing));
  const middleOf = (name: string) => TOP + (middles.get(name) ?? 0);
  const cornerOf = (card: Card) => ({
    x: leftOf(columns.get(card) ?? 0),
    y: middleOf(`u${card.index}`) - CARD.height / 2,
  });
  const pathOf = (arrow: Arrow) =>
    arrow.span > 0
      ? forwardPath(columns.get(arrow.from) ?? 0, stopsOf(arrow).map(middleOf))
      : backwardPath(cornerOf(arrow.from), cornerOf(arrow.to));
  return {
    drawing,
    width: (Math.max(0, ...columns.values()) + 1) * COLUMN_WIDTH,
    height: TOP + Math.max(0, ...middles.values()) + (CARD.height + GAP) / 2 + BOTTOM,
    corners: new Map(cards.map((card) => [card, cornerOf(card)])),
    paths: new Map(arrows.map((arrow) => [arrow, pathOf(arrow)])),
  };
}
