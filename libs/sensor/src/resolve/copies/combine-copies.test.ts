import { expect, test } from '@jest/globals';
import { unit } from '../../../test/facts.js';
import { chooseSides } from './combine-copies.js';
import { pairUnits } from './pair-units.js';

const BASE = unit('07-csv', 'planned');
const NO_FILES = { ours: false, onDefault: false };
const BOTH_FILES = { ours: true, onDefault: true };

/** The parts that the default branch gives. */
function fromDefault(ours, onDefault, { base = BASE, files = NO_FILES } = {}) {
  const sides = chooseSides({ ours: { ...BASE, ...ours }, onDefault: { ...BASE, ...onDefault }, base, files });
  return Object.keys(sides).filter((part) => sides[part] === 'onDefault');
}

test.each([
  [{ status: 'in-progress' }, { dependsOn: ['a'] }, {}, ['dependencies']],
  [{ dependsOn: ['a'] }, { status: 'in-progress' }, {}, ['status']],
  [{ dependsOn: ['a'], title: 'a' }, { dependsOn: ['b'], title: 'b' }, {}, ['name', 'dependencies']],
  [{ status: 'in-progress' }, { status: 'defined' }, { files: BOTH_FILES }, []],
  [{ status: 'in-progress' }, { status: 'done' }, { files: BOTH_FILES }, ['status', 'tasks']],
  [{ status: 'in-progress' }, { status: 'idea', shelved: 'retired' }, {}, ['status', 'shelving']],
  [{}, {}, { files: { ours: false, onDefault: true } }, ['tasks']],
  [{ status: 'in-progress' }, { status: 'done' }, { base: { ...BASE, status: 'done' }, files: BOTH_FILES }, []],
  [{}, { status: 'in-progress' }, { base: null }, ['status', 'tasks']],
])('with %j here and %j on the default branch (%#)', (ours, onDefault, options, parts) => {
  expect(fromDefault(ours, onDefault, options)).toEqual(parts);
});

test.each([
  [
    ['07-csv', '08-mail'],
    ['06-csv', '07-mail'],
    ['06-csv', '07-mail'],
  ],
  [['07-csv'], ['07-export'], ['07-export']],
  [['07-csv'], ['07-a', '07-b'], [undefined]],
  [['07-csv'], ['08-mail'], [undefined]],
])('%j are found again among %j', (ours, theirs, expected) => {
  const own = ours.map((id) => unit(id));
  const pairs = pairUnits(
    own,
    theirs.map((id) => unit(id)),
  );
  expect(own.map((item) => pairs.get(item)?.id)).toEqual(expected);
});
