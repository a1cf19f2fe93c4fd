import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { snapshotOf } from '../../../libs/forge-client/test/reading.js';
import { eventually, startGitea } from './gitea-server.js';
import { createRepo } from './hosted-repo.js';

let gitea, owner, writer, outsider;

beforeAll(async () => {
  // Every pull request counts as idle, as it would after a week.
  gitea = await startGitea('[repository.pull-request]\nDELAY_CHECK_FOR_INACTIVE_DAYS = 0\n');
  [owner, writer, outsider] = [
    await gitea.addUser('owner'),
    await gitea.addUser('writer'),
    await gitea.addUser('guest'),
  ];
});
afterAll(() => gitea?.stop());

const pullsOf = async (repo) => (await snapshotOf(repo, {}, { env: {} })).pulls;

it('claims no conflict, and has Gitea check a pull request that it has put off', async () => {
  const repo = await createRepo(gitea, owner, 'conflicts');
  await repo.openPull('feat/clash');
  await repo.openPull('feat/draft', 'WIP: Not yet');
  await repo.api('POST /contents/other.txt', { content: btoa('other'), new_branch: 'feat/clean' });
  await repo.api('POST /pulls', { head: 'feat/clean', base: 'main', title: 'Clean' });
  await repo.api('POST /contents/change.txt', { content: btoa('main'), branch: 'main' });
  await eventually(async () => {
    expect((await repo.api('GET /pulls')).map((pull) => pull.mergeable)).toEqual([false, false, false]);
  });
  await eventually(async () => {
    expect(await pullsOf(repo)).toMatchObject([
      { draft: false, mergeable: null, mergeState: 'unknown' },
      { draft: true, mergeable: null, mergeState: 'blocked' },
      { draft: false, mergeable: true, mergeState: 'clean' },
    ]);
  });
});

it('follows the reviews of those who may write', async () => {
  const repo = await createRepo(gitea, owner, 'reviews');
  await repo.api('PUT /collaborators/writer', { permission: 'write' });
  await repo.openPull('feat/a');
  const review = (user, event) => user.api('POST /repos/owner/reviews/pulls/1/reviews', { event, body: 'See' });
  const steps = [
    [() => review(outsider, 'REQUEST_CHANGES'), null],
    [() => review(writer, 'REQUEST_CHANGES'), 'changes-requested'],
    [() => review(writer, 'COMMENT'), 'changes-requested'],
    [() => repo.api('POST /contents/b.txt', { content: btoa('b'), branch: 'feat/a' }), 'changes-requested'],
    [() => review(writer, 'REQUEST_CHANGES'), 'changes-requested'],
    [() => repo.api('POST /pulls/1/requested_reviewers', { reviewers: ['writer'] }), 'required'],
    [() => review(writer, 'APPROVED'), 'approved'],
    [
      () => review(writer, 'REQUEST_CHANGES').then(({ id }) => repo.api(`POST /pulls/1/reviews/${id}/dismissals`, {})),
      null,
    ],
    [() => repo.api('POST /branch_protections', { rule_name: 'main', required_approvals: 1 }), 'required'],
    [() => review(writer, 'APPROVED'), 'approved'],
  ];
  for (const [index, [act, expected]] of steps.entries()) {
    await act();
    await eventually(async () => expect([index, (await pullsOf(repo))[0].review]).toEqual([index, expected]));
  }
});

it('keeps the commit and the link of a request for changes after a push', async () => {
  const repo = await createRepo(gitea, owner, 'request');
  await repo.api('PUT /collaborators/writer', { permission: 'write' });
  const { head } = await repo.openPull('feat/a');
  const request = await writer.api('POST /repos/owner/request/pulls/1/reviews', {
    event: 'REQUEST_CHANGES',
    body: 'No',
  });
  const { commit } = await repo.api('POST /contents/b.txt', { content: btoa('b'), branch: 'feat/a' });
  await eventually(async () => {
    expect(await pullsOf(repo)).toMatchObject([
      { headSha: commit.sha, review: 'changes-requested', reviewSha: head.sha, reviewUrl: request.html_url },
    ]);
  });
});

it('holds CI pending until each required check has reported, as Gitea holds the merge', async () => {
  const repo = await createRepo(gitea, owner, 'required');
  const { head } = await repo.openPull('feat/a');
  const ci = async () => (await pullsOf(repo))[0].ci;
  const heldBack = () =>
    eventually(() =>
      expect(repo.api('POST /pulls/1/merge', { Do: 'merge' })).rejects.toThrow(/required status checks/),
    );
  const status_check_contexts = ['CI / test (push)', 'lint*', '{unit,e2e}-[0-9]?'];
  await repo.api('POST /branch_protections', { rule_name: 'ma*', enable_status_check: true, status_check_contexts });
  await eventually(async () => expect((await repo.api('GET /pulls/1')).mergeable).toBe(true));
  for (const context of ['CI / test push', 'CI / test (push)', 'lint/js', 'unit-x1', 'e2e-1a']) {
    expect([context, await ci()]).toEqual([context, 'pending']);
    await heldBack();
    await repo.api(`POST /statuses/${head.sha}`, { context, state: 'success' });
  }
  expect(await ci()).toBe('green');
  await repo.merge(1);
});

it('holds CI pending under a rule that names no check, until one has reported', async () => {
  const repo = await createRepo(gitea, owner, 'any-check');
  const { head } = await repo.openPull('feat/a');
  await repo.api('POST /branch_protections', { rule_name: 'main', enable_status_check: true });
  await eventually(async () => expect((await repo.api('GET /pulls/1')).mergeable).toBe(true));
  await expect(repo.api('POST /pulls/1/merge', { Do: 'merge' })).rejects.toThrow(/required status checks/);
  expect((await pullsOf(repo))[0].ci).toBe('pending');
  await repo.api(`POST /statuses/${head.sha}`, { context: 'build', state: 'success' });
  expect((await pullsOf(repo))[0].ci).toBe('green');
});
