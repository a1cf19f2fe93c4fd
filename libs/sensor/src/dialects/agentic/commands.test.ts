import { expect, test } from '@jest/globals';
import { judged, LANE, row, STAGED } from '../../../test/facts.js';

const OPEN_P2 = '## P1 — a\n- [x] a\n## P2 — b\n- [ ] b\n';

function command(dialect, id, status, receipt = null, tasks = status === 'in-progress' ? OPEN_P2 : '') {
  const unit = row(id, status === 'done' ? 'pending review' : status, { receipt, tasks });
  return judged(unit, { dialect }).verdict.command.text;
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
  expect([STAGED, LANE].flatMap((dialect) => ['07-csv', 'fix-8'].map((id) => command(dialect, id, status)))).toEqual(
    expected,
  );
});

test.each([
  ['07-csv', 'defined', { stage: 'spec' }, '/review-spec 07-csv'],
  ['07-csv', 'defined', { stage: 'spec', rejected: true }, '/design-feature 07-csv'],
  ['07-csv', 'in-progress', { stage: 'plan' }, '/review-plan 07'],
  ['07-csv', 'done', { stage: 'plan' }, '/review-plan 07'],
  ['07-csv', 'planned', { stage: 'plan', rejected: true }, '/plan-feature 07-csv'],
  ['fix-8', 'planned', { stage: 'plan' }, '/review-plan fix-8'],
  ['fix-8', 'planned', { stage: 'plan', rejected: true }, '/plan-fix 8'],
])('gated: %s, %s, %j', (id, status, receipt, expected) => {
  expect(command(STAGED, id, status, receipt)).toBe(expected);
});

test('a done unit with an open phase goes on building', () => {
  expect(command(LANE, '07-csv', 'done', null, OPEN_P2)).toBe('/execute-phase 07 P2');
});
