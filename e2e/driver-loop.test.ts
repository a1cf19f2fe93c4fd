// A driver that was written against the first release routes on the envelope alone.
import { expect, test } from '@jest/globals';
import { project, ROADMAP, roadmapOf, setStatus, tasksOf, tick } from '@workflow-status/fixtures';
import { cli, envelopeOf } from './support/cli.js';

const TASKS = 'docs/features/01-login/TASKS.md';

test('a driver that routes on state and next.recommended takes a unit through a crash to its merge', () => {
  const repo = project({ [ROADMAP]: roadmapOf(['01-login', 'planned']), [TASKS]: tasksOf('.') });
  const skills = {
    '/unit-lane 01-login': () => {
      setStatus(repo.branch('feat/01-login'), '01', 'in-progress').commit().push().write({ 'src/login.ts': 'half' });
    },
    '/execute-phase 01 P1': () =>
      setStatus(tick(repo, TASKS, 1), '01', 'done')
        .commit()
        .push()
        .checkout('main'),
    '/review-change': () => repo.git('push', '-q', 'origin', 'HEAD:main'),
  };

  const turns = [];
  for (let hint = []; turns.length < 5;) {
    const flags = ['--json-only', '--compact', '--offline', '--dialect', 'lane', ...hint];
    const { state, next, detail } = envelopeOf(cli(repo, flags));
    if (next.reason === 'idle') break;
    repo.checkout(detail.next_unit.branch ?? 'main');
    turns.push(`${state} ${next.tier} ${next.recommended}`);
    skills[next.recommended]();
    hint = ['--last-envelope', JSON.stringify({ state, next: { recommended: next.recommended } })];
  }

  expect(turns).toEqual([
    'OK strong /unit-lane 01-login',
    'CONTINUE cheap /execute-phase 01 P1',
    'OK strong /review-change',
  ]);
});
