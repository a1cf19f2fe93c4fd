import { expect, test } from '@jest/globals';
import { findingSignals, findingTier } from './open-findings.js';

test.each([
  ['high', 'style', 'strong'],
  ['low', 'Security', 'strong'],
  ['med', '`concurrency`', 'strong'],
  ['med', 'tests', 'cheap'],
])('%s on %s needs a %s model', (severity, axis, tier) => {
  expect(findingTier({ severity, axis })).toBe(tier);
});

test.each([
  ['staged', 'fold'],
  ['lane', 'product'],
])('in %s, a product finding is routed to %s', (dialect, route) => {
  expect(findingSignals([{ fixNow: true, routing: 'fold', laneRouting: 'product' }], dialect).route).toBe(route);
});
