// Two plans each have a unit `5-dark-mode`.
import { expect, test } from '@jest/globals';
import { Repo } from '@workflow-status/fixtures';
import { gate } from '../src/present/gate.js';
import { answerOf, API, ask, board, dark, read, UI } from './monorepo.js';

const NAME = 'feat/5-dark-mode';
const twins = () => Repo.create({ [API]: dark(), [UI]: dark() });
const onBranch = (repo, name, files) => repo.branch(name).commit(files).push().checkout('main');
const ownersOf = ({ envelope }, name) =>
  envelope.detail.features.filter(({ branch }) => branch === name).map(({ id }) => id.split(':')[0]);

test.each([
  ['it names', 'feat/api/5-dark-mode', { 'libs/ui/a.ts': '' }, ['api']],
  ['it names with a hyphen', 'feat/api-5-dark-mode', { 'a.ts': '' }, ['api']],
  ['whose file it changes', NAME, { [UI]: dark('wip'), 'apps/api/a.ts': '' }, ['ui']],
  ['whose folder it touches', NAME, { 'libs/ui/a.ts': '' }, ['ui']],
  ['of each folder that it touches', NAME, { 'libs/ui/a.ts': '', 'apps/api/a.ts': '' }, ['api', 'ui']],
])('a branch belongs to the plan %s', async (_, name, files, owners) => {
  expect(ownersOf(await read(onBranch(twins(), name, files)), name)).toEqual(owners);
});

test("a branch that fits one plan is that plan's, wherever it works", async () => {
  const repo = onBranch(Repo.create({ [API]: board('6 | Themes | todo'), [UI]: dark() }), NAME, {
    'apps/api/a.ts': '',
  });
  expect(ownersOf(await read(repo), NAME)).toEqual(['ui']);
});

test('a new name avoids a branch that git would need as a folder', async () => {
  const repo = twins();
  repo.git('branch', 'feat/api');
  expect((await ask(repo)).work.map(({ branch }) => branch)).toEqual(['feat/api-5-dark-mode', 'feat/ui/5-dark-mode']);
});

test.each([
  ['libs/ui/a.ts', [false, true, false]],
  ['apps/api/a.ts', [true, false, true]],
  ['shared/a.ts', [false, false, false]],
])('a merged PR that changed %s, and whose branch is gone, opens the gates %j', async (file, expected) => {
  const repo = twins()
    .commit({ [file]: '' })
    .push();
  const pulls = [{ number: 4, state: 'merged', headRef: NAME, mergeSha: repo.head }];
  const [both, alone] = [await read(repo, { pulls }), await read(repo, { pulls, root: 'apps/api' })];
  expect(
    [gate(both, 'api:5', 'in-head'), gate(both, 'ui:5', 'in-head'), gate(alone, '5', 'in-head')].map(
      ({ passed }) => passed,
    ),
  ).toEqual(expected);
});

test("a commit that names a unit of one plan casts no doubt on the other's", async () => {
  const repo = twins().commit({ 'libs/ui/a.ts': '' }, '5-dark-mode: add the theme').push();
  expect((await ask(repo)).work).toMatchObject([
    { unit: 'api:5-dark-mode', action: 'build' },
    { unit: 'ui:5-dark-mode', action: 'confirm' },
  ]);
});

test('built branches of different plans are tried against each other', async () => {
  const repo = onBranch(twins(), 'feat/api/5-dark-mode', { [API]: dark('done'), 'lock.json': '1\n' });
  const reading = await read(onBranch(repo, 'feat/ui/5-dark-mode', { [UI]: dark('done'), 'lock.json': '2\n' }));
  expect(answerOf(reading).waiting[0]).toMatchObject({ unit: 'api:5-dark-mode', conflicts_with: ['ui:5-dark-mode'] });
  expect(reading.assessment.overlaps).toMatchObject([{ files: ['lock.json'], conflict: true }]);
});

test("uncommitted work outside the plan's folder is an interrupted turn of its unit", async () => {
  const repo = twins().branch('feat/ui/5-dark-mode').write({ 'shared/a.ts': '' });
  expect((await ask(repo)).work[0]).toMatchObject({ unit: 'ui:5-dark-mode', resume: true });
});

test('each plan records its status files on a branch of its own', async () => {
  const repo = twins()
    .commit({ 'apps/api/.workflow-status/5.md': 'done\n', 'libs/ui/.workflow-status/5.md': 'done\n' })
    .push();
  expect((await ask(repo)).work).toMatchObject([
    { action: 'record', cwd: 'apps/api', branch: 'chore/api/record-statuses' },
    { action: 'record', cwd: 'libs/ui', branch: 'chore/ui/record-statuses' },
  ]);
});
