// One short night. `npm run bench -- --only nights` has the long ones.
import { expect, test } from '@jest/globals';
import { playNight } from '@workflow-status/bench/night';

test('two clones build each unit once, and CI that cannot be fixed costs three turns and waits for a person', async () => {
  const tally = await playNight({ rows: [['Cart'], ['Mail'], ['Pay', 1]], clones: 2, red: '2-mail' });
  const turns = tally.turns.filter(({ unit }) => unit !== '').map(({ unit, action }) => `${unit} ${action}`);
  expect(turns.sort()).toEqual(['1-cart build', '2-mail build', ...Array(3).fill('2-mail fix-ci'), '3-pay build']);
  expect(tally).toMatchObject({ mornings: 2, merged: 2, refusals: [], waiting: [{ unit: '2-mail', need: 'decide' }] });
}, 600_000);
