// Ordinary git life is no crash, and a real crash is found wherever it sits.
import { describe, expect, test } from '@jest/globals';
import {
  DESIGNED_SPEC,
  findingsOf,
  Repo,
  ROADMAP,
  roadmapOf,
  scratchDir,
  setStatus,
  tasksOf,
  tick,
} from '@workflow-status/fixtures';
import fs from 'node:fs';
import path from 'node:path';
import {
  ask,
  BRANCH,
  buildPhase,
  built,
  DIR,
  entryOf,
  finding,
  FINDINGS,
  ID,
  notesOf,
  planned,
  reviewed,
  SPEC,
  STAGED,
  TASKS,
  underway,
} from './scenes.js';

const FILES = { [ROADMAP]: roadmapOf([ID, 'planned']), [SPEC]: DESIGNED_SPEC, [TASKS]: tasksOf('..', '..', '..') };
const HALF_WRITTEN = { 'src/next.ts': 'export const' };
const P2 = '/execute-phase 04 P2';
const IDLE = '/workflow-status';

const then = (repo, ...args) => (repo.git(...args), repo);

function mergedBy(...how) {
  const repo = built().checkout('main').commit({ 'src/other.ts': '' });
  then(repo, ...how)
    .commit()
    .push();
  return then(repo, 'push', '-q', 'origin', '--delete', BRANCH);
}

function bareParent() {
  const author = underway();
  const bare = new Repo(path.join(scratchDir(), 'bare.git'));
  author.git('clone', '-q', '--bare', path.join(author.home, 'origin.git'), bare.dir);
  bare.git('fetch', '-q', 'origin', '+refs/heads/*:refs/remotes/origin/*');
  for (const [folder, branch] of [
    ['main', 'main'],
    ['unit', BRANCH],
  ])
    bare.git('worktree', 'add', '-q', `../${folder}`, branch);
  return new Repo(path.join(bare.home, 'main'));
}

function goneWorktree() {
  const repo = planned();
  fs.rmSync(buildPhase(repo.worktree(BRANCH), 1).push().dir, { recursive: true });
  return repo;
}

function withSubmodule() {
  const repo = underway();
  return then(repo, '-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', planned().dir, 'vendor')
    .commit()
    .push();
}

describe.each([
  ['a squash-merged leftover', () => mergedBy('merge', '--squash', BRANCH), IDLE],
  ['a squash-merged leftover that is checked out', () => mergedBy('merge', '--squash', BRANCH).checkout(BRANCH), IDLE],
  ['a rebase-merged leftover', () => mergedBy('cherry-pick', BRANCH), IDLE],
  ['a deleted remote branch', () => then(underway(), 'push', '-q', 'origin', '--delete', BRANCH), P2],
  ['a push without -u', () => then(buildPhase(planned().branch(BRANCH), 1), 'push', '-q', 'origin', BRANCH), P2],
  ['a whole phase ahead of the remote', () => buildPhase(underway(), 2), '/execute-phase 04 P3'],
  [
    'the default branch merged in',
    () =>
      then(
        underway().checkout('main').commit({ 'src/other.ts': '' }).push().checkout(BRANCH),
        'merge',
        '-q',
        '--no-edit',
        'main',
      ),
    P2,
  ],
  [
    'a finished unit with no remote',
    () => setStatus(tick(Repo.init().commit(FILES).branch(BRANCH), TASKS, 6), '04', 'done').commit({ 'src/a.ts': '' }),
    '/review-change',
  ],
  ['a worktree whose folder is gone', goneWorktree, P2],
  ['a bare parent with worktrees', bareParent, P2],
  ['a stale index.lock', () => underway().write({ '.git/index.lock': '' }), P2],
  ['a shallow clone', () => underway().clone('--depth=1', '--no-single-branch').checkout(BRANCH), P2],
  ['a clean detached HEAD', () => then(underway(), 'switch', '-q', '--detach'), P2],
  ['a sparse checkout without docs/', () => then(underway(), 'sparse-checkout', 'set', '--sparse-index', 'src'), P2],
  ['a submodule', withSubmodule, P2],
  [
    'SHA-256',
    () =>
      buildPhase(
        Repo.init(undefined, '--object-format=sha256')
          .addOrigin('--object-format=sha256')
          .commit(FILES)
          .push()
          .branch(BRANCH),
        1,
      ).push(),
    P2,
  ],
  [
    'non-ASCII and spaced paths',
    () =>
      buildPhase(Repo.init(path.join(scratchDir(), 'mon dépôt')).addOrigin().commit(FILES).push().branch(BRANCH), 1, {
        'src/été 1.ts': '',
      }).push(),
    P2,
  ],
  ['unpushed commits on a branch of no unit', () => underway().branch('spike').commit(HALF_WRITTEN), P2],
])('%s', (_, arrange, recommended) => {
  test('is no crash', async () => {
    expect(await ask(arrange())).toMatchObject({
      state: 'OK',
      next: { recommended },
      detail: { crash_recovery: { verdict: 'CLEAN' } },
    });
  });
});

