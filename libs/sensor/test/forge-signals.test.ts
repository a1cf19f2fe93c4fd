import { describe, expect, test } from '@jest/globals';
import { doneWith, FIX_INDEX, project, ROADMAP, roadmapOf, table } from '@workflow-status/fixtures';
import { ask, BRANCH, built, entryOf, ID, marker, notesOf, openPull, STAGED, underway, withRows } from './scenes.js';

const open = (number, extra = {}) => ({ number, state: 'open', ...extra });

describe('merge state', () => {
  test.each([
    ['merged', 'forge', ['2-b'], []],
    ['open', null, [], []],
    ['closed', null, [], [{ kind: 'substrate', id: '1-a', detail: expect.stringContaining('closed without a merge') }]],
    [null, 'row', ['2-b'], []],
  ])('a done row on main whose PR is %s', async (state, merged, startable, blockers) => {
    const envelope = await ask(withRows(['1-a', doneWith(9)], ['2-b', 'defined', '1']), {
      snapshot: { pulls: state ? [{ number: 9, state }] : [] },
    });
    expect(envelope).toMatchObject({ blockers, detail: { startable_now: startable, features: [{ merged }, {}] } });
  });

  test('a row that is not done although its PR merged is stale, unless another PR is open', async () => {
    const repo = underway();
    const merged = { number: 8, state: 'merged', headRef: BRANCH };
    expect(await ask(repo, { snapshot: { pulls: [merged] } })).toMatchObject({
      blockers: [{ kind: 'substrate', id: ID }],
      next: { reason: 'idle' },
    });
    expect(await ask(repo, { snapshot: { pulls: [merged, openPull(repo)] } })).toMatchObject({
      blockers: [],
      pr: { number: 9, state: 'open' },
    });
  });

  test('a pull request from a fork is never matched by its branch name', async () => {
    const envelope = await ask(built(), {
      snapshot: {
        pulls: [
          { number: 8, state: 'merged', headRef: BRANCH, fromFork: true },
          open(9, { headRef: BRANCH, fromFork: true }),
        ],
      },
    });
    expect(envelope).toMatchObject({
      pr: { state: 'none' },
      next: { recommended: '/execute-phase 04' },
      detail: { open_prs: [{ number: 9, unit: null, ci: null }] },
    });
  });
});

describe('markers', () => {
  const other = 'a'.repeat(40);
  const pass = (sha) => marker(`review-change:pass sha=${sha} contract=v1`);
  const ready = (sha, trusted) => marker(`audit-pr:merge-ready sha=${sha}`, trusted);

  test.each([
    ['none', () => [], '/review-change', false],
    ['a pass for the head', (head) => [pass(head)], '/audit-pr 9', false],
    ['a pass for another commit', () => [pass(other)], '/review-change', false],
    [
      'a pass, then a fail',
      (head) => [pass(head), marker(`review-change:fail sha=${head} contract=v1 cycle=2 findings=1`)],
      '/review-change',
      false,
    ],
    ['merge-ready', (head) => [pass(head), ready(head)], '/workflow-status', true],
    ['merge-ready with no review', (head) => [ready(head)], '/review-change', false, false],
    ['merge-ready from an outsider', (head) => [pass(head), ready(head, false)], '/audit-pr 9', false],
    ['merge-ready for another commit', (head) => [pass(head), ready(other)], '/audit-pr 9', false],
  ])('%s', async (_, comments, recommended, mergeReady, auditPending = !mergeReady) => {
    const repo = built(doneWith(9));
    expect(
      await ask(repo, { snapshot: { pulls: [openPull(repo, { ci: 'green', comments: comments(repo.head) })] } }),
    ).toMatchObject({
      pr: { number: 9, state: 'open', head_sha: repo.head, ci: 'green', merge_ready: mergeReady },
      gates: { audit_pending: auditPending },
      next: { recommended },
      detail: { open_prs: [{ number: 9, unit: ID, merge_ready: mergeReady }] },
    });
  });

  test('an audit that blocked the head needs a person, and idle says what is waited for', async () => {
    const repo = built(doneWith(9));
    const withAudit = (last) =>
      ask(repo, { snapshot: { pulls: [openPull(repo, { comments: [pass(repo.head), ready(repo.head), last] })] } });
    const blocked = await withAudit(marker(`audit-pr:blocked sha=${repo.head} blockers=2 route=fold`));
    expect(blocked).toMatchObject({
      blockers: [{ kind: 'input', id: ID }],
      next: { reason: 'idle' },
      pr: { merge_ready: false },
    });
    const waiting = await withAudit(ready(other, false));
    expect(waiting.summary).toContain('04-search waits for PR #9 to be merged');
    expect(notesOf(waiting)).toContain('ignored 1 marker on PR #9');
  });

  test('a pass does not cover a commit that has not been pushed', async () => {
    const repo = built(doneWith(9));
    const snapshot = { pulls: [openPull(repo, { comments: [pass(repo.head)] })] };
    expect(entryOf(await ask(repo.commit({ 'src/late.ts': '' }), { snapshot })).review_pending).toBe(true);
  });
});

