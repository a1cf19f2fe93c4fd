import { expect, test } from '@jest/globals';
import { continuationOf } from './continuation.js';

const unit = (progressDigest) => ({
  facts: { receipt: { stage: 'spec', progressDigest }, documents: { dir: 'docs/features/1-a' } },
});

test.each([
  ['/workflow-status', 'idle', true, 'no-decision-available'],
  ['/unit-lane 1-a', 'idea', true, 'sensor-degraded'],
  ['/execute-phase 1 P2', 'in-flight', false, 'no-decision-available'],
  ['/review-spec 1-a', 'defined-feature', false, 'precondition-uncheckable'],
])('%s (%s, forge failed: %s) is refused as %s', (command, reason, forgeFailed, refusal) => {
  expect(continuationOf({ command, unit: unit(null) }, reason, forgeFailed)).toBe(refusal);
});

test('a lane command asks for a refresh', () => {
  expect(continuationOf({ command: '/unit-lane --fix 8', unit: null }, 'idea', false)).toEqual({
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
  expect(continuationOf({ command: '/review-spec 1-a', unit: unit('f00') }, 'defined-feature', false)).toMatchObject({
    preconditions: [
      { id: 'receipt-row-sensed', check: 'detail.pre_execution has a spec-stage row for the target unit' },
      { id: 'evidence-bindable', check: 'docs/features/1-a/progress.md is readable at emit time' },
    ],
    convergence: 'detail.pre_execution.spec.label',
    evidence: { artifact: 'docs/features/1-a/progress.md', digest: 'f00' },
  });
});
