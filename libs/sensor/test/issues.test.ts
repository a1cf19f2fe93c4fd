// The forge's issues as the plan, on real repositories with a snapshot for the forge.
import { describe, expect, test } from '@jest/globals';
import { Repo } from '@workflow-status/fixtures';
import { gate } from '../src/present/gate.js';
import { next } from '../src/present/next/index.js';
import { read } from './scenes.js';

const other = (number, more = {}) => ({ number, state: 'open', title: `Thing ${number}`, ...more });
const issue = (number, more = {}) => other(number, { labels: ['Ready-For-Agent'], ...more });
const CLOSED = { state: 'closed', stateReason: 'completed' };

const start = (files = {}) => Repo.create({ 'src/app.ts': 'export {};\n', ...files });
const untouched = start();

const sense = (repo, snapshot, options = {}) => read(repo, { dialect: undefined, snapshot, ...options });

async function ask(issues, { repo = untouched, pulls = [], more = {}, ...options } = {}) {
  const answer = next(await sense(repo, { issues, pulls, ...more }, options), { count: 20 });
  return { ...answer, offered: answer.work.map(({ unit }) => unit) };
}

/** A repository whose branch `name` has pushed work, and an open pull request for it. */
function withBranch(name = 'issue-1', files = {}) {
  const repo = start(files);
  const worktree = repo.worktree(name).commit({ 'src/one.ts': '1\n' }).push();
  const pull = { number: 9, state: 'open', headRef: name, headSha: worktree.head, baseRef: 'main', ci: 'green' };
  return { repo, worktree, pull };
}

function squash(repo, pull) {
  repo.git('merge', '--squash', pull.headRef);
  const mergeSha = repo.commit({}, 'Squash').push().head;
  return { ...pull, state: 'merged', mergeSha, mergedAt: '2026-03-01T12:00:00Z' };
}

describe('which issues are the plan', () => {
  test('only those with the label, and no word of one enters a command or a branch', async () => {
    const { work } = await ask([issue(1, { title: 'Wipe $(it)', body: 'Wipe it' }), other(2)]);
    expect(work).toMatchObject([{ unit: '#1', branch: 'issue-1', command: expect.stringContaining('"Closes #1"') }]);
    expect(work[0].command).not.toMatch(/wipe/i);
  });

  test('the config names another label, and its own command', async () => {
    const config = { readyLabel: 'bot', commands: { build: '/work {issue}' } };
    const repo = start({ '.workflow-status.json': JSON.stringify(config) });
    const { work } = await ask([issue(1), other(2, { labels: ['bot'] })], { repo });
    expect(work).toMatchObject([{ unit: '#2', command: '/work 2' }]);
  });

  test('a plan file wins, unless the dialect is named', async () => {
    const repo = start({ 'ROADMAP.md': '- [ ] Cart\n' });
    expect((await ask([issue(1)], { repo })).offered).toEqual(['cart']);
    expect((await ask([issue(1)], { repo, dialect: 'issues' })).offered).toEqual(['#1']);
  });

  test.each([
    ['auto', undefined, /no roadmap.*label ready-for-agent.*--forge/],
    ['auto', { issues: [other(1)] }, /no roadmap.*label ready-for-agent/],
    ['issues', undefined, /forge was not read, since the run is offline.*--forge/],
    ['issues', { issues: [other(1)] }, /no issue has the label ready-for-agent/],
  ])('%s with the forge %j is blocked, and says how to begin', async (dialect, snapshot, detail) => {
    expect(next(await sense(untouched, snapshot, { dialect }))).toMatchObject({
      outlook: 'blocked',
      blockers: [{ id: 'roadmap', detail: expect.stringMatching(detail) }],
    });
  });

  test('all is done once each is closed, for whatever reason', async () => {
    const dropped = issue(2, { state: 'closed', stateReason: 'not-planned' });
    expect(await ask([issue(1, CLOSED), dropped])).toMatchObject({ outlook: 'done', counts: { merged: 1 } });
  });

  test('one that is urgent comes first, and none of them needs triage', async () => {
    const reading = await sense(untouched, { issues: [issue(1), issue(2, { labels: ['ready-for-agent', 'urgent'] })] });
    expect(next(reading)).toMatchObject({ work: [{ unit: '#2' }, { unit: '#1' }], waiting: [] });
    expect(reading.envelope.summary).not.toMatch(/triage/);
  });

  test('labels, milestones and what waits for an issue select and rank it', async () => {
    const issues = [
      issue(1),
      issue(2, { milestone: 'v2' }),
      issue(3, { labels: ['ready-for-agent', 'priority: high', 'api'] }),
      issue(4, { blockedBy: [2] }),
    ];
    expect((await ask(issues)).offered).toEqual(['#3', '#2', '#1']);
    expect((await ask(issues, { only: ['milestone:v2', '1'] })).offered).toEqual(['#2', '#1']);
    expect((await ask(issues, { skip: ['label:api'], busy: ['#1'] })).offered).toEqual(['#2']);
  });
});

