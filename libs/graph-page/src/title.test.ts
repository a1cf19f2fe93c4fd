import { expect, test } from '@jest/globals';
import { plainTitle } from './title.js';

test.each([
  ['**Bold**, _slanted_ and `code`', 'Bold, slanted and code'],
  ['See [the spec](docs/a_(b).md) and ![a chart](c.png)', 'See the spec and a chart'],
  ['Pay by ~~cheque~~ card', 'Pay by card'],
  ['One<br>two\nthree', 'One two three'],
  ['R&amp;D \\| <https://example.com>', 'R&D | https://example.com'],
  ['user_id of List<T>, 2 * 3 and `**/*.ts`', 'user_id of List<T>, 2 * 3 and **/*.ts'],
  ['a&#x202e;b', 'a b'],
  [`[short](https://example.com/${'x'.repeat(200)})`, 'short'],
  ['🎉'.repeat(200), `${'🎉'.repeat(159)}…`],
])('%s reads as %s', (source, text) => {
  expect(plainTitle(source)).toBe(text);
});
