import { expect, test } from '@jest/globals';
import { selectProductHalf } from './index.js';

const sections = (names) =>
  names
    .split(',')
    .map((name) => `## ${name}\n`)
    .join('');
const HALF = `intro\n# Title\n${sections('Goal,Branch,Extra,Size,Dependencies,Product half,Design status')}`;
const SCOPE = 'Non-goals,Future cost,Applicable tests,Known pre-existing issues,Tasks';

test.each([
  ['to the end', 'done', 'done\n'],
  ['to the next second-level heading', '### Kept\n---\n \n\n## Later\nx\n', '### Kept\n---\n'],
  ['to the next title', 'a\r\nb\rc\n# Appendix\n', 'a\nb\nc\n'],
  [
    'past a fenced heading',
    '````\n```\n## Goal\n~~~~\n```` x\n## In\n ````` \n## Out\n',
    '````\n```\n## Goal\n~~~~\n```` x\n## In\n ````` \n',
  ],
  ['not past an indented fence', '    ```\n## Out\n', '    ```\n'],
])('selects from the first line %s', (_, tail, kept) => {
  expect(selectProductHalf(HALF + tail)).toEqual({ ok: true, text: HALF + kept });
});

test.each([
  `Objective,Why,User outcome,Acceptance criteria,Impact,${SCOPE},Evidence,Progress log,Next,References`,
  `Objective,Why,User outcome,Acceptance criteria,${SCOPE},Evidence,Progress log,Next,References`,
  `Specs,Impact,${SCOPE},Findings,Log,Next,References`,
])('knows the template %s', (names) => {
  const text = `# Title\n${sections(names)}`;
  expect(selectProductHalf(`${text}## Later\n`)).toEqual({ ok: true, text });
});

test.each([
  [HALF.replace('# Title', '# '), 'selector-title-missing', '<title>'],
  [HALF.replace('## Size', '## Size '), 'selector-heading-missing', 'Size'],
  [HALF + sections('Size,Goal'), 'selector-heading-duplicate', 'Size'],
  [
    `# Title\n${sections('Size,Goal,Branch,Dependencies,Product half,Design status')}`,
    'selector-heading-order',
    'Goal',
  ],
])('refuses %j', (text, code, heading) => {
  expect(selectProductHalf(text)).toEqual({ ok: false, code, heading });
});
