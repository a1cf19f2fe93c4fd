import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { parseSnapshot } from '@workflow-status/forge-client';
import { numbers, range, snapshotOf } from '../../../libs/forge-client/test/reading.js';
import { eventually, startGitea } from './gitea-server.js';
import { createRepo } from './hosted-repo.js';

const QUERY = { openIssues: false, planLabel: 'ready-for-agent' };
let gitea, owner;

beforeAll(async () => {
  gitea = await startGitea('[api]\nMAX_RESPONSE_ITEMS = 10\n');
  owner = await gitea.addUser('owner');
});
afterAll(() => gitea?.stop());

async function planRepo(name, label = QUERY.planLabel) {
  const repo = await createRepo(gitea, owner, name);
  const { id } = await repo.api('POST /labels', { name: label, color: '#00ff00' });
  return {
    ...repo,
    addUnit: (more = {}) => repo.api('POST /issues', { title: 'Unit', labels: [id], ...more }),
    addOther: (more = {}) => repo.api('POST /issues', { title: 'Other', ...more }),
    block: (number, index, from = name) =>
      repo.api(`POST /issues/${number}/dependencies`, { owner: 'owner', repo: from, index }),
  };
}

it('reads the labelled issues and what they wait for, and the result replays from a file', async () => {
  const repo = await planRepo('plan');
  const { id: milestone } = await repo.api('POST /milestones', { title: 'v2' });
  await repo.addUnit({ closed: true });
  await repo.addUnit({ assignees: ['owner'], milestone, body: 'Blocked by #4 and #99' });
  for (const closed of [false, true, false]) await repo.addOther({ closed });
  await repo.openPull('feat/a');
  for (const blocker of [1, 3, 6]) await repo.block(2, blocker);
  const snapshot = await snapshotOf(repo, QUERY);
  expect(snapshot).toMatchObject({
    pulls: [{ number: 6 }],
    issues: [
      { number: 1, labels: ['ready-for-agent'], stateReason: 'completed' },
      { number: 2, blockedBy: [1, 3, 6], assignees: ['owner'], milestone: 'v2' },
      { number: 3, state: 'open', labels: [] },
      { number: 4, state: 'closed' },
    ],
    askedIssues: [1, 3, 4, 6, 99],
    unsupportedLinks: ['parent'],
  });
  expect(parseSnapshot(JSON.stringify(snapshot))).toEqual({ ok: true, snapshot });
});

it('keeps a blocker that is in another repository or hidden', async () => {
  const repo = await planRepo('outside');
  await (await createRepo(gitea, owner, 'secret', { private: true })).api('POST /issues', { title: 'Secret' });
  await repo.addUnit();
  await repo.block(1, 1, 'secret');
  const blockers = async (env) => (await snapshotOf(repo, QUERY, { env })).issues[0].blockedBy;
  expect(await blockers(repo.env)).toEqual([{ repo: 'owner/secret', number: 1, state: 'open' }]);
  expect(await blockers({})).toEqual([{ repo: null, number: null, state: null }]);
});

it('reads more blockers than a page holds', async () => {
  const repo = await planRepo('pages');
  await repo.addUnit();
  for (const number of range(2, 12)) await repo.addOther().then(() => repo.block(1, number));
  expect((await snapshotOf(repo, QUERY)).issues[0].blockedBy).toEqual(range(2, 12));
});

it('finds the label in any case, and no issue for a label that does not exist', async () => {
  const repo = await planRepo('spelling', 'Ready-For-Agent');
  await repo.addUnit();
  await repo.addOther();
  expect(numbers((await snapshotOf(repo, QUERY)).issues)).toEqual([1]);
  expect((await snapshotOf(repo, { ...QUERY, planLabel: 'unused' })).issues).toEqual([]);
});

it('says when an issue that a merge closed was reopened', async () => {
  const repo = await planRepo('reopened');
  await repo.addUnit();
  await repo.addUnit();
  await repo.merge((await repo.openPull('fix/a', 'Closes #1')).number);
  await eventually(async () => expect((await repo.api('GET /issues/1')).state).toBe('closed'));
  for (const n of range(1, 12)) await repo.api('POST /issues/1/comments', { body: `Comment ${n}` });
  await repo.api('PATCH /issues/1', { state: 'open' });
  const { issues, pulls } = await snapshotOf(repo, QUERY);
  expect(Date.parse(issues[0].reopenedAt)).toBeGreaterThanOrEqual(Date.parse(pulls[0].mergedAt));
  expect(issues[1]).not.toHaveProperty('reopenedAt');
});

it('says when dependencies are turned off', async () => {
  const repo = await planRepo('no-dependencies');
  await repo.addUnit();
  await repo.api('PATCH ', { has_issues: true, internal_tracker: { enable_issue_dependencies: false } });
  expect((await snapshotOf(repo, QUERY)).unsupportedLinks).toEqual(['blockedBy', 'parent']);
});
