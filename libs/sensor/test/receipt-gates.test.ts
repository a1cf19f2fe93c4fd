import { describe, expect, test } from '@jest/globals';
import { tasksOf, writeReceipt } from '@workflow-status/fixtures';
import { ask, BRANCH, buildPhase, DIR, ID, planned, reviewed, STAGED, TASKS, underway } from './scenes.js';

describe('receipts', () => {
  test('a current one lets the unit start', async () => {
    const { blockers, detail } = await ask(reviewed(), STAGED);
    expect([blockers, detail.startable_now]).toEqual([[], [ID]]);
    expect(detail.pre_execution).toMatchObject([
      {
        stage: 'plan',
        label: 'current',
        verdict: 'PLAN-REVIEW-PASS',
        observedDigest: detail.pre_execution[0].boundDigest,
        reason: null,
      },
    ]);
  });

  test('a stale one gates it, names the file, and gives a continuation', async () => {
    expect(
      await ask(
        reviewed()
          .commit({ [TASKS]: tasksOf('.') })
          .push(),
        STAGED,
      ),
    ).toMatchObject({
      blockers: [
        { kind: 'gate', id: ID, scope: 'unit', detail: expect.stringMatching(/^plan receipt is stale.*TASKS.md/) },
      ],
      next: {
        recommended: '/review-plan 04',
        continuation: {
          argv: ['/review-plan', '04'],
          convergence: 'detail.pre_execution.plan.label',
          evidence: { artifact: `${DIR}/progress.md` },
        },
      },
      detail: { startable_now: [] },
    });
  });

  test('a legacy unit is told to build its ledgers, and has nothing to bind a continuation to', async () => {
    expect(await ask(planned(), STAGED)).toMatchObject({
      blockers: [{ detail: expect.stringContaining('predates the review gate') }],
      detail: { continuation_refusal: 'precondition-uncheckable', pre_execution: [{ label: 'legacy' }] },
    });
  });

  test('a fresh fail goes back to the author, and is counted', async () => {
    const repo = writeReceipt(reviewed().branch(BRANCH), DIR, 'plan', 'plan-review-fail').commit().push();
    expect(await ask(repo, STAGED)).toMatchObject({
      next: { recommended: `/plan-feature ${ID}` },
      detail: { review_loop_cycles: { spec: 0, plan: 1 } },
    });
  });

  test('ticks leave running work ungated, and any other edit does not', async () => {
    const repo = buildPhase(reviewed().branch(BRANCH), 1).push();
    expect(await ask(repo, STAGED)).toMatchObject({
      blockers: [],
      next: { recommended: '/execute-phase 04 P2' },
      detail: { pre_execution: [{ label: 'stale' }] },
    });
    expect(
      (
        await ask(
          repo
            .commit({ [TASKS]: tasksOf('xx', '..') })
            .push()
            .checkout('main'),
          STAGED,
        )
      ).next.recommended,
    ).toBe('/review-plan 04');
  });
});

test('a review kit appears in the envelope, and its failing gate is a blocker', async () => {
  expect((await ask(underway())).detail).not.toHaveProperty('review_kit');
  const repo = underway({
    'docs/ai/orchestration.json': '{"plan-execution":{"review":"reviewed"}}',
    'docs/plans/search.md': '# Plan\n',
  });
  expect(await ask(repo)).toMatchObject({ blockers: [], detail: { review_kit: { decision: 'pass' } } });
  expect(await ask(repo.write({ 'src/app.ts': 'edit' }))).toMatchObject({
    blockers: [{ kind: 'gate', id: ID, scope: 'unit' }],
    detail: { review_kit: { decision: 'fail' } },
  });
});