describe('issues', () => {
  const triaged = { comments: [{ body: '**VERDICT:** fix-now' }] };

  test.each([
    [{}, ['/triage-issue 60', '/unit-lane --fix 61', '/triage-issue 50', '/unit-lane 1-a', '/triage-issue 40']],
    [STAGED, ['/triage-issue 60', '/plan-fix 61', '/triage-issue 50', '/design-feature 1-a', '/triage-issue 40']],
  ])(
    'rank urgent, then fix-next, then ideas, then the untriaged (%j)',
    async (options, [recommended, ...alternatives]) => {
      const issues = [
        open(40, { title: 'URGENT' }),
        open(50, { labels: ['fix-next'] }),
        open(60, { labels: ['fix-next', 'urgent'] }),
        open(61, { labels: ['urgent'], ...triaged }),
        open(62, { labels: ['urgent', 'wontfix'] }),
      ];
      const envelope = await ask(withRows(['1-a', 'idea']), { ...options, snapshot: { issues } });
      expect(envelope.next).toMatchObject({ recommended, alternatives, reason: 'urgent-issue', candidate_count: 3 });
      expect(envelope.detail.untriaged_issues).toEqual({ count: 3, oldest_open: [40, 50, 60] });
    },
  );

  test('the fix of an urgent issue starts first, then planned units, then defined ones', async () => {
    const repo = project({
      [ROADMAP]: roadmapOf(['1-a', 'defined'], ['2-b', 'planned']),
      [FIX_INDEX]: table(['Issue', 'Topic', 'Status'], [['#8', 'typo', 'defined']]),
    });
    const { next } = await ask(repo, {
      snapshot: { issues: [open(8, { labels: ['urgent'], ...triaged }), open(9, { labels: ['urgent'] })] },
    });
    expect(next).toMatchObject({
      recommended: '/unit-lane --fix 8',
      alternatives: ['/triage-issue 9', '/unit-lane 2-b', '/unit-lane 1-a'],
      candidate_count: 3,
    });
  });
});

describe('the product audit', () => {
  const merges = (...days) => ({
    pulls: days.map((day, n) => ({
      number: n + 1,
      state: 'merged',
      headRef: `fix/${n + 90}-x`,
      mergedAt: `${day}T23:00:00Z`,
    })),
  });
  const three = merges('2026-03-01', '2026-03-02', '2026-03-03');

  test.each([
    [{}, three, true],
    [{}, merges('2026-03-01', '2026-03-02'), false],
    [{ 'docs/features/SHIP_REPORT_2026-02-28.md': '' }, three, true],
    [{ 'docs/features/SHIP_REPORT_2026-02-28.md': '', 'docs/audits/2-2026-03-01.md': '' }, three, false],
    [{ 'docs/SHIP_REPORT.md': '**Run date:** 2026-01-05\n' }, three, true],
    [{ 'docs/SHIP_REPORT.md': 'No date, so its commit decides.\n' }, three, false],
    [{ [ROADMAP]: roadmapOf(['1-a', 'soon'], ['2-b', 'later']) }, {}, true],
    [{ [ROADMAP]: roadmapOf(['1-a', 'soon'], ['2-b', 'defined', '77']) }, {}, false],
  ])('case %#', async (files, snapshot, due) => {
    const { recommendations } = await ask(project({ [ROADMAP]: roadmapOf(), ...files }), { snapshot });
    expect(recommendations).toEqual({ product_audit: due, reason: due ? expect.any(String) : null });
  });

  test('always has a place among at most ten alternatives', async () => {
    const { next } = await ask(withRows(...Array.from({ length: 15 }, (_, n) => [`${n + 1}-u`, 'defined'])), {
      snapshot: three,
    });
    expect(next.alternatives).toEqual([
      ...Array.from({ length: 9 }, (_, n) => `/unit-lane ${n + 2}-u`),
      '/product-audit',
    ]);
  });
});
