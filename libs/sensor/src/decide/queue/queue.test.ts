import { expect, test } from '@jest/globals';
import { assessed, branch, FREE, known, pull, unit, worktree } from '../../../test/facts.js';

function answer(units, { only, ...options } = {}) {
  const assessment = assessed(units, options);
  const { outlook, work, waiting } = (assessment.units.find(({ id }) => id === only) ?? assessment).queue;
  return [outlook, ...work.map(({ command }) => command.text), ...waiting.map(({ unit, need }) => `${need} ${unit}`)];
}

const on = (id, status, more, pulls = []) => known(unit(id, status), { branch: branch(id, more), branchPulls: pulls });
const behind = (id, ...dependsOn) => unit(id, 'planned', { dependsOn });
const DIRTY = { worktree: worktree({ dirty: ['a.ts'] }) };
const LOCK = { reason: 'agent 2', holderGone: false };
const parked = unit('p', 'idea', { shelved: 'parked' });
const dormant = on('d', 'in-progress', { date: '2025-01-01T00:00:00Z' });
const shared = { branch: branch('both') };
const ON_ONE_BRANCH = [known(unit('a', 'in-progress'), shared), known(unit('b', 'in-progress'), shared)];
const checking = on('c', 'done', {}, [pull('open', { headRef: 'c', ci: 'pending' })]);

test.each([
  [
    'a dead turn, then work in flight, then the rest',
    [unit('i', 'idea'), unit('s'), on('f', 'in-progress'), on('r', 'in-progress', DIRTY)],
    {},
    ['work', 'build r', 'build f', 'build s', 'design i'],
  ],
  ['a locked worktree', [on('a', 'in-progress', { ...DIRTY, lock: LOCK })], {}, ['wait']],
  [
    'a lock whose holder is gone',
    [on('a', 'in-progress', { ...DIRTY, lock: { ...LOCK, holderGone: true } })],
    {},
    ['work', 'build a'],
  ],
  [
    "the asker's own lock",
    [on('a', 'in-progress', { worktree: worktree({ current: true }), lock: LOCK })],
    {},
    ['work', 'build a'],
  ],
  ['a unit that is named busy', [unit('a'), unit('b')], { busyNames: ['a'] }, ['work', 'build b']],
  [
    'an ambiguous branch',
    [on('a', 'in-progress', { worktree: worktree({ operation: 'rebase' }) }), unit('b')],
    {},
    ['work', 'build b', 'recover a'],
  ],
  [
    'a dead designer, whose unit waits for another',
    [on('a', 'done'), known(unit('b', 'idea', { dependsOn: ['a'] }), { branch: branch('b', DIRTY) })],
    {},
    ['work', 'design b', 'merge a'],
  ],
  [
    'uncommitted work that may not go on',
    [on('a', 'done'), known(behind('b', 'a'), { branch: branch('b', DIRTY) })],
    {},
    ['person', 'recover b', 'merge a'],
  ],
  ['pending CI', [checking], {}, ['wait']],
  ['a finished branch', [on('a', 'done'), behind('b', 'a')], {}, ['person', 'merge a']],
  ['a cycle', [behind('a', 'b'), behind('b', 'a')], {}, ['person', 'repair a', 'repair b']],
  ['units that are set aside', [parked, dormant, unit('m', 'done')], {}, ['done']],
  [
    'the same when others wait for them',
    [parked, dormant, behind('b', 'p', 'd')],
    {},
    ['person', 'decide p', 'decide d'],
  ],
  [
    'a verb with no command',
    [unit('a')],
    { dialect: { ...FREE, wording: () => ({ commands: {} }) } },
    ['person', 'build a'],
  ],
  [
    'a plan that cannot be read',
    [on('a', 'done')],
    { plan: { problem: { file: 'plan', message: 'broken' } } },
    ['blocked'],
  ],
  [
    'another plan with open work',
    [unit('m', 'done')],
    { plan: { otherPlans: [{ dialect: 'gsd', open: 2 }] } },
    ['person', 'decide null'],
  ],
  [
    'another plan that is finished',
    [unit('m', 'done')],
    { plan: { otherPlans: [{ dialect: 'gsd', open: 0 }] } },
    ['done'],
  ],
  ['two units on one branch', ON_ONE_BRANCH, {}, ['work', 'build a']],
  ['the second of them, by name', ON_ONE_BRANCH, { only: 'b' }, ['wait']],
  ['a dormant unit, by name', [dormant], { only: 'd' }, ['work', 'build d']],
  ['a unit behind a person', [on('a', 'done'), behind('b', 'a')], { only: 'b' }, ['person']],
  ['a unit behind a person and an agent', [on('a', 'done'), unit('s'), behind('b', 'a', 's')], { only: 'b' }, ['wait']],
  ['a merged unit', [unit('m', 'done'), unit('s')], { only: 'm' }, ['done']],
])('%s', (_, units, options, expected) => {
  expect(answer(units, options)).toEqual(expected);
});

test('an open issue that a unit waits for is a decision', () => {
  const waits = known(unit('a'), { links: { needs: [], issues: [{ number: 5, certain: true }], unknown: [] } });
  const snapshot = { issues: [{ number: 5, state: 'open', title: '', labels: [], comments: [] }] };
  expect(answer([waits], { snapshot })).toEqual(['person', 'decide #5']);
  expect(answer([waits], { snapshot, busyNames: ['#5'] })).toEqual(['wait']);
});
