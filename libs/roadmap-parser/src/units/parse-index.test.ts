import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { noisyRow, RUNS } from '../../test/arbitraries.js';
import { FEATURES, features, fixes, problems, row } from '../../test/documents.js';
import { EXPECTED_HEADER, parseRoadmap, scan } from '../index.js';

const ONE = row('01', '`a`', 'done', '—', 'First');
const TWO = row('02', 'b', 'defined', '01', 'Second');
const CLEAN = FEATURES + ONE + TWO;
const ids = ({ rows }) => rows.map(({ id }) => id);
const withoutLines = ({ rows }) => rows.map((unit) => ({ ...unit, line: 0 }));

describe('a feature index', () => {
  test('gives whole records', () => {
    const text =
      row('#', 'Slug', 'Status', 'Size', 'Depends on', 'Summary', 'Issue') +
      row('007', 'csv', 'planned', 'm', '1', 'Export', '#4');
    expect(features(text)).toEqual({
      hasTable: true,
      diagnostics: [],
      rows: [
        {
          kind: 'feature',
          id: '007-csv',
          number: 7,
          numberText: '007',
          slug: 'csv',
          safe: true,
          status: 'planned',
          statusCell: 'planned',
          statusWord: 'planned',
          mapped: false,
          unknownStatus: false,
          statusDoubt: false,
          provesMerge: true,
          pending: false,
          shelved: null,
          foldedInto: null,
          carriedBy: null,
          pr: null,
          deps: [{ text: '1', number: 1, through: null, issueRef: false, fixRef: false, repo: null }],
          unreadableDeps: [],
          issues: [4],
          issueRepo: null,
          counter: null,
          folder: null,
          branch: null,
          size: 'M',
          summary: 'Export',
          file: 'ROADMAP.md',
          line: 2,
        },
      ],
    });
  });

  test.each(
    Object.entries({
      'saved on Windows': `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`,
      'with lone carriage returns': CLEAN.replaceAll('\n', '\r'),
      'with no-break spaces': CLEAN.replaceAll(' ', '\xa0'),
      'with a decorated header': row('**No.**', '`SLUG`', '_status_', 'depends_on', 'Summary') + ONE + TWO,
      'with another name for the number': row('Feature', 'Slug', 'Status', 'Dependencies', 'Summary') + ONE + TWO,
      'under Blockers': CLEAN.replace('Depends on', 'Blockers'),
      'under a header for both kinds': CLEAN.replace('Depends on', 'Depends on (hard / soft)'),
      'in a quote': CLEAN.replace(/^\|/gm, '> |'),
      'with a wiki link': CLEAN.replace('`a`', '[[a]]'),
      'with full-width pipes': FEATURES + ONE.replaceAll('|', '｜') + TWO.replaceAll(' | ', ' ｜ '),
      'with no separator': `${EXPECTED_HEADER}\n${ONE}${TWO}`,
      'with a gap': `${FEATURES}${ONE}\nSome prose.\n\n| | | | | |\n${TWO}`,
      'with a divider': `${FEATURES}${ONE}|-|-|-|-|-|\n${TWO}`,
      'in two tables': `${FEATURES}${ONE}## Later\n${FEATURES}${TWO}`,
      'with no opening pipes': CLEAN.replace(/^\| /gm, ''),
      'with no closing pipes': CLEAN.replace(/ \|$/gm, ''),
      'with no outer pipes': CLEAN.replace(/^\| | \|$/gm, ''),
      'with one opening pipe missing': FEATURES + ONE + TWO.slice(2),
      'with a doubled pipe': `${FEATURES}${ONE}|${TWO}`,
      'with text after the last pipe': CLEAN.replace(/(Summary|First) \|/g, '$& trailing'),
      'with colour codes around the header': CLEAN.replace(/.+/, '\x1b[32m$&\x1b[0m'),
      'with linked and bold cells':
        FEATURES + ONE + row('[**02**](x)', '[`b`](./02-b/)', 'defined', '[01](x)', 'Second'),
      'beside a legend': `${row('Status', 'Meaning')}|-|-|\n${row('idea', 'a thought')}\n${CLEAN}`,
      'beside samples': `${CLEAN}<!--\n${ONE}-->\n~~~\n${ONE}~~~\n`,
      'with a placeholder': CLEAN + row('_(none)_', '', '', '', ''),
    }),
  )('reads the same %s', (_, text) => {
    expect(withoutLines(features(text))).toEqual(withoutLines(features(CLEAN)));
    expect(problems(features(text))).toEqual([]);
  });

  test.each([
    ['unreadable-row:3', FEATURES + row('7a', 'a', 'idea', '', ''), []],
    ['unreadable-row:3', FEATURES + row('', 'a', 'idea', '', ''), []],
    ['unreadable-row:3', FEATURES + row('9'.repeat(20), 'a', 'idea', '', ''), []],
    ['label-row:3', FEATURES + row('**Later**', '', '', '', '') + ONE, ['01-a']],
    ['row-without-header:5', `${FEATURES}${ONE}### Later\n${TWO}`, ['01-a']],
    ['stray-row:4', `${FEATURES}${ONE}    ${TWO}`, ['01-a']],
    ['stray-row:4', `${FEATURES}${ONE}> ${TWO}`, ['01-a']],
    ['stray-row:4', `${FEATURES}${ONE}\x1b[32m${TWO}`, ['01-a']],
    ['stray-row:5', `${FEATURES}${ONE}\n02 | b | defined`, ['01-a']],
    ['ragged-row:3', FEATURES + row('01', 'a', 'done'), ['01-a']],
    ['unknown-table:5', `${FEATURES}${ONE}\n${row('NN', 'Name', 'State')}|-|-|-|\n${TWO}`, ['01-a']],
    ['unclosed-fence:4', `${FEATURES}${ONE}\`\`\`\n${TWO}`, ['01-a']],
    ['duplicate-column:1', row('NN', 'Slug', 'Status', 'Depends on', 'Slug') + ONE, ['01-a']],
    ['no-dependency-column:1', row('NN', 'Slug', 'Status', 'Extra', 'Summary') + TWO, ['02-b']],
  ])('%s', (problem, text, expected) => {
    expect([problems(features(text)), ids(features(text))]).toEqual([[problem], expected]);
  });

  test('every column of dependencies is read, but not one of soft ones', () => {
    const text =
      row('NN', 'Slug', 'Status', 'Deps (soft)', 'Depends on', 'Blocked by') + row('9', 'a', 'idea', '1', '2', '3');
    expect(features(text).rows[0].deps.map(({ number }) => number)).toEqual([2, 3]);
  });

  test('a column that seems to hold dependencies holds its rows until the config names it', () => {
    const text = CLEAN.replace('Depends on', 'Tras');
    expect(features(text)).toMatchObject({
      rows: [{ unreadableDeps: [] }, { unreadableDeps: ['01'] }],
      diagnostics: [
        { code: 'unread-dependency-column', message: expect.stringContaining('{"columns": {"dependsOn": "Tras"}}') },
      ],
    });
    expect(parseRoadmap(text, 'ROADMAP.md', { columns: { dependsOn: 'Tras' } }).features).toEqual(features(CLEAN));
  });

  test("a team's own headers and words", () => {
    const text =
      row('Nombre', 'Nº', '状态', 'Status') + row('a', '1', 'En curso (Ana)', 'x') + row('b', '2', '🧊', 'x');
    const options = {
      columns: { id: 'Nº', name: 'nombre', status: '状态' },
      statuses: { 'en curso': 'in-progress', '🧊': 'parked' },
    };
    expect(parseRoadmap(text, 'f', options).features).toMatchObject({
      rows: [
        { id: '1-a', status: 'in-progress', mapped: false },
        { id: '2-b', shelved: 'parked' },
      ],
      diagnostics: [],
    });
  });

  test('a long run of blank lines is not kept, and moves no line number', () => {
    const text = `${FEATURES}${'\r\n'.repeat(500_000)}${ONE}## Fixes\n${row('Issue', 'Status')}${row('#5', 'idea')}`;
    expect(scan(text, 'f').lines.length).toBeLessThan(200);
    expect(parseRoadmap(text, 'f')).toMatchObject({
      features: { rows: [{ line: 500_003 }] },
      fixes: { rows: [{ line: 500_006 }] },
    });
  });

  test('an unescaped pipe goes back into the summary', () => {
    const index = features(row('NN', 'Slug', 'Summary', 'Status') + row('01', 'a', '`x | y`', 'done'));
    expect(index.rows).toMatchObject([{ summary: '`x | y`', status: 'done' }]);
    expect(index.diagnostics).toMatchObject([{ code: 'ragged-row', message: expect.stringContaining('\\|') }]);
  });

  test.each(['../x', 'a b', 'a*b', '<slug>', '', 'a\x1bb', 'a\x1b[31m\u202eb'])(
    'the slug %j is listed but not safe',
    (slug) => {
      const index = features(FEATURES + row('01', slug, 'idea', '', ''));
      expect([index.rows[0].safe, problems(index)]).toEqual([false, ['unsafe-slug:3']]);
    },
  );

  test('an empty table is a table, and headings are none', () => {
    expect(features(FEATURES)).toEqual({ rows: [], hasTable: true, diagnostics: [] });
    const diagnostic = {
      code: 'no-feature-table',
      severity: 'error',
      line: null,
      message: expect.stringContaining(EXPECTED_HEADER),
    };
    expect(features('### 01 — auth\n')).toMatchObject({ hasTable: false, diagnostics: [diagnostic] });
  });

  test('every row is parsed or diagnosed', () => {
    const saysSomething = (text) => /[b-df-mp-z\d]/i.test(text);
    const visibleRow = noisyRow.filter((text) => saysSomething(text) && !text.includes('<!--'));
    const property = fc.property(fc.array(fc.oneof(visibleRow, fc.constant(TWO.trim()))), (lines) => {
      const { rows, diagnostics } = features(FEATURES + lines.join('\n'));
      const accounted = new Set([...rows, ...diagnostics].map(({ line }) => line));
      expect(lines.filter((_, index) => !accounted.has(index + 3))).toEqual([]);
    });
    fc.assert(property, RUNS);
  });
});

