import { beforeAll, expect, test } from '@jest/globals';
import { buildScenario, isolatedEnv } from '@workflow-status/fixtures';
import { execFileSync } from 'node:child_process';
import { cli, envelopeOf, WORKSPACE } from './support/cli.js';
import { asPattern, readPage } from './support/manual.js';

let sense;
beforeAll(() => {
  const { repo, flags } = buildScenario('demo');
  sense = (...args) => envelopeOf(cli(repo, ['--json-only', ...flags, ...args]));
});

test('the demo shows every signal', () => {
  const envelope = sense();
  expect(envelope).toMatchObject({
    state: 'CONTINUE',
    gates: { verification: 'green', review_pending: true },
    findings: { fix_now: [{ suggested_tier: 'strong' }, {}, {}], untriaged: 2 },
    blockers: [
      { kind: 'input', id: '06-reminders' },
      { kind: 'gate', id: '09-currencies' },
    ],
    recommendations: { product_audit: true },
    next: { recommended: '/execute-phase 07 P2' },
    detail: {
      dialect: 'staged',
      busy: [{ unit: '13-credit-notes', branch: 'feat/13-credit-notes', why: 'locked: agent-2' }],
      startable_now: ['08-recurring', 'fix-43'],
      blocked_units: { '10-customer-portal': { unmet: ['04-payment-links', '05-tax-rules'] } },
      design_candidates: [{ id: '11-activity-log' }],
      open_prs: [{ ci: 'red' }, { ci: 'green', merge_ready: true }, { ci: 'pending' }],
      pending_triage: { length: 3 },
      untriaged_issues: { oldest_open: [51, 52] },
      urgent: { issues: [{ label: 'fix-next' }, { label: 'urgent' }], interruptibility: { dirty: true } },
      review_kit: { decision: 'pass' },
      workflow_observations: expect.arrayContaining([expect.stringContaining('adversarial mode unverifiable')]),
      diagnostics: [],
    },
  });
  const { features } = envelope.detail;
  expect(features.map(({ closure }) => closure.state).slice(6, 9)).toEqual(['present', 'absent-legacy', 'blocked']);
  expect(features[6].issues_born).toEqual({ n: 1, with_descope_amendment: 1 });
  expect(envelope.next.suggested.map(({ trigger }) => trigger.split(/[:,(]| —/)[0].trim())).toEqual([
    'the change touches a sensitive surface',
    'unfolded fix-now finding',
    "an open finding's frozen route is the plan owner",
    'layer boundary',
    'accumulation',
    'sensitivity',
    'closure absent',
  ]);
});

/** Every key, at any depth, but for the ids under blocked_units. */
function keysOf(value, at = '') {
  if (Array.isArray(value)) return value.flatMap((item) => keysOf(item, at));
  if (value === null || typeof value !== 'object') return [];
  if (at === 'blocked_units') return keysOf(Object.values(value), 'unit');
  return Object.entries(value).flatMap(([key, child]) => [key, ...keysOf(child, key)]);
}

test('the envelope reference names every key', () => {
  const reference = ['docs/reference/envelope.md', 'docs/kits/envelope.md'].map(readPage).join('');
  const words = new Set([...reference.matchAll(/`([^`]+)`/g)].flatMap(([, code]) => code.split(/\W+/)));
  expect(keysOf([sense(), sense('--dialect', 'lane')]).filter((key) => !words.has(key))).toEqual([]);
});

const start = (...args) =>
  execFileSync(process.execPath, ['tools/scripts/dist/start.js', ...args], {
    cwd: WORKSPACE,
    env: isolatedEnv(),
    encoding: 'utf8',
  });

test('npm start prints the report, and passes arguments on', () => {
  expect(start()).toMatch(/^State {2}CONTINUE[^]*Hint envelope: not provided\n$/);
  expect(JSON.parse(start('--json-only')).detail.open_prs).toHaveLength(3);
});

test('npm start -- next shows work, a merge and an agent', () => {
  const excerpt = `work: 8 can run now, 2 need a person, 1 busy, 1 blocked, 3 merged, 1 shelved.

Can run now
  07-csv-export  a turn was interrupted on feat/07-csv-export
    /execute-phase 07 P2
    cheap model, on feat/07-csv-export in …/repo
…
Merge, in this order
  1. 05-tax-rules  merge  waits for PR #22 to be merged  (unblocks 2)
…
Working
  13-credit-notes  on feat/13-credit-notes, locked: agent-2
…`;
  expect(start('next')).toMatch(asPattern(excerpt));
});
