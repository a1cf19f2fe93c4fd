import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { RUNS } from '../../test/arbitraries.js';
import { problems } from '../../test/documents.js';
import { scan } from '../index.js';

const kinds = (text) =>
  scan(text, 'f')
    .lines.map(({ kind }) => kind)
    .join(' ');

test.each([
  ['# a\r\n| b |\r- c\nd', 'heading row item text'],
  ['```\n# a\n~~~\n```\n# b', 'fence fenced fenced fence heading'],
  ['````md\n```js\n```\n````\n# b', 'fence fenced fenced fence heading'],
  ['```\n    ```\n`````\n# b', 'fence fenced fence heading'],
  ['- a\n\n      ~~~\n      - [ ] b\n      ~~~', 'item blank fence fenced fence'],
  ['- ```sh\n  # a\n  ```\n# b', 'item fenced fence heading'],
  ['```a``` b\n# c', 'text heading'],
  ['<!--\n```\n| a |\n-->\n# b', 'comment comment comment comment heading'],
  ['```\n<!--\n```\n# b', 'fence fenced fence heading'],
  ['<!-- | a | -->\n<!-- a\nb --> - [ ] c', 'comment comment item'],
  ['`<!--` opens one\n# a\n`-->`', 'text heading text'],
  ['   | a |\n\n    | b |\n    # c\n#d', 'row blank text text text'],
  ['a | b\n:-- | --:\n1 | 2\n\nc | d', 'row separator row blank text'],
  ['# | b\n--- | ---\n1 | 2', 'row separator row'],
  ['| a | b | c |\n1 | 2 | 3\nrun `a | b` first', 'row row text'],
  ['* * *\n---\n**a**', 'text text text'],
  ['---\ntype: fix\n# note\n---\n# a', 'front-matter front-matter front-matter front-matter heading'],
  ['---\n## P1\n- [ ] a\n---', 'text heading item text'],
  ['---\nLayer: ui\n- [ ] a\n---', 'text text item text'],
])('%j is %s', (text, expected) => {
  expect(kinds(text)).toBe(expected);
  expect(problems(scan(text, 'f'))).toEqual([]);
});

test.each([
  ['| a \\| b |  c|', { cells: ['a | b', 'c'], closed: true }],
  ['| a | b', { cells: ['a', 'b'], closed: false }],
  ['|| a <!-- x | y --> |', { cells: ['', 'a'] }],
  ['\ufeff##\xa0✅ **Size**: ##', { level: 2, text: '✅ **Size**:', name: 'size' }],
  ['# C#', { text: 'C#' }],
  ['\t12. [X] a', { indent: 4, marker: '12.', box: 'X', text: 'a' }],
  ['+ [~] a', { box: '~' }],
  ['- [] a', { box: ' ' }],
  ['-[ ]a', { box: ' ', text: 'a' }],
  ['- [x](url)', { box: null }],
])('reads the line %j', (text, expected) => expect(scan(text, 'f').lines[0]).toMatchObject(expected));

test('front matter has lower-case keys, and values without quotes or comments', () => {
  const { frontMatter } = scan('---\nType: "fix"\nscope: small # or large\n---\n', 'f');
  expect([...frontMatter]).toEqual([
    ['type', 'fix'],
    ['scope', 'small'],
  ]);
});

test.each([
  ['a\n~~~~\n~~~', 'unclosed-fence:2', /'~~~~'/],
  ['```\n## P2\n```sh\nls\n```', 'unclosed-fence:1', /not closed/],
  ['Title\n=====\n\nFindings\n--------', 'underlined-heading:4', /##/],
  ['a\n<!-- b', 'unclosed-comment:2', /-->/],
  ['<!-- a\n## P2\n- [ ] b <!-- c -->', 'unclosed-comment:1', /-->/],
  ['a\n<<<<<<< HEAD\nb\n=======', 'merge-conflict:2', /resolve/],
  [Buffer.from('# a', 'utf16le').toString(), 'not-utf8:null', /UTF-16.*save it as UTF-8/],
])('%j earns %s', (text, problem, message) => {
  const document = scan(text, 'f');
  expect(problems(document)).toEqual([problem]);
  expect(document.diagnostics[0].message).toMatch(message);
});

const words = fc.constantFrom('alpha', 'two words', '`code`', '**bold**', '[a](b)', 'é 😀', 'P1 — x');
const cells = (width) => fc.array(fc.oneof(words, fc.constant('a \\| b')), { minLength: width, maxLength: width });
const sample = fc.array(fc.constantFrom('# h', '| a |', '- [x] b', '', '``', 'text'), { maxLength: 4 });
const margin = fc.constantFrom('', ' ', '   ');
const block = fc.oneof(
  words,
  fc
    .tuple(margin, fc.integer({ min: 1, max: 6 }), words, fc.constantFrom('', ' ##'))
    .map(([space, level, text, end]) => `${space}${'#'.repeat(level)} ${text}${end}`),
  fc
    .tuple(fc.constantFrom('```', '~~~', '`````'), fc.constantFrom('', 'js'), sample)
    .map(([run, info, lines]) => [run + info, ...lines, run].join('\n')),
  sample.map((lines) => ['<!--', ...lines, '-->'].join('\n')),
  fc
    .tuple(
      fc.constantFrom('-', '*', '+', '1.', '1)'),
      fc.array(words, { minLength: 1, maxLength: 3 }),
      fc.constantFrom('', '\n   - [ ] nested'),
    )
    .map(([marker, items, nested]) => `${items.map((text) => `${marker} ${text}${nested}`).join('\n')}\n\nend of list`),
  fc
    .integer({ min: 2, max: 4 })
    .chain((width) =>
      fc.tuple(fc.array(cells(width), { minLength: 1, maxLength: 4 }), fc.constantFrom('|', ''), margin),
    )
    .map(([[header, ...rows], edge, space]) =>
      [header, header.map(() => ':--'), ...rows].map((row) => `${space}${edge}${row.join(' | ')}${edge}`).join('\n'),
    ),
);

function byMarkdownIt(text) {
  const found = [];
  const tokens = new MarkdownIt({ html: true }).parse(text, {});
  for (const [at, { type, tag, map }] of tokens.entries()) {
    if (type === 'heading_open') found.push([map[0] + 1, tag, tokens[at + 1].content]);
    if (type === 'list_item_open') found.push([map[0] + 1, 'item']);
    if (type === 'tr_open') found.push([map[0] + 1, 'row']);
    if (type === 'th_open' || type === 'td_open') found.at(-1).push(tokens[at + 1].content);
    if (type === 'fence') found.push([map[0] + 1, 'fence'], [map[1], 'fence']);
  }
  return found;
}

function byScan(text) {
  return scan(text, 'f').lines.flatMap((line) => {
    if (line.kind === 'heading') return [[line.line, `h${line.level}`, line.text]];
    if (line.kind === 'row') return [[line.line, 'row', ...line.cells]];
    return line.kind === 'item' || line.kind === 'fence' ? [[line.line, line.kind]] : [];
  });
}

test('agrees with markdown-it on well-formed documents', () => {
  const documents = fc.tuple(fc.array(block, { maxLength: 8 }), fc.constantFrom('\n', '\r\n'));
  const property = fc.property(documents, ([blocks, ending]) => {
    const text = `${blocks.join('\n\n')}\n`.replaceAll('\n', ending);
    expect(byScan(text)).toEqual(byMarkdownIt(text));
  });
  fc.assert(property, RUNS);
});
