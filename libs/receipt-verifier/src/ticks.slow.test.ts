import { expect, test } from '@jest/globals';
import { DIR, PLANNED_SPEC, planReviewed, PROGRESS, sense, SPEC_FILE, tasks, TASKS_FILE } from '../test/unit.js';

const ticked = { [TASKS_FILE]: tasks('xX ') };
const outcome = async (repo, options) => {
  const { label, ticksOnly } = await sense(repo, 'in-progress', options);
  return [label, ticksOnly];
};

test('ticks are told apart, committed or not', async () => {
  const { repo } = await planReviewed();
  expect(await outcome(repo.write(ticked))).toEqual(['stale', true]);
  expect((await sense(repo.commit())).reason).toBe(
    `stale-source-revision: only checkbox marks changed since the plan review, in ${TASKS_FILE}`,
  );
  expect(await outcome(repo, { commit: repo.head })).toEqual(['stale', true]);
});

test('when the reviewed commit is gone', async () => {
  const { repo } = await planReviewed();
  expect(await outcome(repo.commit(ticked).addOrigin().push().clone('--depth=1'))).toEqual(['stale', true]);
});

test('when some boxes were ticked at the review', async () => {
  const { repo } = await planReviewed({ plan: { [TASKS_FILE]: tasks('x  ') } });
  expect(await outcome(repo.commit(ticked))).toEqual(['stale', true]);
  expect(await outcome(repo.commit({ [TASKS_FILE]: tasks('   ') }))).toEqual(['stale', true]);
});

test('in the product half of the spec', async () => {
  const { repo } = await planReviewed();
  expect(await outcome(repo.commit({ [SPEC_FILE]: PLANNED_SPEC.replace('[ ]', '[x]') }))).toEqual(['stale', true]);
});

test('under a profile that is not the default one', async () => {
  const { repo } = await planReviewed({ files: { 'AGENTS.md': 'Be exact.\n' }, options: { profile: 'agents' } });
  expect(await outcome(repo.commit({ ...ticked, 'CLAUDE.md': 'Not bound.\n' }))).toEqual(['stale', true]);
});

test.each([
  ['a reworded task', { [TASKS_FILE]: tasks('xx ').replace('Task 2', 'Task two') }],
  ['a new task', { [TASKS_FILE]: tasks('xx  ') }],
  ['other line endings', { [TASKS_FILE]: tasks('xx ').replaceAll('\n', '\r\n') }],
  ['a new artifact', { [`${DIR}/decisions.md`]: '' }],
  ['a deleted artifact', { [`${DIR}/PLAN.md`]: null }],
  ['a changed context', { 'CLAUDE.md': 'Other.\n' }],
])('but not beside %s', async (_, files) => {
  const { repo } = await planReviewed({ plan: { [`${DIR}/PLAN.md`]: '# Plan\n' } });
  expect(await outcome(repo.commit({ ...ticked, ...files }))).toEqual(['stale', false]);
});

test.each([
  ['plan-review-pass', 'plan-review-fail', 'stale'],
  ['spec-review-pass', 'spec-review-fail', 'stale'],
  ['Policy: v1', 'Policy: v0', 'stale'],
  ['review-session', 'planning-session', 'self-approved'],
  ['2026-03-02', '2026-02-02', 'impossible-timeline'],
])('nor when the receipt would not be current anyway: %s becomes %s', async (from, to, label) => {
  const { repo } = await planReviewed();
  repo.commit({ ...ticked, [PROGRESS]: repo.read(PROGRESS).replaceAll(from, to) });
  expect(await outcome(repo)).toEqual([label, false]);
});
