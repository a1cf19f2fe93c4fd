import {
  analyseGraph,
  resolveDependencies,
  type GraphAnalysis,
  type ResolvedDependencies,
} from '@workflow-status/roadmap-parser';
import type { Edges } from '../assessment.js';
import type { Facts } from '../facts.js';
import { isMerged } from '../merge-state.js';

const BUILD_ORDER_LIMIT = 50;

export interface Dependencies {
  resolved: ResolvedDependencies;
  graph: GraphAnalysis;
  /** At the indexes of `facts.units`. */
  edges: Edges[];
  /** Dependencies that lead nowhere or cannot be read, as written. */
  unresolved: string[][];
}

export function traceDependencies({ units, combinedIndex, forge }: Facts): Dependencies {
  const rows = units.map(({ source }) => source.row);
  const resolved = resolveDependencies(rows, { bareNumbersAreIssues: combinedIndex });
  const graph = analyseGraph(
    resolved.edges,
    units.map(({ merge }) => isMerged(merge)),
  );
  const openIssues = new Set(
    forge.kind === 'read'
      ? forge.snapshot.issues.filter(({ state }) => state === 'open').map(({ number }) => number)
      : [],
  );
  const idOf = (index: number) => rows[index]?.id ?? '';
  const unresolved = rows.map((row, index) => [
    ...(resolved.unknown[index] ?? []).map(({ text }) => text),
    ...row.unreadableDeps,
  ]);

  const edges = units.map(({ merge }, index): Edges => {
    const unmetUnits = graph.unmet(index);
    const issues = (resolved.issues[index] ?? []).filter((issue) => openIssues.has(issue)).map((issue) => `#${issue}`);
    const unmet = [...unmetUnits.map(idOf), ...issues, ...(unresolved[index] ?? [])];
    const order = unmet.length > 0 && !isMerged(merge) ? graph.buildOrder(index, BUILD_ORDER_LIMIT) : null;
    return {
      needs: resolved.edges[index] ?? [],
      unmetUnits,
      unmet,
      buildOrder: order?.nodes.map(idOf) ?? [],
      buildOrderTruncated: order?.truncated ?? false,
    };
  });
  return { resolved, graph, edges, unresolved };
}
