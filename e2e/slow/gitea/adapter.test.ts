import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { Repo } from '@workflow-status/fixtures';
import { parseSnapshot } from '@workflow-status/forge-client';
import { numbers, range, read, snapshotOf } from '../../../libs/forge-client/test/reading.js';
import { eventually, startGitea } from './gitea-server.js';
import { createRepo } from './hosted-repo.js';

const FUTURE = '2999-01-01';
let gitea, owner, outsider;

beforeAll(async () => {
  gitea = await startGitea();
  [owner, outsider] = [await gitea.addUser('owner'), await gitea.addUser('outsider')];
});
afterAll(() => gitea?.stop());

describe('pull requests', () => {
  it('reads every field, in UTC, and the result replays from a file', async () => {
    const repo = await createRepo(gitea, owner, 'fields');
    const { head, html_url } = await repo.openPull('feat/07-csv#1', 'Export ✓');
    const { created_at } = await repo.api('POST /issues/1/comments', { body: 'Ready' });
    await eventually(async () => expect((await repo.api('GET /pulls/1')).mergeable).toBe(true));
    const snapshot = await snapshotOf(repo);
    expect(created_at).toMatch(/\+09:00$/);
    expect(snapshot.pulls).toEqual([
      {
        number: 1,
        state: 'open',
        title: 'Export ✓',
        url: html_url,
        headRef: 'feat/07-csv#1',
        headSha: head.sha,
        fromFork: false,
        ci: 'none',
        mergedAt: null,
        baseRef: 'main',
        mergeSha: null,
        draft: false,
        mergeable: true,
        mergeState: 'clean',
        review: null,
        author: 'owner',
        headRepo: 'owner/fields',
        closes: [],
        comments: [
          {
            body: 'Ready',
            trusted: true,
            author: 'owner',
            createdAt: new Date(created_at).toISOString().replace('.000', ''),
          },
        ],
      },
    ]);
    expect(parseSnapshot(JSON.stringify(snapshot))).toEqual({ ok: true, snapshot });
  });

  it('finds closed and merged ones by branch, even a deleted one, by number and by day', async () => {
    const repo = await createRepo(gitea, owner, 'states');
    await repo.openPull('feat/a');
    await repo.api('PATCH /pulls/1', { state: 'closed' });
    await repo.api('POST /pulls', { head: 'feat/a', base: 'main', title: 'Again' });
    await repo.merge(2);
    await repo.api('POST /issues', { title: 'No pull request' });
    const pulls = async (query) => (await snapshotOf(repo, { mergedSince: FUTURE, ...query })).pulls;

    const found = await pulls({ branches: ['feat/a'] });
    expect(found).toMatchObject([
      { number: 1, state: 'closed', headRef: 'feat/a', mergedAt: null },
      { number: 2, state: 'merged', headRef: 'feat/a', mergedAt: expect.stringMatching(/Z$/) },
    ]);
    expect(await pulls({})).toEqual([]);
    expect(numbers(await pulls({ pulls: [1, 3, 99] }))).toEqual([1]);
    expect(numbers(await pulls({ mergedSince: found[1].mergedAt.slice(0, 10) }))).toEqual([2]);
    expect(numbers(await pulls({ mergedSince: null }))).toEqual([2]);
    expect(await pulls({ mergedSince: null, mergedLimit: 0 })).toEqual([]);
  });

  it('gives the base, the merge commit and the head as they were at the merge', async () => {
    const repo = await createRepo(gitea, owner, 'stacked');
    await repo.api('POST /branches', { new_branch_name: 'feat/base' });
    const { commit } = await repo.api('POST /contents/a.txt', { content: btoa('a'), new_branch: 'feat/a' });
    await repo.api('POST /pulls', { head: 'feat/a', base: 'feat/base', title: 'Stacked' });
    await eventually(() => repo.api('POST /pulls/1/merge', { Do: 'squash' }));
    await repo.api('POST /contents/late.txt', { content: btoa('late'), branch: 'feat/a' });
    const mergeSha = (await repo.api('GET /branches/feat/base')).commit.id;
    for (const query of [{ pulls: [1] }, { issues: [1] }]) {
      expect((await snapshotOf(repo, { mergedSince: FUTURE, ...query })).pulls).toMatchObject([
        { state: 'merged', baseRef: 'feat/base', headSha: commit.sha, mergeSha },
      ]);
    }
  });

  it('names the issues that Gitea closes with the merge', async () => {
    const repo = await createRepo(gitea, owner, 'closing');
    for (const n of range(1, 5)) await repo.api('POST /issues', { title: `Issue ${n}` });
    await repo.api('POST /contents/a.txt', { content: btoa('a'), new_branch: 'feat/a' });
    const body = `Like #2. Resolves: owner/closing#3, not \`closes #4\`.\n\nCloses ${gitea.origin}/owner/closing/issues/5`;
    await repo.api('POST /pulls', { head: 'feat/a', base: 'main', title: 'Export (fixes #1)', body });
    expect((await snapshotOf(repo)).pulls[0].closes).toEqual([1, 3]);
    await repo.merge(6);
    await eventually(async () => expect(numbers((await snapshotOf(repo)).issues)).toEqual([2, 4, 5]));
  });

  it('marks one from a fork, also once the fork is gone', async () => {
    const repo = await createRepo(gitea, owner, 'forked');
    await outsider.api('POST /repos/owner/forked/forks', {});
    await outsider.api('POST /repos/outsider/forked/contents/a.txt', { content: btoa('a'), new_branch: 'feat/a' });
    await outsider.api('POST /repos/owner/forked/pulls', { head: 'outsider:feat/a', base: 'main', title: 'Mine' });
    expect((await snapshotOf(repo)).pulls).toMatchObject([
      { headRef: 'feat/a', fromFork: true, headRepo: 'outsider/forked', author: 'outsider' },
    ]);
    await outsider.api('DELETE /repos/outsider/forked');
    expect((await snapshotOf(repo, { pulls: [1] })).pulls).toMatchObject([{ fromFork: true }]);
  });

  it('follows the latest status of each check on the head', async () => {
    const repo = await createRepo(gitea, owner, 'statuses');
    const { head } = await repo.openPull('feat/a');
    const ci = async () => (await snapshotOf(repo)).pulls[0].ci;
    const report = (context, state) => repo.api(`POST /statuses/${head.sha}`, { context, state });
    const steps = [
      ['build', 'skipped', 'none'],
      ['build', 'pending', 'pending'],
      ['lint', 'failure', 'red'],
      ['lint', 'error', 'red'],
      ['lint', 'success', 'pending'],
      ['build', 'success', 'green'],
      ['lint', 'warning', null],
      ['lint', 'skipped', 'green'],
    ];
    for (const [context, state, expected] of steps) {
      await report(context, state);
      expect([context, state, await ci()]).toEqual([context, state, expected]);
    }

    await report('oldest', 'failure');
    for (const n of range(1, 55)) await report(`check-${n}`, 'success');
    await repo.api(`POST /statuses/${head.sha}`, { context: 'job', state: 'error', target_url: '/runs/1' });
    expect((await snapshotOf(repo)).pulls[0].failedChecks).toEqual([
      { name: 'job', url: `${gitea.origin}/runs/1` },
      { name: 'oldest', url: null },
    ]);
    await report('job', 'success');
    expect(await ci()).toBe('red');
    await report('oldest', 'success');
    expect(await ci()).toBe('green');

    await repo.api('POST /contents/b.txt', { content: btoa('b'), branch: 'feat/a' });
    await eventually(async () => expect(await ci()).toBe('none'));
  });

  it('says that an account must be able to read the code', async () => {
    await owner.api('POST /orgs', { username: 'guarded' });
    const repo = await createRepo(gitea, owner, 'shop', { org: 'guarded', private: true });
    const units_map = { 'repo.issues': 'read', 'repo.pulls': 'read' };
    const team = await owner.api('POST /orgs/guarded/teams', {
      name: 'triage',
      permission: 'read',
      units_map,
      includes_all_repositories: true,
    });
    await owner.api(`PUT /teams/${team.id}/members/outsider`);
    await expect(outsider.api('GET /repos/guarded/shop/pulls')).rejects.toThrow('403');
    expect(await read(repo, {}, { env: { GITEA_TOKEN: outsider.token } })).toMatchObject({
      code: 'unavailable-forge-auth',
      detail: expect.stringContaining('may read the code'),
    });
  });

  it('reads past the first 50, open or closed', async () => {
    const repo = await createRepo(gitea, owner, 'many-pulls');
    const branches = range(1, 53).map((n) => `feat/${n}`);
    const local = Repo.init();
    local.git('pull', '-q', owner.pushUrl('owner/many-pulls'), 'main');
    local
      .commit({ 'a.txt': 'a' })
      .git('push', owner.pushUrl('owner/many-pulls'), ...branches.map((name) => `HEAD:refs/heads/${name}`));
    for (const head of branches) await eventually(() => repo.api('POST /pulls', { head, base: 'main', title: head }));
    expect(numbers((await snapshotOf(repo)).pulls)).toEqual(range(1, 53));
    for (const n of range(1, 53)) await repo.api(`PATCH /pulls/${n}`, { state: 'closed' });
    for (const query of [{ branches: ['feat/1'] }, { pulls: [1] }]) {
      expect((await snapshotOf(repo, { mergedSince: FUTURE, ...query })).pulls).toMatchObject([
        { number: 1, state: 'closed' },
      ]);
    }
    expect((await snapshotOf(repo, { mergedSince: FUTURE, pulls: [99] })).pulls).toEqual([]);
    expect(numbers((await snapshotOf(repo, { mergedSince: FUTURE, pulls: range(1, 53) })).pulls)).toEqual(range(1, 53));
  }, 300_000);
});