describe('a fix index', () => {
  const A = row('Folder', 'Topic', 'Status', 'Depends on', 'Issue');
  const B = row('Issue', 'Topic', 'Status', 'Notes');
  const C = row('#', 'Slug', 'Issue', 'Status', 'Branch', 'PR');

  test.each([
    [
      A + row('`52-cache`', 'a stale cache', 'pending', '#48', '#52'),
      { slug: 'cache', folder: '52-cache', summary: 'a stale cache', pending: true, mapped: false },
    ],
    [A + row('', 'a stale cache', 'done', '—', '#52'), { slug: '', folder: null, status: 'done' }],
    [A + row('[docs/fix/52-cache/](x)', 'x', 'done', '—', '—'), { folder: '52-cache', issues: [] }],
    [A + row('52-53-cache', 'x', 'done', '—', '#53, #52 (like #40)'), { issues: [53, 52] }],
    [
      B + row('[#52](https://x/issues/9)', 'cache', 'in-progress', 'soon'),
      { slug: 'cache', summary: 'soon', counter: null },
    ],
    [B + row('[52](x) [#7](https://x/pull/7)', '`cache`', 'done', ''), { issues: [52], pr: { number: 7 } }],
    [B + row('52', 'cache', 'done', ''), { issues: [52] }],
    [B + row('[issue](https://x/issues/52)', 'cache', 'done', ''), { issues: [52] }],
    [
      C + row('3', 'cache', '#52', 'pr-open', '`fix/3-cache`', '#60'),
      { counter: 3, status: 'done', branch: 'fix/3-cache', pr: { number: 60 } },
    ],
  ])('%s', (text, expected) => {
    expect(fixes(text)).toMatchObject({
      rows: [{ kind: 'fix', id: 'fix-52', number: 52, safe: true, ...expected }],
      diagnostics: [],
    });
  });

  test.each(['(none)', '_(none)_', '_none active_', '—'])('%s only holds a place', (cell) => {
    expect(fixes(A + row(cell, '', '', '', ''))).toEqual({ rows: [], hasTable: true, diagnostics: [] });
  });

  test.each([
    ['unreadable-row:2', C + row('3', 'cache', '—', 'planned', '', '')],
    ['unsafe-slug:2', A + row('../52-x', 'x', 'done', '—', '#52')],
    ['no-fix-table:null', 'See the roadmap.'],
  ])('%s', (problem, text) => expect(problems(fixes(text))).toEqual([problem]));

  test('can be a section of the roadmap', () => {
    const text = `## Fixes\n### Active\n${C}${row('3', 'cache', '#52', 'idea', '', '')}## Features\n${CLEAN}`;
    expect(parseRoadmap(text, 'f')).toMatchObject({
      features: { diagnostics: [] },
      fixes: { rows: [{ id: 'fix-52', line: 4 }] },
    });
    expect([ids(features(text)), ids(fixes(text))]).toEqual([['01-a', '02-b'], ['fix-52']]);
    expect(parseRoadmap(CLEAN, 'f').fixes).toBeNull();
  });
});

test.each([
  [
    features,
    {
      NN: '07',
      Slug: 'csv',
      Status: 'done',
      Size: 'L',
      'Depends on': '04 · 05 (soft)',
      Summary: 'Export',
      Issue: '#9',
      PR: '#31',
    },
  ],
  [fixes, { Folder: '52-cache', Topic: 'a stale cache', Status: 'pending', 'Depends on': '#48', Issue: '#52' }],
  [fixes, { '#': '3', Slug: 'cache', Issue: '#52', Status: 'planned', Branch: 'fix/3-cache', PR: '#60' }],
])('the order of columns changes nothing (%#)', (parse, unit) => {
  const columns = Object.entries(unit);
  const read = (order) => parse(row(...order.map(([name]) => name)) + row(...order.map(([, cell]) => cell)));
  expect(read(columns).rows).toHaveLength(1);
  const orders = fc.shuffledSubarray(columns, { minLength: columns.length });
  fc.assert(
    fc.property(orders, (order) => void expect(read(order)).toEqual(read(columns))),
    RUNS,
  );
});
