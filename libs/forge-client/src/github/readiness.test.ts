import { describe, expect, it } from '@jest/globals';
import { startGitHub } from '../../test/github-double.js';
import { closing, range, read, snapshotOf } from '../../test/reading.js';

const start = closing(startGitHub);
const [HEAD, OLDER, OLDEST] = ['a', 'b', 'c'].map((digit) => digit.repeat(40));

async function readPull(keys, world = {}, options = {}) {
  const github = await start({
    ...world,
    pulls: [{ number: 1, state: 'open', headSha: HEAD, mergeable: true, ...keys }],
  });
  return (await snapshotOf(github, { openIssues: false }, options)).pulls[0];
}

describe('the merge state', () => {
  it.each([
    [{ mergeStatus: 'CLEAN' }, 'clean'],
    [{ mergeStatus: 'HAS_HOOKS' }, 'clean'],
    [{ mergeStatus: 'UNSTABLE', ci: 'red' }, 'clean'],
    [{ mergeStatus: 'CLEAN', draft: true }, 'blocked'],
    [{ mergeStatus: 'CLEAN', mergeable: null }, 'unknown'],
    [{ mergeStatus: 'UNKNOWN' }, 'unknown'],
    [{ mergeStatus: 'DIRTY', mergeable: false }, 'blocked'],
    [{ mergeStatus: 'BEHIND' }, 'behind'],
    [{ mergeStatus: 'BLOCKED' }, 'blocked'],
    [{ mergeStatus: 'BLOCKED', ci: 'green' }, 'blocked'],
    [{ mergeStatus: 'BLOCKED', ci: 'pending' }, 'unknown'],
    [{ mergeStatus: 'BLOCKED', inQueue: true }, 'queued'],
    [{ mergeStatus: 'CLEAN', autoMerge: true }, 'queued'],
    [{ mergeStatus: 'BLOCKED', autoMerge: true, ci: 'pending' }, 'queued'],
    [{ mergeStatus: 'BLOCKED', autoMerge: true, ci: 'green', review: 'required' }, 'blocked'],
    [{ mergeStatus: 'BEHIND', autoMerge: true }, 'behind'],
  ])('of %j is %s', async (keys, mergeState) => {
    expect((await readPull(keys)).mergeState).toBe(mergeState);
  });

  it('names a run that awaits approval as the reason', async () => {
    const keys = { mergeStatus: 'BLOCKED', rollup: 'FAILURE', checkRuns: { ACTION_REQUIRED: 1 } };
    expect(await readPull(keys)).toMatchObject({ ci: null, mergeState: 'blocked', blockReason: 'stopped-checks' });
  });

  it.each([
    [['isInMergeQueue'], 'clean'],
    [['isInMergeQueue', 'mergeStateStatus'], 'unknown'],
  ])('on a server without %j is %s', async (lacks, mergeState) => {
    expect((await readPull({}, { lacks })).mergeState).toBe(mergeState);
  });

  it('is not read from a server that lacks a field that is needed', async () => {
    expect((await read(await start({ lacks: ['statusCheckRollup'] }))).detail).toContain('old Enterprise server');
  });
});

describe('failed checks', () => {
  const checks = [
    { name: 'unit', url: 'https://example.com/1', conclusion: 'FAILURE' },
    { name: 'replaced', conclusion: 'CANCELLED' },
    ...range(1, 100).map((n) => ({ name: `passed-${n}`, conclusion: 'SUCCESS' })),
    { name: 'deploy', state: 'ERROR' },
  ];

  it('are named with their links, from every page', async () => {
    expect((await readPull({ ci: 'red', checks })).failedChecks).toEqual([
      { name: 'unit', url: 'https://example.com/1' },
      { name: 'deploy', url: null },
    ]);
  });

  it('leave CI red when the token may not list them', async () => {
    expect(await readPull({ ci: 'red', checks, hiddenChecks: true })).toMatchObject({ ci: 'red', failedChecks: [] });
  });
});

describe('a request for changes', () => {
  const request = (commit, day) => ({
    state: 'CHANGES_REQUESTED',
    commit,
    url: `https://example.com/${day}`,
    createdAt: `2026-01-0${day}T00:00:00Z`,
  });

  it.each([
    ['the latest', [request(OLDEST, 1), request(OLDER, 2)], OLDER, 2],
    ['the one about the head', [request(HEAD, 1), request(OLDER, 2)], HEAD, 1],
  ])('is %s of several', async (_name, reviews, reviewSha, day) => {
    const reviewUrl = `https://example.com/${day}`;
    expect(await readPull({ reviews })).toMatchObject({ review: 'changes-requested', reviewSha, reviewUrl });
  });

  const thread = { trusted: true, commit: OLDER };
  it('is also an unresolved thread', async () => {
    expect(await readPull({ threads: [thread] })).toMatchObject({
      review: 'changes-requested',
      reviewSha: OLDER,
      reviewUrl: 'https://example.com/thread',
    });
  });

  it.each([
    [{ threads: [{ ...thread, isResolved: true }] }, null],
    [{ threads: [{ ...thread, state: 'PENDING' }] }, null],
    [{ threads: [{ author: 'stranger' }, { ...thread, isResolved: true }] }, null],
    [{ threads: [{ author: 'robot[bot]' }] }, 'changes-requested'],
    [{ threads: [thread], noCommits: true }, 'changes-requested'],
    [{ threads: [thread], review: 'approved' }, 'approved'],
    [{ threads: [thread], review: 'approved', mergeStatus: 'BLOCKED' }, 'changes-requested'],
  ])('in %j gives the review %s', async (keys, review) => {
    expect((await readPull(keys, {}, { trustAuthors: ['robot[bot]'] })).review).toBe(review);
  });
});

describe('issues', () => {
  it('that a pull request closes are those of its own repository', async () => {
    expect((await readPull({ closes: [9, { repo: 'acme/api', number: 5 }, 4] })).closes).toEqual([4, 9]);
  });

  it('need no permission when none are asked for', async () => {
    expect(await readPull({ closes: [4] }, { noIssues: true })).not.toHaveProperty('closes');
    expect((await read(await start({ noIssues: true }))).code).toBe('unavailable-forge-auth');
  });

  it('are only looked up when the open ones are not wanted, and say why they were closed', async () => {
    const closed = ['completed', 'not-planned', 'duplicate', null].map((stateReason, index) => ({
      number: index + 3,
      state: 'closed',
      stateReason,
    }));
    const issues = [{ number: 1, state: 'open' }, { number: 2, state: 'open', labels: ['bug'] }, ...closed];
    const snapshot = await snapshotOf(await start({ issues }), { openIssues: false, issues: range(2, 5) });
    expect(snapshot.issues).toMatchObject(issues.slice(1));
  });
});
