import { expect, test } from '@jest/globals';
import { captionOf, plainTitle } from './title.js';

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

test.each([
  ['BACK-239', 'BACK-239', 'Sort the **board**', 'Sort the board'],
  ['api:BACK-239', 'BACK-239', 'Sort the board', 'Sort the board'],
  ['#2', '#2', '2 factor sign-in', '2 factor sign-in'],
  ['07-csv', '07', 'Export invoices', ''],
  ['sign-in', 'sign-in', 'Sign in', ''],
  ['web:sign-in', 'web:sign-in', 'Sign in with passkeys', ''],
  ['oauth2', 'oauth2', 'oauth2', ''],
])('%s with the key %s and the title %j has the caption %j', (id, key, title, caption) => {
  expect(captionOf({ id, key, title })).toBe(caption);
});
