// Git as a team at work leaves it: changing under the reader, or with one piece broken.
import { expect, test } from '@jest/globals';
import { isolatedEnv, Repo, ROADMAP, roadmapOf, tasksOf } from '@workflow-status/fixtures';
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import { ask, BRANCH, buildPhase, entryOf, ID, notesOf, planned, STAGED, underway } from './scenes.js';

const ROUNDS = Number(process.env.LIVE_ROUNDS ?? 4);
const MANY_FILES = Object.fromEntries(Array.from({ length: 100 }, (_, n) => [`src/many/${n}.ts`, `${n}\n`]));
const two = () =>
  planned({
    ...MANY_FILES,
    [ROADMAP]: roadmapOf([ID, 'planned'], ['05-mail', 'planned']),
    'docs/features/05-mail/TASKS.md': tasksOf('.'),
  });

test.each([
  ['worktree add and remove', `git worktree add -q ../w ${BRANCH}; sleep 0.3; git worktree remove ../w`],
  ['switch', `git switch -q ${BRANCH}; sleep 0.3; git switch -q main`],
  [
    'rebase',
    `git switch -q ${BRANCH}; git rebase -q --force-rebase main; git reset -q --hard @{u}; sleep 0.3; git switch -q main`,
  ],
])('a poll during %s gives the answer from before or after, or says that it could not', async (_, commands) => {
  const repo = buildPhase(two().branch(BRANCH), 1).push().checkout('main');
  const script = `set -e; for n in $(seq ${ROUNDS}); do ${commands}; sleep 0.3; done`;
  const child = spawn('sh', ['-c', script], { cwd: repo.dir, env: isolatedEnv(), stdio: 'ignore' });
  const answers = [];
  do answers.push(await ask(repo));
  while (child.exitCode === null);
  const steady = answers.filter((envelope) => !notesOf(envelope).includes('still changing'));
  expect([child.exitCode, steady.length > 0]).toEqual([0, true]);
  for (const envelope of steady)
    expect([envelope.state, entryOf(envelope).next]).toEqual(['OK', '/execute-phase 04 P2']);
});

test.each([{}, STAGED])(
  'in a blobless clone, a branch that cannot be read holds back its unit alone (%j)',
  async (options) => {
    const author = buildPhase(two().branch(BRANCH), 1).push();
    new Repo(`${author.home}/origin.git`).git('config', 'uploadpack.allowFilter', 'true');
    const clone = author.clone('--filter=blob:none');
    const objects = () => clone.git('count-objects', '-v');
    const before = objects();
    const envelope = await ask(clone, options);
    expect([envelope.state, objects()]).toEqual(['OK', before]);
    expect(entryOf(envelope)).toMatchObject({ standing: 'needs-input', next: null });
    expect(entryOf(envelope, '05-mail').next).not.toBeNull();
  },
);

test('a worktree with a stale link is named, with its remedy', async () => {
  const repo = underway().checkout('main');
  repo.worktree('spike');
  fs.renameSync(repo.dir, `${repo.home}/moved`);
  const envelope = await ask(new Repo(`${repo.home}/moved`));
  expect([envelope.state, notesOf(envelope)]).toEqual([
    'OK',
    expect.stringContaining('spike is not read, since its link'),
  ]);
});

test('a unit folder that cannot be read holds back that unit alone', async () => {
  const repo = two().commit({ 'docs/features/05-mail': null });
  // A link to itself cannot be opened even by root.
  fs.symlinkSync('05-mail', repo.path('docs/features/05-mail'));
  const { state, detail } = await ask(repo.commit().push());
  expect([state, detail.startable_now]).toEqual(['OK', [ID]]);
  expect(detail.diagnostics).toMatchObject([{ code: 'document-unreadable', file: 'docs/features/05-mail' }]);
});