describe('what holds an issue', () => {
  const OUTSIDE = { repo: 'acme/api', number: 1 };

  test.each([
    ['a cycle', { blockedBy: [2] }, /cycle #2 → #2/],
    ['a number that does not exist', { body: 'Blocked by #99' }, /#99, which matches no/],
    ['a blocker in another repository', { blockedBy: [{ ...OUTSIDE, state: 'open' }] }, /acme\/api#1, which is open/],
    ['a line that names another repository', { body: 'Blocked by acme/api#1' }, /acme\/api#1, whose state is unknown/],
    ['a hidden blocker', { blockedBy: [{}] }, /hidden issue, which the token may not read/],
    ['a blocker that was dropped', { blockedBy: [3] }, /#3, which was closed without being completed/],
    ['a blocker that is no issue', { body: 'Blocked by: legal' }, /'legal', which names no issue/],
    ['an assignee', { assignees: ['ana'] }, /assigned to ana/],
    ['a label for people', { labels: ['ready-for-agent', 'needs-human'] }, /labelled needs-human/],
    ['sub-issues outside the plan', { openChildren: 2 }, /2 open sub-issues without the label/],
  ])('%s holds that issue alone, and says why', async (_, more, why) => {
    const issues = [issue(1), issue(2, more), issue(3, { state: 'closed', stateReason: 'not-planned' })];
    expect(await ask(issues, { more: { askedIssues: [99] } })).toMatchObject({
      offered: ['#1'],
      waiting: [{ unit: '#2', why: expect.stringMatching(why) }],
    });
  });

  test('a completed blocker holds nothing, wherever it is', async () => {
    const blocked = issue(1, { blockedBy: [2, { ...OUTSIDE, ...CLOSED }], body: 'Blocked by acme/api#1' });
    expect((await ask([blocked, other(2, CLOSED)])).offered).toEqual(['#1']);
  });

  test('an open blocker without the label needs a person', async () => {
    expect(await ask([other(1), issue(2, { blockedBy: [1] })])).toMatchObject({
      work: [],
      waiting: [{ unit: '#1', need: 'decide' }],
    });
  });

  test('only an issue in the plan can say that it blocks another', async () => {
    const issues = [issue(1), issue(2), issue(3, { body: 'Blocks #1' }), other(4, { body: 'Blocks #2' })];
    expect((await ask(issues)).offered).toEqual(['#3', '#2']);
  });

  test('a child waits for what its parent waits for, whether or not the parent is in the plan', async () => {
    for (const parent of [issue, other]) {
      const family = [parent(1, { blockedBy: [4, 2] }), issue(2, { parent: 1 }), issue(3, { body: 'Part of #1' })];
      expect((await ask([...family, issue(4)])).offered).toEqual(['#4']);
      expect((await ask([...family, issue(4, CLOSED)])).offered).toEqual(['#2', '#3']);
    }
  });

  test('a parent is finished after its children', async () => {
    const { work } = await ask([issue(1), issue(2, { parent: 1, ...CLOSED })]);
    expect(work).toMatchObject([{ unit: '#1', action: 'finish', command: expect.stringContaining('close the issue') }]);
  });

  test('a status file on its branch asks for a person', async () => {
    const { repo, worktree } = withBranch();
    worktree.commit({ '.workflow-status/1.md': 'blocked: need the key\n' });
    expect(await ask([issue(1)], { repo })).toMatchObject({
      work: [],
      waiting: [{ unit: '#1', need: 'decide', why: expect.stringContaining('need the key') }],
    });
  });
});

describe('how far an issue is', () => {
  const TWO = [issue(1), issue(2, { blockedBy: [1] })];

  test('/implement starts it, and a sentence takes it to its pull request', async () => {
    const { repo, pull } = withBranch('1-cart', { '.claude/skills/implement/SKILL.md': 'Build it.\n' });
    const commands = async (pulls) =>
      (await ask([issue(1), issue(2)], { repo, pulls })).work.map((item) => item.command);
    expect(await commands([])).toEqual([expect.stringMatching(/#1 .* open a pull request/), '/implement #2']);
    expect(await commands([{ ...pull, draft: true }])).toEqual([expect.stringMatching(/#9 ready/), '/implement #2']);
    expect(await commands([pull])).toEqual(['/implement #2']);
  });

  test('a pull request from any branch builds the issue that it closes, and another can stack on it', async () => {
    const { repo, pull } = withBranch('bot/x7');
    const pulls = [{ ...pull, closes: [1] }];
    expect(await ask(TWO, { repo, pulls })).toMatchObject({ work: [], waiting: [{ unit: '#1', need: 'merge' }] });
    expect(gate(await sense(repo, { issues: TWO, pulls }), '#1', 'merge-ready').passed).toBe(true);
    expect((await ask(TWO, { repo, pulls, stack: true })).work).toMatchObject([{ unit: '#2', create_from: 'bot/x7' }]);
  });

  test('a merge frees its dependants, and a note asks to close the issue', async () => {
    const { repo, pull } = withBranch();
    expect(await ask(TWO, { repo, pulls: [squash(repo, pull)] })).toMatchObject({
      offered: ['#2'],
      notes: [expect.stringContaining('the issue is still open')],
    });
  });

  test('an issue that was reopened, or whose merge was reverted, is built again', async () => {
    const { repo, pull } = withBranch();
    const pulls = [squash(repo, { ...pull, closes: [1] })];
    const reopened = (reopenedAt) => ask([issue(1, { reopenedAt }), TWO[1]], { repo, pulls });
    expect((await reopened('2026-03-02')).work).toMatchObject([{ unit: '#1', action: 'build', branch: 'issue-1-2' }]);
    expect((await reopened('2026-02-28')).offered).toEqual(['#2']);
    repo.git('revert', '--no-edit', 'HEAD');
    expect((await ask(TWO, { repo: repo.push(), pulls })).work).toMatchObject([{ unit: '#1', action: 'build' }]);
  });

  test('work that was turned down is not offered again until its branch is gone', async () => {
    const { repo, pull } = withBranch();
    const pulls = [{ ...pull, state: 'closed' }];
    expect(await ask(TWO, { repo, pulls })).toMatchObject({ work: [], waiting: [{ unit: '#1', need: 'decide' }] });
    expect((await ask(TWO, { pulls })).offered).toEqual(['#1']);
  });

  test('a branch that lacks the merge of a closed blocker takes it in first', async () => {
    const { repo, pull } = withBranch();
    repo.worktree('issue-2').commit({ 'src/two.ts': '2\n' });
    const issues = [issue(1, CLOSED), TWO[1]];
    const unfetched = { ...pull, state: 'merged', mergeSha: 'a'.repeat(40) };
    expect((await ask(issues, { repo, pulls: [unfetched] })).notes).toEqual([expect.stringContaining('git fetch')]);
    const { work } = await ask(issues, { repo, pulls: [squash(repo, pull)] });
    expect(work).toMatchObject([{ unit: '#2', update_from: 'origin/main' }]);
  });

  test('a commit on the default branch that names an open issue is confirmed', async () => {
    const repo = start()
      .commit({ 'src/a.ts': '1\n' }, 'Add the cart (#1)')
      .commit({ 'src/b.ts': '1\n' }, 'Tidy, see #2');
    expect((await ask([issue(1), issue(2)], { repo: repo.push() })).work).toMatchObject([
      { unit: '#2', action: 'build' },
      { unit: '#1', action: 'confirm' },
    ]);
  });
});
