import type { Graph, Look, Unit } from './graph.js';

export interface Card extends Unit {
  /** Its place in `Graph.units`. */
  index: number;
  look: Look;
  critical: boolean;
  /** The next command is this unit's. */
  next: boolean;
}

export interface Board {
  graph: Graph;
  /** In file order. */
  cards: Card[];
  /** Dependencies first. */
  ordered: Card[];
}

export const cardsAt = ({ cards }: Pick<Board, 'cards'>, places: readonly number[]): Card[] =>
  places.flatMap((place) => cards[place] ?? []);

export function boardOf(graph: Graph): Board {
  const { units, looks, order, criticalPath } = graph;
  // A path of one unit is no news.
  const critical = new Set(criticalPath.length > 1 ? criticalPath : []);
  const cards = units.map((unit, index): Card => {
    const look = looks[unit.standing];
    if (!look) throw new Error(`${unit.id} has the standing ${unit.standing}, which \`looks\` lacks`);
    return { ...unit, index, look, critical: critical.has(index), next: index === graph.next?.unit };
  });
  return { graph, cards, ordered: cardsAt({ cards }, order) };
}
