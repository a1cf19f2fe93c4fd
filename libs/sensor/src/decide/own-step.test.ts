import { expect, test } from '@jest/globals';
import { DIALECTS } from '../dialects.js';
import { ownStep } from './own-step.js';

const FEATURE = { kind: 'feature', id: '07-csv', number: '07' };
const FIX = { kind: 'fix', id: 'fix-8', number: '8' };

function command(dialect, subject, status, receipt = null, phase = status === 'in-progress' ? 'P2' : null) {
  const unit = {
    status,
    inFlight: status === 'in-progress' || status === 'done',
    gated: receipt !== null,
    audit: { mergeReady: null },
    review: { pending: true },
    findings: { open: [], route: null },
    facts: {
      subject,
      receipt,
      carrier: null,
      source: { row: { safe: true } },
      furthest: { row: {} },
      documents: { unreadable: [], phases: { firstOpen: phase && { id: phase } } },
    },
  };
  return ownStep(unit, { vocabulary: DIALECTS[dialect], forgeRead: false }).command;
}

test.each([
  ['idea', '/design-feature 07-csv', '/plan-fix 8', '/unit-lane 07-csv', '/unit-lane --fix 8'],
  ['defined', '/plan-feature 07-csv', '/plan-fix 8', '/unit-lane 07-csv', '/unit-lane --fix 8'],
  ['planned', '/execute-phase 07', '/execute-phase --fix 8', '/unit-lane 07-csv', '/unit-lane --fix 8'],
  [
    'in-progress',
    '/execute-phase 07 P2',
    '/execute-phase --fix 8 P2',
    '/execute-phase 07 P2',
    '/execute-phase --fix 8 P2',
  ],
  ['done', '/review-change', '/review-change', '/review-change', '/review-change'],
])('%s', (status, ...expected) => {
  expect(
    ['staged', 'lane'].flatMap((dialect) => [FEATURE, FIX].map((subject) => command(dialect, subject, status))),
  ).toEqual(expected);
});

test.each([
  [FEATURE, 'defined', { stage: 'spec' }, '/review-spec 07-csv'],
  [FEATURE, 'defined', { stage: 'spec', rejected: true }, '/design-feature 07-csv'],
  [FEATURE, 'in-progress', { stage: 'plan' }, '/review-plan 07'],
  [FEATURE, 'done', { stage: 'plan' }, '/review-plan 07'],
  [FEATURE, 'planned', { stage: 'plan', rejected: true }, '/plan-feature 07-csv'],
  [FIX, 'planned', { stage: 'plan' }, '/review-plan 8'],
  [FIX, 'planned', { stage: 'plan', rejected: true }, '/plan-fix 8'],
])('gated: %j, %s, %j', (subject, status, receipt, expected) => {
  expect(command('staged', subject, status, receipt)).toBe(expected);
});

test('a done unit with an open phase goes on building', () => {
  expect(command('lane', FEATURE, 'done', null, 'P4')).toBe('/execute-phase 07 P4');
});
