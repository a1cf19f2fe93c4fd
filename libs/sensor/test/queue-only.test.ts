import { expect, test } from '@jest/globals';
import { DESIGNED_SPEC, isolatedEnv, ROADMAP, roadmapOf, tasksOf } from '@workflow-status/fixtures';
import { assessRepository } from '../src/assess-repository.js';
import { next } from '../src/present/next/index.js';
import { buildPhase, ID, planned } from './scenes.js';

const folder = (id, files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`docs/features/${id}/${name}`, text]));

const plan = () =>
  planned({
    [ROADMAP]: roadmapOf(
      ['01-base', 'done'],
      [ID, 'planned', '01'],
      ['05-late', 'planned', '04'],
      ['06-odd', 'planned', '04'],
    ),
    ...folder('05-late', {
      'TASKS.md': tasksOf('.'),
      'SPEC.md': DESIGNED_SPEC.replace('## Branch', '## Branch\n`work/x`'),
    }),
    ...folder('06-odd', { 'TASKS.md': Buffer.from('\ufeff## P1', 'utf16le') }),
  });

test.each([
  ['no branch', (repo) => repo, [ID]],
  ['a branch that its name explains', (repo) => buildPhase(repo.branch('feat/04-search'), 1), [ID]],
  [
    'work on a branch that only a SPEC names',
    (repo) => repo.branch('work/x').write({ 'src/a.ts': '' }),
    [ID, '05-late'],
  ],
])('with %s, next reads only the files that it needs, and answers the same', async (_, arrange, withTasks) => {
  const { dir } = arrange(plan());
  const read = (queueOnly) =>
    assessRepository({ dialect: 'lane', offline: true }, { cwd: dir, env: isolatedEnv() }, { queueOnly });
  const [lean, whole] = [await read(true), await read(false)];
  expect(next(lean)).toEqual(next(whole));
  expect(lean.assessment.units.filter(({ unit }) => unit.tasks.length > 0).map(({ id }) => id)).toEqual(withTasks);
});