describe('issues', () => {
  it('reads 120 of them, with labels and a thread of 130 comments', async () => {
    const repo = await createRepo(gitea, owner, 'many-issues');
    const { id } = await repo.api('POST /labels', { name: 'urgent', color: '#ff0000' });
    for (const n of range(1, 120))
      await repo.api('POST /issues', { title: `Issue ${n}`, body: `Body ${n}`, labels: n === 1 ? [id] : [] });
    const bodies = range(1, 130).map((n) => `Note ${n}`);
    for (const body of bodies) await repo.api('POST /issues/2/comments', { body });
    await repo.openPull('feat/not-an-issue');

    const { issues } = await snapshotOf(repo);
    expect(numbers(issues)).toEqual(range(1, 120));
    expect(issues[0]).toMatchObject({ title: 'Issue 1', body: 'Body 1', labels: ['urgent'], comments: [] });
    expect(issues[1].comments.map((comment) => comment.body)).toEqual(bodies);
  });

  it('looks up the numbers that dependencies name, unless the issues are kept elsewhere', async () => {
    const repo = await createRepo(gitea, owner, 'named-issues');
    for (const closed of [true, false, true]) await repo.api('POST /issues', { title: 'Needed', closed });
    expect(await snapshotOf(repo, { issues: [99, 2, 1] })).toMatchObject({
      issues: [
        { number: 1, state: 'closed' },
        { number: 2, state: 'open' },
      ],
      askedIssues: [1, 2, 99],
    });
    await repo.api('PATCH ', { has_issues: false });
    expect(await snapshotOf(repo, { issues: [1] })).toEqual({ pulls: [], issues: [], askedIssues: [] });
  });

  it('takes the reason for closing from the labels, and leaves the open ones unread if told to', async () => {
    const repo = await createRepo(gitea, owner, 'reasons');
    for (const name of ['bug', "Reviewed/Won't Fix", 'duplicate']) {
      const { id } = await repo.api('POST /labels', { name, color: '#ff0000' });
      await repo.api('POST /issues', { title: name, labels: [id], closed: true });
    }
    await repo.api('POST /issues', { title: 'Open' });
    const { issues } = await snapshotOf(repo, { openIssues: false, issues: [1, 2, 3] });
    expect(issues.map((issue) => issue.stateReason)).toEqual(['completed', 'not-planned', 'duplicate']);
  });

  it('reads closed ones only since the time asked for', async () => {
    const repo = await createRepo(gitea, owner, 'closed-issues');
    const { created_at } = await repo.api('POST /issues', { title: 'Done', body: 'From 07-csv', closed: true });
    const issues = async (closedIssuesSince) => (await snapshotOf(repo, { closedIssuesSince })).issues;
    expect(await issues(created_at)).toMatchObject([{ number: 1, state: 'closed', body: 'From 07-csv' }]);
    expect([await issues(null), await issues(FUTURE)]).toEqual([[], []]);
  });
});

