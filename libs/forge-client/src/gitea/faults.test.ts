import { describe, expect, it } from '@jest/globals';
import { faults, send, serve } from '../../test/loopback.js';
import { closing, numbers, range, read, snapshotOf } from '../../test/reading.js';

// What a healthy Gitea says is tested against a real one, in e2e/slow/gitea. These are the answers it will not give
// on demand.

const listen = closing(serve);
const issue = (number) => ({ id: number, number, state: 'open', title: '', body: '', comments: 0 });

const REPO = { has_pull_requests: true, full_name: 'acme/shop', default_branch: 'main' };

/** A repository with issues only. `onIssues` gets the response, the page and the count of such requests. */
async function giteaWith(onIssues) {
  let count = 0;
  const server = await listen(({ path }, response) => {
    const page = Number(new URL(path, server.origin).searchParams.get('page'));
    if (page) onIssues(response, page, ++count);
    else send(response, 200, { owner: { id: 1 }, has_issues: true, has_pull_requests: false });
  });
  return { ...server, target: { forge: 'gitea', url: `${server.origin}/api/v1`, repo: 'acme/shop' } };
}

function sendPage(response, all, page, headers = { 'x-total-count': all.length }) {
  send(response, 200, all.slice((page - 1) * 10, page * 10).map(issue), headers);
}

describe('faults', () => {
  it.each([
    ['401', faults.reply(401), 'auth', 1],
    ['404', faults.reply(404), 'not-found', 1],
    ['a long 429', faults.secondaryLimit(429, 3600), 'rate-limit', 1],
    ['503', faults.reply(503), 'no-network', 3],
    ['a reset', faults.reset, 'no-network', 3],
    ['a cut-off body', faults.cutOff, 'no-network', 3],
    ['a page of HTML', faults.reply(200, '<html>'), 'malformed-answer', 1],
    ['an object for a list', faults.reply(200, {}), 'malformed-answer', 1],
    [
      'an unknown state',
      faults.reply(200, [{ ...issue(1), state: 'parked' }], { 'x-total-count': 1 }),
      'malformed-answer',
      1,
    ],
  ])('%s', async (_name, fault, cause, tries) => {
    const gitea = await giteaWith(fault);
    expect((await read(gitea)).code).toBe(`unavailable-forge-${cause}`);
    expect(gitea.requests).toHaveLength(1 + tries);
  });

  it('ends when the time is up', async () => {
    expect((await read(await giteaWith(faults.silence), {}, { timeoutMs: 200 })).code).toBe(
      'unavailable-forge-timeout',
    );
  });

  it('asks again after a short 429 and a 502', async () => {
    const steps = [faults.secondaryLimit(429, 0), faults.reply(502), (response) => sendPage(response, [1], 1)];
    expect(numbers((await snapshotOf(await giteaWith((response) => steps.shift()(response)))).issues)).toEqual([1]);
  });

  it.each([
    ['another JSON service', { status: 'ok' }, 'malformed-answer'],
    ['a mirror', { mirror: true, has_pull_requests: false }, 'not-found'],
  ])('does not take %s for a repository with no pull requests', async (_name, answer, cause) => {
    const other = await listen((_request, response) => send(response, 200, answer));
    const result = await read({ target: { forge: 'gitea', url: other.origin, repo: 'acme/shop' } });
    expect(result.code).toBe(`unavailable-forge-${cause}`);
  });

  it('leaves CI unknown when the head commit is gone', async () => {
    const pull = { ...issue(1), head: { label: 'feat/a', sha: 'abc', repo_id: 1 }, base: { ref: 'main', repo_id: 1 } };
    const gitea = await listen(({ path }, response) => {
      if (/commits|branches/.test(path)) send(response, 404, {});
      else if (path.endsWith('/pulls/1')) send(response, 200, pull);
      else if (path.includes('state=open')) send(response, 200, [pull], { 'x-total-count': 1 });
      else send(response, 200, path.includes('/pulls') ? [] : REPO);
    });
    const { pulls } = await snapshotOf({ target: { forge: 'gitea', url: gitea.origin, repo: 'acme/shop' } });
    expect(pulls).toMatchObject([{ number: 1, ci: null }]);
  });

  it("sends GET only, and never GitHub's token", async () => {
    const gitea = await giteaWith((response) => sendPage(response, [], 1));
    await snapshotOf(gitea, {}, { env: { GH_TOKEN: 'a', GITHUB_TOKEN: 'b' } });
    expect(gitea.requests.map(({ method, headers }) => [method, headers.authorization])).toEqual([
      ['GET', undefined],
      ['GET', undefined],
    ]);
  });
});

