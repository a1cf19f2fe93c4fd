import { expect, test } from '@jest/globals';
import { doneWith, setStatus, tick } from '@workflow-status/fixtures';
import { ask, BRANCH, DIR, openPull, planned, reviewed, TASKS } from './scenes.js';

const at = (phase) => `/execute-phase 04${phase > 3 ? '' : ` P${phase}`}`;
const ASK = ['AMBIGUOUS', '/workflow-status'];

/** Every step in the life of a unit, with the verdict and the command if the turn dies right after it. */
function life(repo, forge, start) {
  const phase = (n) => [
    [`edit P${n}`, () => repo.write({ [`src/part${n}.ts`]: 'export {};\n' }), ['RESUMABLE', at(n)]],
    [`tick a box of P${n}`, () => tick(setStatus(repo, '04', 'in-progress'), TASKS, 1), ['RESUMABLE', at(n)]],
    [`tick the last box of P${n}`, () => tick(repo, TASKS, 1), ASK],
    [`commit P${n}`, () => repo.commit(), [n === 1 ? 'RESUMABLE' : 'CLEAN', at(n + 1)]],
    [`push P${n}`, () => repo.push(), ['CLEAN', at(n + 1)]],
  ];
  return [
    ['branch', () => repo.branch(BRANCH), ['CLEAN', start]],
    ...[1, 2, 3].flatMap(phase),
    ['open the PR', () => (forge.pulls = [openPull(repo)]), ['CLEAN', at(4)]],
    ['mark the row done', () => setStatus(repo, '04', doneWith(9)), ASK],
    ['commit that', () => repo.commit(), ['CLEAN', '/review-change']],
    ['push that', () => (forge.pulls = [openPull(repo.push())]), ['CLEAN', '/review-change']],
    ['the forge merges', () => (forge.pulls[0].state = 'merged'), ['CLEAN', '/workflow-status']],
    ['switch to main', () => repo.checkout('main'), ['CLEAN', '/workflow-status']],
    [
      'the squash arrives',
      () => (repo.git('merge', '--squash', BRANCH), repo.commit().push()),
      ['CLEAN', '/workflow-status'],
    ],
    [
      'delete the remote branch',
      () => repo.git('push', '-q', 'origin', '--delete', BRANCH),
      ['CLEAN', '/workflow-status'],
    ],
  ];
}

test.each([
  ['lane', planned, '/unit-lane 04-search'],
  ['staged', reviewed, '/execute-phase 04'],
])(
  '%s: wherever a turn dies, no phase is skipped and no committed one is repeated',
  async (dialect, arrange, start) => {
    const repo = arrange();
    const snapshot = { pulls: [] };
    for (const [step, act, expected] of life(repo, snapshot, start)) {
      act();
      const { detail, next } = await ask(repo, { dialect, snapshot });
      expect([step, detail.crash_recovery.verdict, next.recommended]).toEqual([step, ...expected]);

      const committed = repo.git('show', `${BRANCH}:${DIR}/TASKS.md`).split('- [x]').length >> 1;
      const namesAPhase = step !== 'branch' && expected !== ASK && committed < 3;
      expect([step, next.recommended.match(/P\d/g)]).toEqual([step, namesAPhase ? [`P${committed + 1}`] : null]);
    }
  },
);
