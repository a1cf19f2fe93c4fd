// Which unit a branch belongs to, when its name does not simply say so.
import { expect, test } from '@jest/globals';
import {
  findingsOf,
  project,
  Repo,
  reviewMark,
  ROADMAP,
  roadmapOf,
  setStatus,
  tasksOf,
  tick,
} from '@workflow-status/fixtures';
import path from 'node:path';
import { next } from '../src/present/next/index.js';
import {
  ask,
  BRANCH,
  buildPhase,
  built,
  DIR,
  entryOf,
  FINDINGS,
  ID,
  notesOf,
  openPull,
  planned,
  read,
  TASKS,
  underway,
} from './scenes.js';

const MAIL_TASKS = 'docs/features/05-mail/TASKS.md';
const two = (files) =>
  planned({
    [ROADMAP]: roadmapOf([ID, 'planned'], ['05-mail', 'planned']),
    [MAIL_TASKS]: tasksOf('..', '..'),
    ...files,
  });
const branches = ({ detail }) => Object.fromEntries(detail.features.map(({ id, branch }) => [id, branch]));

test.each(['ana/feat/04-search', 'feature/search', '004-search', 'bot/04-search-x7Yz', 'bot/quick-fix-x7Yz'])(
  'work on %s is in flight',
  async (name) => {
    const { detail } = await ask(buildPhase(two().branch(name), 1).push().checkout('main'));
    expect(detail).toMatchObject({
      startable_now: ['05-mail'],
      features: [{ standing: 'in-flight', branch: name }, { branch: null }],
    });
  },
);

test.each(['backup/feat/04-search', 'archive/04-search', 'revert-9-feat/04-search'])(
  '%s belongs to no unit',
  async (name) => {
    expect(entryOf(await ask(buildPhase(two().branch(name), 1).checkout('main')))).toMatchObject({
      status: 'planned',
      branch: null,
    });
  },
);

test('work in a detached worktree is not startable', async () => {
  const repo = two();
  const dir = path.join(repo.home, 'detached');
  repo.git('worktree', 'add', '-q', '--detach', dir);
  buildPhase(new Repo(dir), 1);
  expect((await ask(repo)).detail).toMatchObject({
    startable_now: ['05-mail'],
    features: [{ status: 'in-progress' }, {}],
  });
});

test.each([
  ['a tick', (repo) => tick(repo, TASKS, 2).commit({ 'src/a.ts': '' }), false, '/execute-phase 04 P2'],
  ['work and an open PR', (repo) => repo.commit({ 'src/a.ts': '' }), true, '/execute-phase 04 P1'],
  ['work and no PR', (repo) => repo.commit({ 'src/a.ts': '' }), false, null],
  ['a plan and an open PR', (repo) => repo.commit({ [`${DIR}/notes.md`]: '' }), true, null],
])('a planned row with %s on its branch', async (_, work, hasPull, command) => {
  const repo = work(two().branch(BRANCH)).push().checkout('main');
  const entry = entryOf(await ask(repo, { snapshot: { pulls: hasPull ? [openPull(repo)] : [] } }));
  expect(entry).toMatchObject(command ? { standing: 'in-flight', next: command } : { standing: 'startable' });
});

test('a stacked branch owns what it advances itself, even once the branch below has moved on', async () => {
  const repo = buildPhase(two().branch(BRANCH), 1).push().branch('bot/x');
  tick(repo, MAIL_TASKS, 2).commit({ 'src/mail.ts': '' }).push();
  buildPhase(repo.checkout(BRANCH), 2).push().checkout('main');
  const envelope = await ask(repo);
  expect([branches(envelope), notesOf(envelope)]).toEqual([
    { [ID]: BRANCH, '05-mail': 'bot/x' },
    expect.not.stringContaining('several'),
  ]);
});

test('a branch that begins several units is the branch of each, and is offered once', async () => {
  const repo = buildPhase(tick(two().branch('sweep'), MAIL_TASKS, 2), 1)
    .push()
    .checkout('main');
  const reading = await read(repo);
  expect(branches(reading.envelope)).toEqual({ [ID]: 'sweep', '05-mail': 'sweep' });
  expect(next(reading).work).toMatchObject([{ unit: ID, branch: 'sweep' }]);
});

test('a branch that only adds several units belongs to none, and a note names it', async () => {
  const rows = roadmapOf([ID, 'planned'], ['05-a', 'idea'], ['06-b', 'idea']);
  const envelope = await ask(
    planned()
      .branch('ideas')
      .commit({ [ROADMAP]: rows })
      .checkout('main'),
  );
  expect([branches(envelope), notesOf(envelope)]).toEqual([
    { [ID]: null },
    expect.stringContaining('ideas adds 05-a, 06-b'),
  ]);
});

