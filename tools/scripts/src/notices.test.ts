import { expect, test } from '@jest/globals';
import { Repo } from '@workflow-status/fixtures';
import { thirdPartyNotices } from './notices.js';

const manifest = (name, rest) => JSON.stringify({ name, version: '1.0.0', license: 'MIT', ...rest });

test('each bundled package is listed once, with its own licence', () => {
  const { dir } = Repo.init().write({
    'node_modules/@a/b/package.json': manifest('@a/b'),
    'node_modules/@a/b/LICENSE.md': 'Terms of b\n',
    'node_modules/@a/b/node_modules/c/package.json': manifest('c'),
    'node_modules/@a/b/node_modules/c/licence': 'Terms of c\n',
  });
  const inputs = [
    'src/main.ts',
    'node_modules/@a/b/x.js',
    'node_modules/@a/b/lib/y.js',
    'node_modules/@a/b/node_modules/c/z.js',
  ];
  expect(
    thirdPartyNotices(dir, inputs)
      .split(/\n\n-+\n\n/)
      .slice(1),
  ).toEqual(['@a/b 1.0.0 (MIT)\n\nTerms of b', 'c 1.0.0 (MIT)\n\nTerms of c\n']);
});

test('a package with no licence file is credited if it names MIT and an author, and otherwise stops the build', () => {
  const { dir } = Repo.init().write({
    'node_modules/c/package.json': manifest('c', { author: 'Its author' }),
    'node_modules/d/package.json': manifest('d', { author: 'Its author', license: 'Apache-2.0' }),
  });
  expect(thirdPartyNotices(dir, ['node_modules/c/z.js'])).toContain('c 1.0.0 (MIT)\n\nBy Its author.');
  expect(() => thirdPartyNotices(dir, ['node_modules/d/z.js'])).toThrow('d has no licence file');
});
