import { expect, test } from '@jest/globals';
import { NO_ATTEMPTS, reasonToGiveUp, withAttempt } from './attempts.js';

/** How many of these offers get a turn. */
function turnsGiven(offerOf) {
  let attempts = NO_ATTEMPTS;
  while (reasonToGiveUp(attempts, offerOf(attempts.total)) === null)
    attempts = withAttempt(attempts, offerOf(attempts.total));
  return attempts.total;
}

test.each([
  ['turns that change nothing', 3, () => ({ action: 'build', key: 'same' })],
  ['two idle turns, progress, then idle turns', 5, (turn) => ({ action: 'build', key: turn < 2 ? 'a' : 'b' })],
  ['fixes that each push a commit', 3, (turn) => ({ action: 'fix-ci', key: `${turn}` })],
  ['fixes with other work between them', 6, (turn) => ({ action: turn % 2 ? 'review' : 'fix-ci', key: `${turn}` })],
  ['turns that change something for ever', 30, (turn) => ({ action: 'build', key: `${turn}` })],
])('%s end after %i', (_, turns, offerOf) => {
  expect(turnsGiven(offerOf)).toBe(turns);
});
