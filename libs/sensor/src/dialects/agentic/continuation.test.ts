import { expect, test } from '@jest/globals';
import { assessed, LANE, row, STAGED } from '../../../test/facts.js';
import { toEnvelope } from '../../present/envelope/envelope.js';

function continuation(units, options) {
  const assessment = assessed(units, options);
  const { next, detail } = toEnvelope(assessment, false);
  return next.continuation ?? detail.continuation_refusal;
}

const FAILED = { dialect: LANE, forge: { kind: 'failed', failure: { code: 'unavailable-forge', detail: 'down' } } };
const gated = (progressDigest) => row('1-a', 'defined', { receipt: { stage: 'spec', label: 'stale', progressDigest } });

test.each([
  ['nothing to run', [], { dialect: LANE }, 'no-decision-available'],
  ['a failed forge', [row('1-a', 'idea')], FAILED, 'sensor-degraded'],
  ['a phase', [row('1-a', 'in-progress')], { dialect: LANE }, 'no-decision-available'],
  ['a review with no progress.md', [gated(null)], { dialect: STAGED }, 'precondition-uncheckable'],
])('%s is refused', (_, units, options, refusal) => {
  expect(continuation(units, options)).toBe(refusal);
});

test('a lane command asks for a refresh', () => {
  expect(continuation([row('fix-8', 'idea')], { dialect: LANE })).toEqual({
    argv: ['/unit-lane', '--fix', '8'],
    rendering: '/unit-lane --fix 8',
    preconditions: [
      {
        id: 'refresh-actionable',
        check: 'the resolved decision is a recovery action, not the nothing-to-do fallback',
        satisfied: true,
      },
    ],
    convergence: 'next.recommended',
  });
});

test('a receipt review is bound to progress.md', () => {
  expect(continuation([gated('f00')], { dialect: STAGED })).toMatchObject({
    preconditions: [
      { id: 'receipt-row-sensed', check: 'detail.pre_execution has a spec-stage row for the target unit' },
      { id: 'evidence-bindable', check: 'docs/features/1-a/progress.md is readable at emit time' },
    ],
    convergence: 'detail.pre_execution.spec.label',
    evidence: { artifact: 'docs/features/1-a/progress.md', digest: 'f00' },
  });
});
