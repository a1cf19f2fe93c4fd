import { expect, test } from '@jest/globals';
import { FEATURES, features, fixes, problems, row } from '../../test/documents.js';
import { repoInUrl, resolveDependencies } from '../index.js';

/** Each is `number:dependencies:status`. */
const featureRows = (specs) =>
  features(
    FEATURES +
      specs
        .map((spec) => spec.split(':'))
        .map(([number, deps = '', status = 'idea']) => row(number, 'a', status, deps, ''))
        .join(''),
  ).rows;
const fixRows = (...rows) =>
  fixes(row('Issue', 'Status', 'Depends on') + rows.map(([issue, deps]) => row(issue, 'pending', deps)).join('')).rows;

test.each([
  ['numbers compare as integers', ['9:7 07 #7 007-a', '07'], [1]],
  ['a range holds the rows that exist, but not its own', ['5:2–900000000000', '1', '8', '2'], [3, 2]],
  ['a fold is followed to its end', ['9:1', '1::folded → 2', '2::folded → 3', '3'], [3]],
  ['a row that absorbed its dependency is free', ['9:1', '1::folded → 9'], []],
  ['a retired row is dropped, a parked one kept', ['9:1 2 3', '1::declined', '2::deferred', '3::folded'], [2]],
  ['a retired row depends on nothing', ['9:1 404:cancelled', '1'], []],
  ['a row can depend on itself', ['9:9'], [0]],
])('%s', (_, specs, edges) => {
  const resolved = resolveDependencies(featureRows(specs));
  expect([resolved.edges[0], resolved.diagnostics]).toEqual([edges, []]);
});

test.each([
  [['9:99'], /9-a depends on '99', which matches no row/],
  [['9:20-30'], /matches no row/],
  [['9:1', '1::folded → 2'], /folded into a row that does not exist/],
  [['9:#1', '1::folded → 2', '2::folded → 1'], /folded back/],
])('%j leads nowhere', (specs, message) => {
  const { edges, unknown, diagnostics } = resolveDependencies(featureRows(specs));
  expect([edges[0], unknown[0].length]).toEqual([[], 1]);
  expect(diagnostics).toMatchObject([
    { code: 'unknown-dependency', file: 'ROADMAP.md', line: 3, message: expect.stringMatching(message) },
  ]);
});

test('a number without a row can be an issue', () => {
  const rows = featureRows(['9:#40 41']);
  expect(resolveDependencies(rows)).toMatchObject({ issues: [[40]], unknown: [[{ number: 41 }]] });
  expect(resolveDependencies(rows, { bareNumbersAreIssues: true })).toMatchObject({
    issues: [[40, 41]],
    unknown: [[]],
  });
});

test('each row looks among its own kind first', () => {
  const rows = [...featureRows(['5', '6:5 61', '7:fix-5']), ...fixRows(['#5', ''], ['#60, #61', '#5 7'])];
  expect(resolveDependencies(rows)).toMatchObject({
    edges: [[], [0, 4], [3], [], [3, 2]],
    duplicates: [],
    diagnostics: [],
  });
});

test('a shared number stands for all its rows', () => {
  const resolved = resolveDependencies(featureRows(['1', '01', '2:1']));
  expect(resolved).toMatchObject({ edges: [[], [], [0, 1]], duplicates: [[0, 1]] });
  expect(problems(resolved)).toEqual(['duplicate-number:3', 'duplicate-number:4']);
  expect(resolved.diagnostics[0].message).toContain('01-a (ROADMAP.md:4)');
});

test('ranges cannot multiply into a quadratic graph', () => {
  const { edges, unknown, diagnostics } = resolveDependencies(
    featureRows(Array.from({ length: 5000 }, (_, n) => `${n}:0-5000`)),
  );
  expect(edges.flat().length).toBeLessThanOrEqual(1_005_000);
  expect([unknown.at(-1).length, diagnostics.at(-1).code]).toEqual([1, 'too-many-dependencies']);
});

test.each([
  ['other/lib', 1, ['our/shop'], 'done', 'unknown'],
  ['other/lib', 40, ['our/shop'], 'done', 'unknown'],
  ['Our/Shop', 1, ['our/shop'], 'done', 'edges'],
  ['our/shop', 40, ['our/shop'], 'done', 'issues'],
  ['other/lib', 40, [], 'done · [#9](https://x.dev/our/shop/pull/9)', 'unknown'],
  ['our/shop', 1, [], 'done · [#9](https://x.dev/our/shop/pull/9)', 'edges'],
  ['other/lib', 1, [], 'done', 'unknown'],
  ['our/shop', 40, [], 'done', 'issues'],
  ['our/shop', 52, [], 'done', 'edges'],
])(
  'a link to %s#%i, with the names %j and a row that says %s, is among the %s',
  (repo, number, repos, status, list) => {
    const link = `[#${number}](https://x.dev/${repo}/issues/${number})`;
    const { rows } = features(FEATURES + row('9', 'a', 'idea', link, '') + row('1', 'b', status, '', ''));
    const resolved = resolveDependencies([...rows, ...fixRows(['#52', ''])], { repos });
    expect(['edges', 'issues', 'unknown'].filter((name) => resolved[name][0].length > 0)).toEqual([list]);
    expect(problems(resolved)).toEqual(list === 'unknown' ? ['unknown-dependency:3'] : []);
  },
);

test.each([
  ['https://github.com/Our/Shop.js/pull/3/files', 'our/shop.js'],
  ['https://gitlab.com/group/our/shop/-/issues/3', 'our/shop'],
  ['../../../other/lib/issues/3', 'other/lib'],
  ['../../issues/3', null],
  ['docs/notes/issues/3', null],
  ['https://example.com/issues/3', null],
])('the repository in %s', (url, repo) => expect(repoInUrl(url)).toBe(repo));

test('a dependency whose row is gone can be met', () => {
  const resolved = resolveDependencies(featureRows(['9:1 2 3', '3']), { isGone: ({ number }) => number !== 2 });
  expect(resolved).toMatchObject({ edges: [[1], []], unknown: [[{ number: 2 }], []], diagnostics: [{ line: 3 }] });
});
