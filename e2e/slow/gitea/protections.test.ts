import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { isolatedEnv, Repo } from '@workflow-status/fixtures';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { snapshotOf } from '../../../libs/forge-client/test/reading.js';
import { eventually, startGitea } from './gitea-server.js';
import { createRepo } from './hosted-repo.js';

const CLI = fileURLToPath(new URL('../../../packages/cli/bin/workflow-status.js', import.meta.url));

let gitea, owner, writer;
let repositories = 0;

beforeAll(async () => {
  gitea = await startGitea();
  [owner, writer] = [await gitea.addUser('owner'), await gitea.addUser('writer')];
});
afterAll(() => gitea?.stop());

const readPull = async (repo, token) => (await snapshotOf(repo, {}, { env: { GITEA_TOKEN: token } })).pulls[0];

/** What `gate --until merge-ready` says of the unit of pull request 1, in a fetched clone, to someone with this token. */
async function isMergeReady({ clone, target }, token) {
  clone.git('fetch', '-q');
  const forge = ['--forge', 'gitea', '--forge-url', target.url, '--forge-repo', target.repo];
  const gate = spawn(process.execPath, [CLI, 'gate', '1', '--until', 'merge-ready', ...forge], {
    cwd: clone.dir,
    env: isolatedEnv({ GITEA_TOKEN: token }),
  });
  const [reason, [status]] = await Promise.all([text(gate.stdout), once(gate, 'exit')]);
  expect(reason).toMatch(status === 0 ? /^1-cart is merge-ready/ : /^1-cart is not merge-ready: .*PR #1/);
  return status === 0;
}

/** Gitea's verdict. A pull request that it accepts is merged. */
async function isAccepted(repo) {
  try {
    await repo.api('POST /pulls/1/merge', { Do: 'merge' });
    return true;
  } catch (error) {
    // This refusal only says that Gitea is still checking for conflicts.
    if (/try again later/i.test(error.message) || !/gave (405|500)/.test(error.message)) throw error;
    return false;
  }
}

/** Waits until Gitea has seen the tip of `feat/a` and found no conflict. */
const settled = (repo) =>
  eventually(async () => {
    const { commit } = await repo.api('GET /branches/feat/a');
    const [{ object }] = await repo.api('GET /git/refs/pull/1/head');
    expect([object.sha, (await repo.api('GET /pulls/1')).mergeable]).toEqual([commit.id, true]);
  });

const addFile = (file, branch) => (repo) => repo.api(`POST /contents/${file}`, { content: btoa(file), branch });
const review = (event) => (repo) =>
  writer.api(`POST /repos/${repo.target.repo}/pulls/1/reviews`, { event, body: 'See' });
const report = (state, description) => async (repo) => {
  const { head } = await repo.api('GET /pulls/1');
  await repo.api(`POST /statuses/${head.sha}`, { context: 'test', state, description });
};
const approve = review('APPROVED');
const askForReview = (repo) => repo.api('POST /pulls/1/requested_reviewers', { reviewers: ['writer'] });
const update = (repo) => repo.api('POST /pulls/1/update');

/** Gitea takes in a push later. A second pull request, which the push puts in conflict, shows when it has. */
async function moveMain(repo) {
  await repo.api('POST /contents/other.txt', { content: btoa('clash'), new_branch: 'clash' });
  await repo.api('POST /pulls', { head: 'clash', base: 'main', title: 'Clash' });
  const isMergeable = (value) => eventually(async () => expect((await repo.api('GET /pulls/2')).mergeable).toBe(value));
  await isMergeable(true);
  await addFile('other.txt', 'main')(repo);
  await isMergeable(false);
}

async function approveThenPush(repo) {
  await approve(repo);
  await addFile('more.txt', 'feat/a')(repo);
  await eventually(async () => expect((await repo.api('GET /pulls/1/reviews'))[0].stale).toBe(true));
}

async function dependOnIssue(repo) {
  const { number, repository } = await repo.api('POST /issues', { title: 'First' });
  await repo.api('POST /issues/1/dependencies', { owner: repository.owner, repo: repository.name, index: number });
}

const roadmap = (status) => ({ 'ROADMAP.md': `| ID | Feature | Status |\n| - | - | - |\n| 1 | Cart | ${status} |\n` });

/** A repository whose pull request 1 builds the one unit of its plan, with a clone. */
async function protectedRepo(rule) {
  const repo = await createRepo(gitea, owner, `repo-${++repositories}`, { auto_init: false });
  const clone = Repo.init();
  clone.git('remote', 'add', 'origin', owner.pushUrl(repo.target.repo));
  clone
    .commit(roadmap('planned'))
    .branch('feat/a')
    .commit({ ...roadmap('done'), 'change.txt': 'Cart' });
  clone.git('push', '-q', 'origin', 'main', 'feat/a');
  await repo.api('PUT /collaborators/writer', { permission: 'write' });
  await eventually(() => repo.api('POST /pulls', { head: 'feat/a', base: 'main', title: 'Cart' }));
  if (rule) await repo.api('POST /branch_protections', { rule_name: 'ma*', enable_push: true, ...rule });
  await settled(repo);
  return { ...repo, clone: clone.checkout('main') };
}

const nothing = () => undefined;
const CHECKED = { enable_status_check: true, status_check_contexts: ['test'] };
const CLEAN = { mergeState: 'clean' };
const blocked = (keys = {}) => ({ mergeState: 'blocked', ...keys });
const NEEDS_REVIEW = blocked({ review: 'required' });

// Each case is a rule, and then steps with what the adapter says after each.
it.each([
  ['no protection', null, [moveMain, CLEAN]],
  ['a protection with no rule', {}, [moveMain, CLEAN]],
  ['required approvals', { required_approvals: 1 }, [nothing, NEEDS_REVIEW], [approveThenPush, CLEAN]],
  [
    'ignored stale approvals',
    { required_approvals: 1, ignore_stale_approvals: true },
    [approveThenPush, NEEDS_REVIEW],
    [approve, CLEAN],
  ],
  [
    'dismissed stale approvals',
    { required_approvals: 1, dismiss_stale_approvals: true },
    [approveThenPush, NEEDS_REVIEW],
    [approve, CLEAN],
  ],
  [
    'a list of approvers',
    { required_approvals: 1, enable_approvals_whitelist: true, approvals_whitelist_username: ['owner'] },
    [approve, NEEDS_REVIEW],
  ],
  [
    'rejected reviews',
    { block_on_rejected_reviews: true },
    [review('REQUEST_CHANGES'), blocked({ review: 'changes-requested' })],
    [approve, CLEAN],
  ],
  ['requested reviews', { block_on_official_review_requests: true }, [askForReview, NEEDS_REVIEW], [approve, CLEAN]],
  ['an outdated branch', { block_on_outdated_branch: true }, [moveMain, { mergeState: 'behind' }], [update, CLEAN]],
  [
    'required checks',
    CHECKED,
    [nothing, { mergeState: 'unknown', ci: 'pending' }],
    [report('failure'), blocked({ ci: 'red' })],
    [report('failure', 'Has been cancelled'), blocked({ ci: null, blockReason: 'stopped-checks' })],
    [report('success'), CLEAN],
  ],
  ['a required check that was skipped', CHECKED, [report('skipped'), CLEAN]],
  [
    'protected files that it changes',
    { protected_file_patterns: 'docs/**; *.TXT' },
    [nothing, blocked({ blockReason: 'protected-files' })],
  ],
  ['other protected files', { protected_file_patterns: 'a.md;change*' }, [addFile('docs/a.md', 'feat/a'), CLEAN]],
  ['signed commits', { require_signed_commits: true }, [nothing, blocked({ blockReason: 'signature' })]],
  [
    'a dependency',
    null,
    [dependOnIssue, blocked({ blockReason: 'dependency' })],
    [(repo) => repo.api('PATCH /issues/2', { state: 'closed' }), CLEAN],
  ],
])('agrees with Gitea under %s', async (_name, rule, ...steps) => {
  const repo = await protectedRepo(rule);
  for (const [act, expected] of steps) {
    await act(repo);
    await settled(repo);
    await eventually(async () => expect(await readPull(repo, owner.token)).toMatchObject(expected));
    // A writer who is no administrator cannot read the rules, so gets a yes only where there are none.
    const [asOwner, asWriter] = await eventually(async () => {
      const verdicts = [await isMergeReady(repo, owner.token), await isMergeReady(repo, writer.token)];
      expect(verdicts[0]).toBe(expected === CLEAN);
      return verdicts;
    });
    const accepted = await eventually(() => isAccepted(repo));
    expect({ asOwner, asWriter }).toEqual({ asOwner: accepted, asWriter: accepted && rule === null });
  }
});

it('says when the token cannot read the rules or the dependencies', async () => {
  const hidden = blocked({ blockReason: 'hidden-rules' });
  expect(await readPull(await protectedRepo({}), writer.token)).toMatchObject(hidden);
  const env = { GITEA_TOKEN: await owner.tokenWith('read:repository') };
  expect((await snapshotOf(await protectedRepo(null), { openIssues: false }, { env })).pulls).toMatchObject([hidden]);
});
