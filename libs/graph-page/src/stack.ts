import { Graph, layout } from '@dagrejs/dagre';
import { groupBy } from './lists.js';

/** Room in a column, for a unit or for arrows that pass through. */
export interface Slot {
  name: string;
  column: number;
  size: number;
  /** The slots of the column before that lead to it. */
  after: Set<string>;
}

/** The columns from left to right, each in the order in which dagre finds that few arrows cross. */
function untangle(slots: readonly Slot[]): Slot[][] {
  const graph = new Graph();
  // A column is a wave, so the ranks are ours. Dagre keeps the odd ones for edge labels.
  graph.setGraph({ ranker: 'none' });
  for (const { name, column } of slots) graph.setNode(name, { width: 1, height: 1, rank: 2 * column });
  for (const { name, after } of slots) for (const previous of after) graph.setEdge(previous, name, {});
  layout(graph);
  const placeOf = ({ name }: Slot): number => graph.node(name).x;
  const sorted = slots.toSorted((a, b) => a.column - b.column || placeOf(a) - placeOf(b));
  return [...groupBy(sorted, ({ column }) => column).values()];
}

const sum = (values: readonly number[]) => values.reduce((total, value) => total + value, 0);

/**
 * The height of each slot's middle. Dagre's own spacing makes 200 units three times as tall as their fullest column, so
 * here each slot goes as near to what leads to it as the height of that column allows.
 */
export function stack(slots: readonly Slot[]): Map<string, number> {
  const middles = new Map<string, number>();
  const columns = slots.length === 0 ? [] : untangle(slots);
  const heightOf = (column: readonly Slot[]) => sum(column.map(({ size }) => size));
  const height = Math.max(...columns.map(heightOf));
  for (const column of columns) {
    let [taken, toCome] = [0, heightOf(column)];
    for (const { name, size, after } of column) {
      const wanted = after.size === 0 ? 0 : sum([...after].map((other) => middles.get(other) ?? 0)) / after.size;
      const top = Math.min(Math.max(taken, Math.round(wanted - size / 2)), height - toCome);
      middles.set(name, top + size / 2);
      taken = top + size;
      toCome -= size;
    }
  }
  return middles;
}
