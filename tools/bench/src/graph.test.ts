import { expect, test } from '@jest/globals';
import { chain, layeredGraph, readySet } from './graph.js';

test('every run measures the same graph, in which a unit depends only on the 30 before it', () => {
  const nodes = layeredGraph(1000);
  expect(layeredGraph(1000)).toEqual(nodes);
  const distances = nodes.flatMap(({ number, deps }) => deps.map((dep) => number - dep));
  expect([Math.min(...distances), Math.max(...distances)]).toEqual([1, 30]);
});

test('of a chain, only the first open unit is ready', () => {
  expect(readySet(chain(10))).toEqual([4]);
});
