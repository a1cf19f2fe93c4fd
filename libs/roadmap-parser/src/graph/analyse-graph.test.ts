import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { RUNS } from '../../test/arbitraries.js';
import { analyseGraph } from '../index.js';

const range = (length) => Array.from({ length }, (_, n) => n);
const ascending = (nodes) => [...nodes].sort((a, b) => a - b);

test('looks through merged nodes', () => {
  const graph = analyseGraph([[], [0], [1], [2]], [false, true, false, false]);
  expect(range(4).map(graph.unmet)).toEqual([[], [0], [0], [2]]);
  expect(graph.buildOrder(3, 3)).toEqual({ nodes: [0, 2, 3], truncated: false });
  expect(graph.buildOrder(3, 2)).toEqual({ nodes: [0, 3], truncated: true });
});

test('breaks ties by index', () => {
  expect(analyseGraph([[3], [], [1], []], []).order).toEqual([1, 2, 3, 0]);
});

test('gives each cycle with a path', () => {
  expect(analyseGraph([[2], [0], [1], [3], [0]], []).cycles).toEqual([
    { members: [0, 1, 2], path: [0, 2, 1, 0] },
    { members: [3], path: [3, 3] },
  ]);
});

test('answers for every node of a chain of 50,000', () => {
  const nodes = range(50_000);
  const edges = nodes.map((n) => [n + 1, n + 2].filter((target) => target < 50_000));
  const open = analyseGraph(edges, []);
  expect(nodes.filter((n) => open.buildOrder(n, 50).truncated)).toHaveLength(49_950);
  expect(open.buildOrder(0, 3).nodes).toEqual([49_999, 49_998, 0]);
  expect(open.buildOrder(0, Infinity).nodes).toHaveLength(50_000);
  const merged = analyseGraph(
    edges,
    nodes.map((n) => n < 49_999),
  );
  expect(nodes.filter((n) => merged.unmet(n)[0] === 49_999)).toHaveLength(49_999);
  expect(
    analyseGraph(
      nodes.map((n) => [(n + 1) % 50_000]),
      [],
    ).cycles[0].path,
  ).toHaveLength(50_001);
});

test('finds a long list of unmet nodes beneath merged ones', () => {
  const edges = [...range(300).map(() => []), range(300), [300], [301]];
  expect(
    analyseGraph(
      edges,
      edges.map((_, n) => n === 300 || n === 301),
    ).unmet(302),
  ).toEqual(range(300));
});

function ancestors(edges, node, passesThrough = () => true, found = new Set()) {
  for (const target of edges[node]) {
    if (found.has(target)) continue;
    found.add(target);
    if (passesThrough(target)) ancestors(edges, target, passesThrough, found);
  }
  return found;
}

test('agrees with a plain search on any graph', () => {
  const graphs = fc.integer({ min: 1, max: 12 }).chain((size) =>
    fc.array(fc.tuple(fc.array(fc.nat(size - 1), { maxLength: 3 }), fc.boolean()), {
      minLength: size,
      maxLength: size,
    }),
  );
  const property = fc.property(graphs, fc.constantFrom(1, 2, 4, 50, Infinity), (nodes, limit) => {
    const [edges, merged] = [nodes.map(([targets]) => targets), nodes.map(([, isMerged]) => isMerged)];
    const { order, cycles, unmet, buildOrder } = analyseGraph(edges, merged);
    expect(ascending(order)).toEqual(range(nodes.length));
    for (const { path } of cycles) expect(path.slice(1).every((node, at) => edges[path[at]].includes(node))).toBe(true);
    for (const node of order) {
      const all = ancestors(edges, node);
      const late = [...all].filter((other) => order.indexOf(other) > order.indexOf(node));
      expect(late.every((other) => ancestors(edges, other).has(node))).toBe(true);
      expect(cycles.some(({ members }) => members.includes(node))).toBe(all.has(node));
      expect(unmet(node)).toEqual(
        ascending(ancestors(edges, node, (other) => merged[other])).filter((other) => !merged[other]),
      );
      const before = order.filter((other) => all.has(other) && !merged[other] && other !== node);
      expect(buildOrder(node, limit)).toEqual({
        nodes: [...before.slice(0, limit - 1), node],
        truncated: before.length >= limit,
      });
    }
  });
  fc.assert(property, RUNS);
});
