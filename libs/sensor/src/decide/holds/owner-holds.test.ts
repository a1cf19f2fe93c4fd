import { expect, test } from '@jest/globals';
import { answerOf } from '../../../test/boards.js';
import { assessed, branch, commits, judged, known, unit } from '../../../test/facts.js';
import { renderNext } from '../../present/next/index.js';

const holdsOf = (item, options) => judged(item, options).verdict.holds.map(({ code }) => code);

test.each([
  [['ben'], {}, ['assigned']],
  [['ben'], { git: { identity: null } }, ['assigned']],
  [['maia', 'abbott'], {}, ['assigned']],
  [['ben'], { agents: ['@Ben'] }, []],
  [['ben'], { agents: ['*'] }, []],
  [['ben', 'kim'], {}, []],
  [['Kim Lee'], {}, []],
  [['kl'], {}, []],
  [['claude-code'], {}, []],
  [['my-app[bot]'], {}, []],
])('a unit assigned to %j, with %j', (assignees, options, expected) => {
  expect(holdsOf(unit('a', 'planned', { assignees }), options)).toEqual(expected);
});

const byAna = commits(['tip', 'a.ts']).map((commit) => ({
  ...commit,
  author: { name: 'Ana', email: 'ana@example.com' },
}));

test.each([
  ['that a person began', { local: null, commits: byAna }, {}, ['owned-branch']],
  ['that we began', { local: null }, {}, []],
  ['that is also here', { commits: byAna }, {}, []],
  ['of one of our agents', { local: null, commits: byAna }, { agents: ['ana'] }, []],
  ['with no identity to compare', { local: null, commits: byAna }, { git: { identity: null } }, []],
])('a remote branch %s', (_, on, options, expected) => {
  expect(holdsOf(known(unit('a'), { branch: branch('a', on) }), options)).toEqual(expected);
});

test.each([
  [{ labels: ['api', 'Needs-Human'] }, ['for-people']],
  [{ forPeople: 'has only manual tasks left' }, ['for-people']],
  [{ labels: ['api'] }, []],
])('a unit with %j', (fields, expected) => {
  expect(holdsOf(unit('a', 'planned', fields))).toEqual(expected);
});

test('many holds of one kind take one line, with the config that lifts them', () => {
  const units = ['ben', 'ana', 'ben', 'ben'].map((name, n) => unit(`u${n}`, 'planned', { assignees: [name] }));
  const text = renderNext(
    answerOf({ assessment: assessed([...units, unit('x', 'planned', { forPeople: 'is manual' })]) }),
  );
  expect(text.split('Needs a person\n')[1]).toBe(
    '  x        decide  is manual\n' +
      '  4 units  owner   such as u0 is assigned to ben. To hand them to agents, add "agents": ["ben", "ana"] to the config\n',
  );
});
