import { beforeAll, expect, test } from '@jest/globals';
import { buildScenario, doneWith } from '@workflow-status/fixtures';
import { gate } from '../src/present/gate.js';
import { built, marker, openPull, read, withRows } from './scenes.js';

let demo;
beforeAll(async () => {
  const { repo, forgeFile } = buildScenario('demo');
  demo = await read(repo, { dialect: 'auto', offline: false, forgeFile });
});

test.each([
  ['08', undefined, true, '08-recurring is startable'],
  ['#43', undefined, true, 'fix-43 is startable'],
  ['currencies', undefined, false, 'spec receipt is stale'],
  ['10-customer-portal', undefined, false, 'it waits for 04-payment-links, 05-tax-rules'],
  ['7', undefined, false, 'already in flight'],
  ['11', undefined, false, 'it waits for 10-customer-portal'],
  ['01', undefined, false, 'it is merged'],
  ['05', 'merge-ready', true, '05-tax-rules is merge-ready'],
  ['04', 'merge-ready', false, '/fold-findings'],
  ['01', 'merge-ready', true, '01-accounts is merged'],
  ['05', 'merged', false, 'waits for PR #22 to be merged'],
  ['01', 'MERGED', true, '01-accounts is merged'],
])('%s until %s: %s', (name, until, passed, reason) => {
  expect(gate(demo, name, until)).toMatchObject({ passed, reason: expect.stringContaining(reason) });
});

test('a wrong name or goal is refused with what would be right', () => {
  expect(() => gate(demo, 'tax-ruls')).toThrow('Did you mean 05-tax-rules?');
  expect(() => gate(demo, '05', 'shipped')).toThrow('--until must be one of startable, merge-ready, merged');
});

test('an audit marker does not open the gate over a missing review', async () => {
  const repo = built(doneWith(9));
  const reading = await read(repo, {
    snapshot: { pulls: [openPull(repo, { comments: [marker(`audit-pr:merge-ready sha=${repo.head}`)] })] },
  });
  expect(gate(reading, '04', 'merge-ready')).toMatchObject({
    passed: false,
    reason: expect.stringContaining('awaits its review'),
  });
});

test('the gate stays shut while the forge cannot be read', async () => {
  const reading = await read(withRows(['1-a', doneWith(9)]), { offline: false, forgeFile: 'absent.json' });
  expect(gate(reading, '1', 'merged')).toMatchObject({
    passed: false,
    reason: expect.stringContaining('the run is blocked'),
  });
});