describe('pages', () => {
  it.each([
    ['a total', undefined],
    ['no total', {}],
  ])('reads a server that gives 10 at a time and %s', async (_name, headers) => {
    const gitea = await giteaWith((response, page) => sendPage(response, range(1, 95), page, headers));
    expect(numbers((await snapshotOf(gitea)).issues)).toEqual(range(1, 95));
  });

  it.each([
    ['leaves the first page', range(2, 24)],
    ['moves to the first page', [25, ...range(1, 24)]],
  ])('starts again when an item %s', async (_name, later) => {
    const gitea = await giteaWith((response, page, count) =>
      sendPage(response, count === 1 ? range(1, 25) : later, page),
    );
    expect(numbers((await snapshotOf(gitea)).issues)).toEqual(later.toSorted((a, b) => a - b));
  });

  it('gives up on a server that ignores the page', async () => {
    const gitea = await giteaWith((response) => sendPage(response, range(1, 25), 1));
    expect((await read(gitea)).detail).toContain('kept changing');
  });
});

describe('closed pull requests', () => {
  const minutesAgo = (count) => new Date(Date.UTC(2026, 0, 1) - count * 60_000).toISOString();
  const closed = (number, label = `topic-${number}`) => ({
    ...issue(number),
    state: 'closed',
    merged: true,
    created_at: minutesAgo(number),
    updated_at: minutesAgo(number),
    head: { label, ref: label, sha: 'tip' },
    base: { ref: 'main' },
  });

  /** Reads those of `feat/a` from a server with these, the latest first. */
  async function readBranch(pulls) {
    const server = await listen(({ path }, response) => {
      const page = Number(new URL(path, server.origin).searchParams.get('page'));
      const listed = path.includes('state=closed') ? pulls : [];
      const first = pulls.findLast((pull) => pull?.head.label === 'feat/a');
      const refs = [{ ref: 'refs/pull/60/head', object: { sha: 'merged' } }];
      if (page) send(response, 200, listed.slice((page - 1) * 50, page * 50), { 'x-total-count': listed.length });
      else if (path.endsWith('/pulls/main/feat/a')) send(response, first ? 200 : 404, first ?? {});
      else send(response, 200, path.endsWith('/git/refs/pull') ? refs : REPO);
    });
    const target = { forge: 'gitea', url: server.origin, repo: 'acme/shop' };
    const snapshot = await snapshotOf({ target }, { branches: ['feat/a'], mergedSince: '2030-01-01' });
    return { pulls: snapshot.pulls, pages: server.requests.filter(({ path }) => path.includes('state=closed')).length };
  }

  it("are read past Forgejo's nulls, with the head that was merged in place of the branch's tip", async () => {
    const { pulls } = await readBranch([...range(1, 59).map(() => null), closed(60, 'feat/a')]);
    expect(pulls).toMatchObject([{ number: 60, headSha: 'merged' }]);
  });

  it.each([
    [[], 7],
    [[400, 600], 13],
  ])("are listed back to the branch's first one, of %j, in %i pages of 40", async (own, pages) => {
    const found = await readBranch(range(1, 2000).map((n) => closed(n, own.includes(n) ? 'feat/a' : undefined)));
    expect([numbers(found.pulls), found.pages]).toEqual([own, pages]);
  });
});
