import { expect, test } from '@jest/globals';
import { setImmediate as turn } from 'node:timers/promises';
import { backoffMs, covers, ForgeCache } from './forge-cache.js';

const SOURCE = { forge: 'gitea', url: 'http://127.0.0.1:1/api/v1', repo: 'acme/app' };
const QUERY = { pulls: [1, 2], branches: ['feat/01-a'], closedIssuesSince: '2026-03-01', mergedSince: '2026-02-01' };
const snapshot = (...pulls) => ({ ok: true, snapshot: { pulls, issues: [] } });
const failure = (cause, retryAfterMs) => ({ ok: false, code: `unavailable-forge-${cause}`, detail: '', retryAfterMs });

/** A cache whose reads and sleeps end when the test says so. */
function rig(...results) {
  const log = { queries: [], sleeps: [], wakes: 0 };
  const cache = new ForgeCache({
    intervalMs: 60_000,
    read: async (_, query) => (log.queries.push(query), results.shift()),
    wake: () => log.wakes++,
    sleep: (ms) => new Promise((end) => log.sleeps.push({ ms, end })),
  });
  const elapse = (ms) => (log.sleeps.findLast((sleep) => sleep.ms === ms).end(), turn());
  return { log, elapse, read: (change = {}, source = SOURCE) => cache.read(source, { ...QUERY, ...change }, {}) };
}

test.each([
  [{}, true],
  [{ pulls: [2], branches: [] }, true],
  [{ pulls: [3] }, false],
  [{ branches: ['feat/02-b'] }, false],
  [{ closedIssuesSince: null }, true],
  [{ closedIssuesSince: '2026-03-02' }, true],
  [{ closedIssuesSince: '2026-02-28' }, false],
  [{ mergedSince: '2026-02-02' }, true],
  [{ mergedSince: '2026-01-31' }, false],
  [{ mergedSince: null }, false],
  [{ mergedLimit: 5 }, true],
])('a query changed by %j is covered: %s', (change, expected) => {
  expect(covers(QUERY, { ...QUERY, ...change })).toBe(expected);
});

test('a snapshot with no closed issues, or with a limit, covers no query for more', () => {
  expect(covers({ ...QUERY, closedIssuesSince: null }, QUERY)).toBe(false);
  expect(covers({ ...QUERY, mergedLimit: 5 }, QUERY)).toBe(false);
});

test.each([
  [60, 1, failure('timeout'), 60],
  [60, 3, failure('timeout'), 240],
  [60, 2000, failure('timeout'), 900],
  [3600, 4, failure('timeout'), 3600],
  [1, 1, failure('rate-limit'), 60],
  [1, 1, failure('rate-limit', 7000), 7],
  [60, 9, failure('rate-limit', 3_000_000), 3000],
])('with an interval of %i s, failure %i (%j) waits %i s', (interval, failures, result, seconds) => {
  expect(backoffMs(interval * 1000, failures, result)).toBe(seconds * 1000);
});

test('when the interval is over, the old snapshot is served while one read brings the new one', async () => {
  const slow = { end: null };
  const { log, read, elapse } = rig(snapshot(1), new Promise((end) => (slow.end = end)), snapshot(2));
  await read();
  await read({ pulls: [] });
  expect(log).toMatchObject({ queries: [QUERY], wakes: 0 });

  await elapse(60_000);
  expect([await read(), await read()]).toEqual([snapshot(1), snapshot(1)]);
  expect(log).toMatchObject({ queries: [QUERY, QUERY], wakes: 1 });
  slow.end(snapshot(2));
  await turn();
  expect([log.wakes, await read()]).toEqual([2, snapshot(2)]);

  await elapse(60_000);
  await read();
  await turn();
  expect([log.queries.length, log.wakes]).toEqual([3, 3]);
});

test('a wider query is never served the old snapshot, and a second one waits for its turn', async () => {
  const { log, read, elapse } = rig(snapshot(1), snapshot(2), snapshot(3));
  await read();
  expect(await read({ pulls: [3] })).toEqual(snapshot(2));
  const third = read({ pulls: [4] });
  await turn();
  expect(log.queries).toHaveLength(2);
  await elapse(5000);
  expect(await third).toEqual(snapshot(3));
});

test('a failure holds for every query until its wait is over, and a success ends the back-off', async () => {
  const limited = failure('rate-limit', 90_000);
  const { log, read, elapse } = rig(limited, failure('timeout'), snapshot(1));
  await read();
  expect(await read({ pulls: [3] })).toEqual(limited);
  for (const wait of [90_000, 120_000]) {
    await elapse(wait);
    await read();
    await turn();
  }
  expect(await read()).toEqual(snapshot(1));
  expect(log.sleeps.map(({ ms }) => ms)).toEqual([90_000, 120_000, 60_000]);
});

test('another repository, and a file, are read at once', async () => {
  const { read } = rig(snapshot(1), snapshot(2), snapshot(3), snapshot(4));
  const file = { file: 'forge.json' };
  const results = [
    await read(),
    await read({}, { ...SOURCE, repo: 'acme/other' }),
    await read({}, file),
    await read({}, file),
  ];
  expect(results).toEqual([1, 2, 3, 4].map((pull) => snapshot(pull)));
});