test('units that are renumbered while one is in flight are all read right, from anywhere', async () => {
  const repo = buildPhase(two().branch(BRANCH), 1).push().checkout('main');
  repo.git('mv', DIR, 'docs/features/03-search');
  repo.git('mv', 'docs/features/05-mail', 'docs/features/04-mail');
  repo.commit({ [ROADMAP]: roadmapOf(['03-search', 'planned'], ['04-mail', 'planned']) }).push();
  for (const from of ['main', BRANCH]) {
    expect((await ask(repo.checkout(from))).detail.features).toMatchObject([
      { id: '03-search', status: 'in-progress', branch: BRANCH, next: '/execute-phase 03 P2' },
      { id: '04-mail', status: 'planned', branch: null, tasks: { done: 0, total: 4 } },
    ]);
  }
});

test('of two open pull requests, one is read with its own branch, and the other is noted', async () => {
  const repo = built().checkout('main').branch('bot/04-search-v2');
  buildPhase(repo, 1).push().checkout('main');
  const other = {
    number: 12,
    state: 'open',
    headRef: 'bot/04-search-v2',
    headSha: repo.git('rev-parse', 'bot/04-search-v2'),
  };
  const both = await ask(repo, { snapshot: { pulls: [openPull(repo), other] } });
  expect([entryOf(both), notesOf(both)]).toMatchObject([
    { branch: BRANCH, pr: { number: 9 } },
    expect.stringContaining('#12 from bot/04-search-v2'),
  ]);
  expect(entryOf(await ask(repo, { snapshot: { pulls: [other] } }))).toMatchObject({
    branch: other.headRef,
    pr: { number: 12 },
  });
});

test("the config's patterns, and a Branch cell with a star, name a unit's branch and its next one", async () => {
  const rows =
    '| NN | Slug | Status | Branch |\n| 04 | search | defined | |\n| 05 | mail | defined | ana/*-post |\n| 06 | chat | defined | |\n';
  const repo = project({ [ROADMAP]: rows, '.workflow-status.json': '{"branches":["agent/t{key}-*"]}' });
  for (const name of ['agent/t4-zz', 'ana/new-post'])
    repo
      .checkout('main')
      .branch(name)
      .commit({ [`src/${name}.ts`]: '' })
      .push();
  expect(next(await read(repo.checkout('main'))).work.map(({ branch }) => branch)).toEqual([
    'agent/t4-zz',
    'ana/new-post',
    'agent/t06-chat',
  ]);
});

test('a stash that was made on the branch of a unit is noted', async () => {
  const repo = underway().write({ 'src/part1.ts': 'half' });
  repo.git('stash', '-q');
  expect(notesOf(await ask(repo.checkout('main')))).toContain(`1 stash made on ${BRANCH}`);
});

test('a conflict that a stash left is for a person', async () => {
  const repo = underway().write({ 'src/part1.ts': 'half' });
  repo.git('stash', '-q');
  expect(() => repo.commit({ 'src/part1.ts': 'other' }).push().git('stash', 'pop')).toThrow();
  expect((await ask(repo)).needs_input.question).toContain('src/part1.ts has an unresolved conflict');
});

test.each([
  ['.engram/notes', {}],
  ['cache/a/b.json', { '.workflow-status.json': '{"ignore":["cache"]}' }],
])('a commit of only %s leaves a review mark standing', async (file, config) => {
  const repo = built('done', {}, planned(config));
  repo
    .commit({ [FINDINGS]: findingsOf(reviewMark(repo.head)) })
    .commit({ [file]: '' })
    .push();
  expect(entryOf(await ask(repo)).action).toBe('audit');
});

test('an ignored path is no dirt', async () => {
  const repo = setStatus(planned({ '.workflow-status.json': '{"ignore":["**/*.log"]}' }), '04', 'planned');
  expect((await ask(repo.write({ 'a/.b/run.log': '' }))).state).toBe('OK');
  expect((await ask(repo.write({ 'a/run.txt': '' }))).state).toBe('NEEDS_INPUT');
});

test('a checked-out branch that its remote has overtaken is told to take that in', async () => {
  const author = underway();
  const reader = author.clone().checkout(BRANCH);
  const updateFrom = async () => next(await read(reader)).work[0].update_from;
  expect(await updateFrom()).toBeNull();
  buildPhase(author, 2).push();
  reader.git('fetch', '-q');
  expect(await updateFrom()).toBe(`origin/${BRANCH}`);
});
