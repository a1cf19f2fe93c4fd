// A roadmap with no skill pack, through every command.
import { expect, test } from '@jest/globals';
import { buildScenario } from '@workflow-status/fixtures';
import { cli, envelopeOf } from './support/cli.js';

const { repo, flags } = buildScenario('plain');
const run = (...args) => cli(repo, [...args, ...flags]);

test('the envelope and next agree on what can run', () => {
  expect(envelopeOf(run('--json-only')).detail).toMatchObject({
    dialect: 'plain',
    startable_now: ['SHOP-5-order-history'],
    diagnostics: [],
  });
  expect(JSON.parse(run('next', '--json').stdout).work).toMatchObject([
    { unit: 'SHOP-3-search', action: 'build', resume: true },
    { unit: 'SHOP-2-sign-in', action: 'fix-ci', branch: 'ana/SHOP-2-mailed-link' },
    { unit: 'SHOP-5-order-history', action: 'build', create_from: 'origin/main' },
    { unit: 'SHOP-6-gift-cards', action: 'design' },
  ]);
});

test.each([
  ['--summary', 0, /^Next +Build SHOP-3-search \(ROADMAP\.md:14\)/m],
  ['check', 0, /No problems/],
  ['gate SHOP-4', 1, /waits for SHOP-2-sign-in/],
  ['gate SHOP-1 --until merged', 0, /SHOP-1-catalogue/],
  ['explain checkout', 0, /SHOP-2-sign-in .* failing checks on PR #8 +← root cause/],
  ['plan', 0, /SHOP-2-sign-in → SHOP-4-checkout/],
  ['graph', 0, /Gift cards/],
])('%s speaks of the roadmap, and of no skill pack', (command, exit, said) => {
  const { status, stdout, stderr } = run(...command.split(' '));
  expect({ status, output: stdout + stderr }).toEqual({ status: exit, output: expect.stringMatching(said) });
  expect(stdout + stderr).not.toMatch(/repository-state|ledger|audit|\/(?:unit-lane|execute-phase|review-change)/);
});