test('inside a git hook, the variables of the hook change nothing', async () => {
  const repo = underway().write(HALF_WRITTEN);
  const env = { GIT_DIR: planned().path('.git'), GIT_INDEX_FILE: '.git/index.lock' };
  expect(await ask(repo, { env })).toEqual(await ask(repo));
});

test('a shallow clone says what it cannot know', async () => {
  const envelope = await ask(buildPhase(underway(), 2).push().clone('--depth=1', '--no-single-branch'));
  expect(entryOf(envelope).review.unreviewed_diff).toEqual({ lines: null, files: null });
  expect(notesOf(envelope)).toContain('shallow clone');
});

const laneDoc = (log = '', heading = 'Progress log') =>
  `# Search\n## Tasks\n- P1 — index\n- P2 — query\n## ${heading}\n${log}`;

function laneUnit(log, heading) {
  const repo = setStatus(
    planned({ [TASKS]: null, [SPEC]: laneDoc('', heading) }).branch(BRANCH),
    '04',
    'in-progress',
  ).commit({ 'src/index.ts': '' });
  return repo.commit({ [SPEC]: laneDoc(log(repo.head.slice(0, 8)), heading) }).push();
}

const boxless = () =>
  setStatus(planned({ [TASKS]: '## P1 — Index\n## P2 — Query\n' }).branch(BRANCH), '04', 'in-progress')
    .commit({ 'src/index.ts': '', [`${DIR}/progress.md`]: '## P1 — 2026-03-01\n- Done: index\n' })
    .push();

test.each([
  ['dirty code', () => underway().write(HALF_WRITTEN), P2],
  ['a commit after the last closed phase', () => underway().commit(HALF_WRITTEN).checkout('main'), P2],
  ['a branch that was never pushed', () => buildPhase(planned().branch(BRANCH), 1), P2],
  [
    'a branch that tracks origin/main and was never pushed',
    () => buildPhase(then(planned(), 'switch', '-q', '-c', BRANCH, 'origin/main'), 1),
    P2,
  ],
  ['the first code of a planned unit', () => planned().branch(BRANCH).write(HALF_WRITTEN), '/execute-phase 04 P1'],
  [
    'a lane unit with a progress log',
    () => laneUnit((sha) => `- 2026-03-01 12:00 — P1 — indexed → ${sha} — next: P2\n`).write(HALF_WRITTEN),
    P2,
  ],
  [
    'a lane unit with a log',
    () => laneUnit((sha) => `- **P1** — 2026-03-01 12:00, indexed · ${sha}.\n`, 'Log').write(HALF_WRITTEN),
    P2,
  ],
  ['phases without boxes', () => boxless().write(HALF_WRITTEN), P2],
])('%s is resumable', async (_, arrange, command) => {
  expect(await ask(arrange())).toMatchObject({
    state: 'CONTINUE',
    next: { recommended: command, reason: 'in-flight', tier: 'cheap' },
    detail: {
      startable_now: [],
      next_unit: { id: ID, branch: BRANCH },
      crash_recovery: { branches: [{ branch: BRANCH, resume_command: command }] },
    },
  });
});

