import { expect, it } from '@jest/globals';
import { diskState, Repo } from '@workflow-status/fixtures';
import { openIn, statusOf, textOf } from '../test/backends.js';
import { wrappedGit } from '../test/wrapped-git.js';

/** Its remote is a plain path. `topic` is unmerged, and `squashed` was taken in and then overwritten. */
function bloblessClone() {
  const source = Repo.create({ 'docs/a.md': 'a\n', 'docs/b.md': 'b\n' });
  source.branch('topic').commit({ 'docs/a.md': 'topic\n' }).push();
  source.checkout('main').branch('squashed').commit({ 'docs/a.md': 'squashed\n' }, 'Work').push();
  source.checkout('main').commit({ 'docs/a.md': 'squashed\n' }).commit({ 'docs/a.md': 'later\n' }).push();
  source.git('-C', '../origin.git', 'config', 'uploadpack.allowFilter', 'true');
  const clone = source.clone('--filter=blob:none');
  clone.git('remote', 'set-url', 'origin', `${source.home}/origin.git`);
  clone.git('config', 'protocol.file.allow', 'always');
  return clone;
}

it.each([
  ['this git', ''],
  ['a git that does not know GIT_NO_LAZY_FETCH', 'unset GIT_NO_LAZY_FETCH'],
])('fetches nothing with %s, and loses only what needs an absent blob', async (_, script) => {
  const clone = bloblessClone();
  const [main, topic, squashed] = clone.git('rev-parse', 'main', 'origin/topic', 'origin/squashed').split('\n');
  const local = clone.commit({ 'docs/b.md': 'b\nmore\n' }).write({ 'new.md': '' }).head;
  const before = diskState(clone.home);
  const reader = await openIn(clone, { env: wrappedGit(script) });

  const files = reader.files({ commit: topic });
  expect(await files.readAll(['docs/a.md', 'docs/b.md'])).toMatchObject([
    { kind: 'unreadable', reason: 'io', detail: expect.stringContaining('git fetch --refetch --no-filter') },
    { kind: 'file' },
  ]);
  const missing = { reason: { name: 'GitError', code: 'missing-object' } };
  expect(
    await Promise.allSettled([
      reader.diff(main, topic),
      reader.diff(main, local),
      reader.addedLines(main, topic, 'docs/a.md'),
      reader.addedLines(main, local, 'docs/b.md'),
    ]),
  ).toMatchObject([missing, { value: [{ path: 'docs/b.md', lines: 1 }] }, missing, { value: ['more'] }]);
  expect(await reader.log([topic], [main])).toMatchObject([{ paths: ['docs/a.md'] }]);
  expect(await reader.changedPaths(main, topic)).toEqual(['docs/a.md']);
  expect(await reader.commitsTouching(main, ['docs'], 9)).toHaveLength(3);
  expect(await Promise.all([reader.mergedInto(squashed, main), reader.mergedInto(topic, main)])).toEqual([
    'squash',
    null,
  ]);
  expect(await statusOf(reader)).toEqual(['new.md']);
  expect(await reader.commit('1'.repeat(40))).toBeNull();
  expect(diskState(clone.home)).toEqual(before);

  clone.git('fetch', '--refetch', '--no-filter');
  expect(await textOf((await openIn(clone)).files({ commit: topic }), 'docs/a.md')).toBe('topic\n');
});
