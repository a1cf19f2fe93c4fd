import { expect, it } from '@jest/globals';
import { costOf, startGitHub } from '../../test/github-double.js';
import { closing, numbers, range, snapshotOf } from '../../test/reading.js';
import { parseSnapshot } from '../index.js';

const start = closing(startGitHub);
const QUERY = { openIssues: false, planLabel: 'ready-for-agent' };
const other = (number, more = {}) => ({ number, state: 'open', ...more });
const unit = (number, more = {}) => other(number, { labels: ['Ready-For-Agent'], ...more });
const HIDDEN = { repo: null, number: null, state: null };

it('reads the labelled issues with their links, and the result replays from a file', async () => {
  const issues = [
    unit(1, { state: 'closed', stateReason: 'not-planned' }),
    unit(2, { blockedBy: [1, 4], parent: 3, assignees: ['ana', 'robot[bot]'], milestone: 'v2' }),
    unit(3),
    other(4, { labels: ['bug'] }),
    other(5, { parent: 3 }),
  ];
  const snapshot = await snapshotOf(await start({ issues }), QUERY);
  expect(snapshot.issues).toMatchObject(issues.slice(0, 4));
  expect(snapshot.issues[2]).toMatchObject({ blockedBy: [], parent: null, openChildren: 2, milestone: null });
  expect(snapshot).not.toHaveProperty('unsupportedLinks');
  expect(parseSnapshot(JSON.stringify(snapshot))).toEqual({ ok: true, snapshot });
});

it('keeps a blocker that is in another repository or hidden', async () => {
  const outside = { repo: 'acme/api', number: 2, state: 'open' };
  const issues = [unit(1, { blockedBy: [outside, null], parent: outside }), unit(2, { blockedBy: ['omitted', 1] })];
  expect((await snapshotOf(await start({ issues }), QUERY)).issues).toMatchObject([
    { blockedBy: [outside, HIDDEN], parent: null },
    { blockedBy: [1, HIDDEN] },
  ]);
});

it('looks up what the open ones mention, and what their ancestors wait for', async () => {
  const issues = [
    unit(1, { body: '## Parent\r\n\r\n- #2\r\n\r\nBlocked by #20, #99 and #6. Not #0 or acme/api#7.' }),
    other(2, { parent: 3 }),
    other(3, { blockedBy: [4], parent: 2 }),
    other(4, { state: 'closed' }),
    unit(5, { state: 'closed', body: 'Depends on #7' }),
    other(6, { body: 'Like #7' }),
    other(7),
  ];
  const snapshot = await snapshotOf(await start({ issues, pulls: [{ number: 20, state: 'closed' }] }), QUERY);
  expect([numbers(snapshot.issues), numbers(snapshot.pulls)]).toEqual([range(1, 6), [20]]);
  expect(snapshot.askedIssues).toEqual([2, 3, 4, 6, 20, 99]);
});

it('says when an issue was reopened', async () => {
  const issues = [unit(1, { reopenedAt: '2026-03-02T08:00:00Z' }), unit(2)];
  const snapshot = await snapshotOf(await start({ issues }), QUERY);
  expect(snapshot.issues.map(({ reopenedAt }) => reopenedAt)).toEqual(['2026-03-02T08:00:00Z', undefined]);
});

it('keeps the comments when all open issues are read too', async () => {
  const issues = [unit(1, { comments: [{ body: 'A note' }], blockedBy: [2] }), other(2)];
  expect((await snapshotOf(await start({ issues }), { ...QUERY, openIssues: true })).issues).toMatchObject(issues);
});

it.each([
  [['blockedBy', 'issueDependenciesSummary', 'assignedActors'], ['blockedBy']],
  [
    ['blockedBy', 'issueDependenciesSummary', 'assignedActors', 'parent', 'subIssuesSummary'],
    ['blockedBy', 'parent'],
  ],
])('says what a server without %j could not give', async (lacks, unsupportedLinks) => {
  const issues = [unit(1, { assignees: ['ana'], body: 'Blocked by #2' }), other(2, { state: 'closed' })];
  const snapshot = await snapshotOf(await start({ issues, lacks }), QUERY);
  expect(snapshot).toMatchObject({ issues, unsupportedLinks });
  for (const link of unsupportedLinks) expect(snapshot.issues[0]).not.toHaveProperty(link);
});

it('reads 500 labelled issues, their 10 parents, 100 other blockers and 50 pull requests in 5 requests, for 22 points', async () => {
  const labelled = range(1, 500).map((n) => unit(n, { blockedBy: [501 - n, 501 + (n % 100)], parent: 601 + (n % 10) }));
  const issues = [...labelled, ...range(501, 110).map((n) => other(n))];
  const github = await start({ issues, pulls: range(1001, 50).map((n) => other(n)) });
  expect((await snapshotOf(github, QUERY)).issues).toMatchObject(issues);
  const points = github.requests.reduce((sum, request) => sum + costOf(request).points, 0);
  expect([github.requests.length, points]).toEqual([5, 22]);
});