function stoppedRebase() {
  const repo = underway().checkout('main').commit({ 'src/part1.ts': 'other\n' }).push().checkout(BRANCH);
  expect(() => repo.git('rebase', 'main')).toThrow();
  return repo;
}

test.each([
  ['a rebase is under way', stoppedRebase],
  ['a branch of no unit', () => planned().write(HALF_WRITTEN)],
  ['the branch of a merged unit', () => mergedBy('merge', '--squash', BRANCH).checkout(BRANCH).write(HALF_WRITTEN)],
  ['1 commit on no ref', () => then(planned(), 'switch', '-q', '--detach').commit(HALF_WRITTEN)],
  ['P2 is closed in the working tree but in no commit', () => tick(underway(), TASKS, 2).write(HALF_WRITTEN)],
  [
    'P2 is closed in the working tree but in no commit',
    () => boxless().write({ [`${DIR}/progress.md`]: '## P1 — a\n- Done: a\n## P2 — b\n- Done: b\n' }),
  ],
  ['P2 has new ticks', () => tick(underway(), TASKS, 1).commit()],
  [
    'P3 is closed while P2 is still open',
    () => underway().commit({ [TASKS]: tasksOf('xx', '..', 'xx'), ...HALF_WRITTEN }),
  ],
  [
    'progress.md closes P2',
    () => underway().commit({ [`${DIR}/progress.md`]: '## P2 — 2026-03-01\n- Done: all\n', ...HALF_WRITTEN }),
  ],
  [
    'interrupted while planning',
    () =>
      planned()
        .branch(BRANCH)
        .write({ [TASKS]: tasksOf('.') }),
  ],
  [
    'waits for a decision on F1',
    () =>
      underway()
        .commit({ [FINDINGS]: findingsOf(finding('F1', { kind: 'decision-required' })) })
        .push()
        .write(HALF_WRITTEN),
  ],
  [
    'waits for 01-base',
    () => underway({ [ROADMAP]: roadmapOf(['01-base', 'idea'], [ID, 'planned', '01']) }).write(HALF_WRITTEN),
  ],
])('a person is asked about: %s', async (cause, arrange) => {
  expect(await ask(arrange())).toMatchObject({
    state: 'NEEDS_INPUT',
    needs_input: { question: expect.stringContaining(cause) },
    next: { recommended: IDLE, reason: 'blocking', continuation: { argv: [IDLE], convergence: 'next.recommended' } },
  });
});

test('each branch is judged against its own ledger, and the worst verdict comes first', async () => {
  const fix = {
    'docs/fix/README.md': '| Issue | Topic | Status |\n| #8 | typo | in-progress |\n',
    'docs/fix/8-typo/SPEC.md': `## Phases\n${tasksOf('.')}`,
  };
  const repo = planned(fix);
  const fixTree = repo.worktree('fix/8-typo').write(HALF_WRITTEN);
  tick(buildPhase(repo.worktree(BRANCH), 1).push(), TASKS, 2);
  expect((await ask(repo)).detail.crash_recovery.branches).toMatchObject([
    { branch: BRANCH, verdict: 'AMBIGUOUS', resume_command: null },
    {
      branch: 'fix/8-typo',
      verdict: 'RESUMABLE',
      resume_command: '/execute-phase --fix 8 P1',
      evidence: expect.stringContaining(fixTree.dir),
    },
  ]);
});

test('in staged, code before the plan passed asks a person, and a gated unit that is resumed keeps its blocker', async () => {
  expect((await ask(planned().branch(BRANCH).write(HALF_WRITTEN), STAGED)).state).toBe('NEEDS_INPUT');
  expect((await ask(reviewed().branch(BRANCH).write(HALF_WRITTEN), STAGED)).state).toBe('CONTINUE');
  expect(await ask(underway().write(HALF_WRITTEN), STAGED)).toMatchObject({
    blockers: [{ kind: 'gate', id: ID }],
    next: { recommended: P2, alternatives: ['/review-plan 04'] },
  });
});
