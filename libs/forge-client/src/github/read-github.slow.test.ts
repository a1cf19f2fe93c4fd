import { describe, expect, it } from '@jest/globals';
import { costOf, startGitHub } from '../../test/github-double.js';
import { closing, numbers, range, snapshotOf } from '../../test/reading.js';
import { parseSnapshot } from '../index.js';

const start = closing(startGitHub);
const entries = (from, count, rest) => range(from, count).map((number) => ({ number, ...rest }));
const FUTURE = '2030-01-01';

describe('what is read', () => {
  it('gives every field, and the result replays from a file', async () => {
    const comments = [{ body: 'Ready ✓', trusted: true, author: 'ana', createdAt: '2026-02-03T04:05:06Z' }];
    const pull = {
      title: 'CSV',
      url: 'https://example.com/13',
      headRef: 'feat/07-csv',
      headSha: 'a'.repeat(40),
      author: 'robot[bot]',
      headRepo: 'ana/shop',
      closes: [51],
    };
    const open = {
      baseRef: 'feat/06-parser',
      mergeSha: null,
      draft: true,
      mergeable: false,
      mergeState: 'blocked',
      review: 'required',
    };
    const world = {
      pulls: [
        { ...pull, ...open, number: 13, state: 'open', fromFork: true, ci: 'green', mergedAt: null, comments },
        {
          ...pull,
          number: 14,
          state: 'merged',
          fromFork: false,
          ci: null,
          mergedAt: '2026-02-01T00:00:00Z',
          baseRef: 'main',
          mergeSha: 'c'.repeat(40),
          comments: [],
        },
      ],
      issues: [
        {
          number: 51,
          state: 'open',
          title: '123n',
          body: 'Text',
          labels: ['bug', 'urgent'],
          createdAt: '2026-01-05T00:00:00Z',
          comments,
        },
      ],
    };
    const snapshot = await snapshotOf(await start(world), { pulls: [13], branches: ['feat/07-csv'] });
    expect(snapshot).toEqual(world);
    expect(parseSnapshot(JSON.stringify(snapshot))).toEqual({ ok: true, snapshot });
  });

  it.each([
    [{ rollup: 'SUCCESS' }, 'green'],
    [{ rollup: 'FAILURE' }, 'red'],
    [{ rollup: 'ERROR' }, 'red'],
    [{ rollup: 'PENDING' }, 'pending'],
    [{ rollup: 'EXPECTED' }, 'pending'],
    [{}, 'none'],
    [{ rollup: 'SUCCESS', checkRuns: { SKIPPED: 3 } }, 'none'],
    [{ rollup: 'SUCCESS', checkRuns: { SKIPPED: 3, SUCCESS: 1 } }, 'green'],
    [{ rollup: 'SUCCESS', checkRuns: { SKIPPED: 3 }, statuses: { SUCCESS: 1 } }, 'green'],
    [{ rollup: 'SUCCESS', checkRuns: {}, statuses: { SUCCESS: 1 } }, 'green'],
    [{ rollup: 'EXPECTED', checkRuns: { SKIPPED: 3 } }, 'pending'],
    [{ rollup: 'FAILURE', checkRuns: { CANCELLED: 1, SUCCESS: 2 } }, null],
    [{ rollup: 'FAILURE', checkRuns: { ACTION_REQUIRED: 1 } }, null],
    [{ rollup: 'FAILURE', checkRuns: { CANCELLED: 1, IN_PROGRESS: 1 } }, 'pending'],
    [{ rollup: 'FAILURE', checkRuns: { CANCELLED: 1, SUCCESS: 1 }, mergeStatus: 'CLEAN' }, 'green'],
    [{ rollup: 'FAILURE', checkRuns: { CANCELLED: 1, TIMED_OUT: 1 } }, 'red'],
    [{ rollup: 'FAILURE', checkRuns: { CANCELLED: 1 }, statuses: { FAILURE: 1 } }, 'red'],
    [{ mergeStatus: 'UNSTABLE' }, null],
    [{ rollup: 'hidden' }, null],
    [{ rollup: 'A_NEW_STATE' }, null],
    [{ rollup: 'SUCCESS', lastCommit: 'b'.repeat(40) }, null],
  ])('reads CI from %j as %s', async (pull, ci) => {
    const github = await start({
      pulls: [
        { number: 1, state: 'open', ci: 'red' },
        { number: 2, state: 'open', ...pull },
      ],
    });
    expect((await snapshotOf(github)).pulls.map((found) => found.ci)).toEqual(['red', ci]);
  });

  const OLDER = 'b'.repeat(40);
  const [approval, request] = [{ state: 'APPROVED' }, { state: 'CHANGES_REQUESTED' }];
  it.each([
    [{}, null],
    [{ review: 'required', reviews: [approval] }, 'required'],
    [{ review: 'approved', reviews: [approval] }, 'approved'],
    [{ reviews: [approval] }, 'approved'],
    [{ reviews: [approval, request] }, 'changes-requested'],
    [{ reviews: [{ ...request, reader: true }] }, null],
    [{ review: 'changes-requested' }, 'changes-requested'],
    [{ review: 'changes-requested', reviews: [approval, { ...request, commit: OLDER }] }, 'changes-requested'],
    [{ review: 'changes-requested', reviews: [{ ...request, commit: OLDER }, request] }, 'changes-requested'],
    [{ reviews: [{ ...request, commit: null }] }, 'required'],
    [{ reviews: [{ ...request, commit: OLDER }], noCommits: true }, 'changes-requested'],
  ])('reads the review from %j as %s', async (pull, review) => {
    const github = await start({ pulls: [{ number: 1, state: 'open', ...pull }] });
    expect((await snapshotOf(github)).pulls[0].review).toBe(review);
  });

  it('leaves mergeable unknown until GitHub has tried the merge', async () => {
    const pulls = [true, false, null].map((mergeable, index) => ({ number: index + 1, state: 'open', mergeable }));
    expect((await snapshotOf(await start({ pulls }))).pulls).toMatchObject(pulls);
  });

  it('reads a merge whose commit the token may not see', async () => {
    const github = await start({ pulls: [{ number: 1, state: 'merged', mergeSha: OLDER, noCommits: true }] });
    expect((await snapshotOf(github, { pulls: [1] })).pulls).toMatchObject([{ state: 'merged', mergeSha: null }]);
  });

  it('passes over null nodes and null labels', async () => {
    const comments = [{ gone: true }, { body: 'Kept' }];
    const github = await start({
      pulls: [
        { number: 1, state: 'open', comments, reviews: [{ gone: true }] },
        { number: 2, state: 'open', gone: true },
      ],
      issues: [
        { number: 3, state: 'open', labels: null },
        { number: 4, state: 'open', labels: [null, 'Urgent'] },
        { number: 5, state: 'open', gone: true },
      ],
    });
    expect(await snapshotOf(github)).toMatchObject({
      pulls: [{ number: 1, comments: [{ body: 'Kept', author: null }] }],
      issues: [{ labels: [] }, { labels: ['Urgent'] }],
    });
  });

  it('looks up the numbers that dependencies name', async () => {
    const github = await start({
      issues: [
        { number: 1, state: 'closed' },
        { number: 2, state: 'open', labels: ['bug'] },
        { number: 3, state: 'closed' },
      ],
      pulls: [{ number: 4, state: 'closed' }],
    });
    expect(await snapshotOf(github, { issues: [99, 4, 2, 1, NaN] })).toMatchObject({
      issues: github.world.issues.slice(0, 2),
      pulls: github.world.pulls,
      askedIssues: [1, 2, 4, 99],
    });
  });

  it.each([
    [['Robot[BOT]'], ['robot[bot]']],
    [['robot'], ['robot']],
  ])('tells an app from a user of its name: %j trusts %j', async (trustAuthors, trusted) => {
    const comments = [{ author: 'robot' }, { author: 'robot[bot]' }];
    const github = await start({ pulls: [{ number: 1, state: 'open', comments }] });
    const { pulls } = await snapshotOf(github, {}, { trustAuthors });
    expect(pulls[0].comments.filter((c) => c.trusted).map((c) => c.author)).toEqual(trusted);
  });

  it('trusts owners, members and collaborators only', async () => {
    const associations = 'OWNER MEMBER COLLABORATOR CONTRIBUTOR FIRST_TIMER FIRST_TIME_CONTRIBUTOR MANNEQUIN NONE';
    const comments = associations.split(' ').map((association) => ({ body: association, association }));
    const { pulls } = await snapshotOf(await start({ pulls: [{ number: 1, state: 'open', comments }] }));
    expect(pulls[0].comments.filter((c) => c.trusted).map((c) => c.body)).toEqual(['OWNER', 'MEMBER', 'COLLABORATOR']);
  });

  it('finds old pull requests by number and by branch, and no others', async () => {
    const pulls = [
      { number: 1, state: 'merged' },
      { number: 2, state: 'closed', headRef: 'feat/a' },
      { number: 3, state: 'merged', headRef: 'feat/a' },
      { number: 4, state: 'closed' },
      { number: 5, state: 'merged' },
    ];
    const query = { pulls: [1], branches: ['feat/a', 'feat/none', ''], mergedSince: FUTURE };
    expect((await snapshotOf(await start({ pulls }), query)).pulls).toMatchObject(pulls.slice(0, 3));
  });

  it('leaves out a linked number that is an issue, is unused or cannot be a number', async () => {
    const github = await start({ pulls: [{ number: 1, state: 'closed' }], issues: [{ number: 2, state: 'closed' }] });
    expect(await snapshotOf(github, { pulls: [2, 1, 999, 0, 2 ** 40, NaN] })).toMatchObject({
      pulls: [{ number: 1 }],
      issues: [],
    });
  });

  it('selects merges by their own time, not by a later update', async () => {
    const pulls = [
      { number: 1, state: 'merged', mergedAt: '2026-01-31T23:59:59Z', updatedAt: '2026-03-01T00:00:00Z' },
      { number: 2, state: 'merged', mergedAt: '2026-02-01T00:00:00Z' },
      ...entries(3, 300, { state: 'merged' }),
    ];
    const github = await start({ pulls });
    expect(numbers((await snapshotOf(github, { mergedSince: '2026-02-01' })).pulls)).toEqual([2]);
    expect(github.requests).toHaveLength(1);
  });

  it('reads closed issues only when asked, by their creation', async () => {
    const issues = [
      { number: 1, state: 'closed', createdAt: '2026-01-31T00:00:00Z', updatedAt: '2026-03-01T00:00:00Z' },
      ...entries(2, 150, { state: 'closed', createdAt: '2026-02-01T00:00:00Z' }),
    ];
    const github = await start({ issues });
    expect((await snapshotOf(github)).issues).toEqual([]);
    expect(numbers((await snapshotOf(github, { closedIssuesSince: '2026-02-01T09:00:00+09:00' })).issues)).toEqual(
      range(2, 150),
    );
  });

  it('keeps the text of a branch name out of the query', async () => {
    const branches = ['feat/a") { id } #', '123n'];
    const github = await start({
      pulls: branches.map((headRef, index) => ({ number: index + 1, state: 'closed', headRef })),
    });
    expect((await snapshotOf(github, { branches })).pulls.map((pull) => pull.headRef)).toEqual(branches);
    expect(JSON.parse(github.requests[0].body).query).not.toMatch(/feat|123n|acme|shop/);
  });

  it('completes a pull request that is merged between two pages', async () => {
    const github = await start({ pulls: entries(1, 60, { state: 'open' }) });
    github.script(async (_response, proceed) => {
      await proceed();
      github.world.pulls[54].state = 'merged';
    });
    const { pulls } = await snapshotOf(github, { pulls: [55] });
    expect(numbers(pulls)).toEqual(range(1, 60));
    expect(pulls[54].state).toBe('merged');
  });
});