describe('repositories', () => {
  const NOTHING = { pulls: [], issues: [] };

  it('reads one with no commit, with its lists turned off, or with an outside tracker', async () => {
    expect(await snapshotOf(await createRepo(gitea, owner, 'empty', { auto_init: false }))).toEqual(NOTHING);
    const repo = await createRepo(gitea, owner, 'plain');
    await repo.api('PATCH ', { has_issues: false, has_pull_requests: false });
    expect(await snapshotOf(repo)).toEqual(NOTHING);
    await repo.api('PATCH ', {
      has_issues: true,
      external_tracker: { external_tracker_url: 'https://tracker.example.com' },
    });
    expect(await snapshotOf(repo)).toEqual(NOTHING);
  });

  it('follows a private one that was renamed', async () => {
    const repo = await createRepo(gitea, owner, 'old-name', { private: true });
    await repo.openPull('feat/a');
    await repo.api('PATCH ', { name: 'new-name' });
    expect(numbers((await snapshotOf(repo)).pulls)).toEqual([1]);
  });

  it('says why a private one cannot be read', async () => {
    const repo = await createRepo(gitea, owner, 'private', { private: true });
    const cases = [
      [undefined, 'not-found', 'it is private and GITEA_TOKEN is not set'],
      [outsider.token, 'not-found', 'the token from GITEA_TOKEN may not see it'],
      ['0'.repeat(40), 'auth', 'refused the token from GITEA_TOKEN'],
      [await owner.tokenWith('read:repository'), 'auth', 'it needs the scopes read:repository and read:issue'],
    ];
    for (const [GITEA_TOKEN, cause, detail] of cases) {
      expect(await read(repo, {}, { env: { GITEA_TOKEN } })).toEqual({
        ok: false,
        code: `unavailable-forge-${cause}`,
        detail: expect.stringContaining(detail),
      });
    }
  });
});