describe('requests', () => {
  it('needs one for 100 open issues, 50 open and 100 linked pull requests, and their branches', async () => {
    const comments = [{ body: 'A note' }];
    const github = await start({
      issues: entries(1, 100, { state: 'open', comments }),
      pulls: [...entries(101, 50, { state: 'open', comments }), ...entries(151, 100, { state: 'merged' })],
    });
    const branches = range(101, 100).map((number) => `topic-${number}`);
    const { pulls, issues } = await snapshotOf(github, {
      pulls: range(151, 100),
      branches,
      closedIssuesSince: '2026-01-01',
    });
    expect([pulls.length, issues.length, github.requests.length]).toEqual([150, 100, 1]);
  });

  it('turns the pages of 250 issues, 120 pull requests and their threads together', async () => {
    const comments = range(1, 130).map((n) => ({ body: n === 130 ? '<!-- marker -->' : `Note ${n}`, trusted: true }));
    const labels = range(100, 101).map((n) => `label-${n}`);
    const world = { issues: entries(1, 250, { state: 'open' }), pulls: entries(251, 120, { state: 'open' }) };
    for (const entry of [...world.pulls.slice(0, 60), world.issues[0]]) entry.comments = comments;
    world.issues[150].labels = labels;
    const github = await start(world);
    const { pulls, issues } = await snapshotOf(github, { pulls: range(251, 120) });
    expect([numbers(issues), numbers(pulls)]).toEqual([range(1, 250), range(251, 120)]);
    for (const entry of [pulls[0], pulls[59], issues[0]]) expect(entry.comments).toMatchObject(comments);
    expect(issues[150].labels).toEqual(labels);
    expect(github.requests).toHaveLength(3);
  });

  it.each([
    [100, 1, 7],
    [101, 2, 8],
    [500, 3, 15],
    [700, 4, 19],
  ])('reads %i open issues and 50 pull requests in %i requests, for %i points', async (count, requests, points) => {
    const issues = entries(1, count, { state: 'open', labels: ['bug'], comments: [{ body: 'A note' }] });
    const github = await start({ issues, pulls: entries(2001, 50, { state: 'open' }) });
    const branches = range(2001, 40).map((number) => `topic-${number}`);
    const query = { pulls: range(2001, 50), branches, issues: range(1, 20), closedIssuesSince: '2026-01-01' };
    expect((await snapshotOf(github, query)).issues).toMatchObject(issues);
    const spent = github.requests.reduce((sum, request) => sum + costOf(request).points, 0);
    expect([github.requests.length, spent]).toEqual([requests, points]);
  });

  it('misses no issue when others open, close and vanish between two pages', async () => {
    const github = await start({ issues: entries(1, 501, { state: 'open' }) });
    github.script(async (_response, proceed) => {
      await proceed();
      const { issues } = github.world;
      issues[0].state = issues[480].state = 'closed';
      issues[490].gone = true;
      issues.push({ number: 502, state: 'open' });
    });
    const { issues } = await snapshotOf(github);
    expect(numbers(issues)).toEqual(range(1, 501).filter((number) => number !== 491));
    expect(issues[480].state).toBe('closed');
  });

  it('reads 900 linked pull requests in pages', async () => {
    const github = await start({ pulls: entries(1, 900, { state: 'closed' }) });
    expect(numbers((await snapshotOf(github, { pulls: range(1, 900) })).pulls)).toEqual(range(1, 900));
    expect(github.requests).toHaveLength(4);
  });

  it('reads every merge, or only the latest under a limit', async () => {
    const github = await start({ pulls: entries(1, 250, { state: 'merged' }) });
    expect(numbers((await snapshotOf(github, { mergedLimit: 100, pulls: [7] })).pulls)).toEqual([
      7,
      ...range(151, 100),
    ]);
    expect(github.requests).toHaveLength(1);
    expect((await snapshotOf(github)).pulls).toHaveLength(250);
    expect(github.requests).toHaveLength(1 + 3);
  });
});
