import { expect, it } from '@jest/globals';
import { scratchDir } from '@workflow-status/fixtures';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { range, read } from '../test/reading.js';

function readMade(make, options) {
  const file = path.join(scratchDir(), 'forge.json');
  make(file);
  return read({ target: { file } }, {}, options);
}

const holding = (data) => (file) => fs.writeFileSync(file, JSON.stringify(data));
const oversized = (file) => {
  fs.writeFileSync(file, '');
  fs.truncateSync(file, 64 * 2 ** 20 + 1);
};

it('reads the whole file, whatever the query', async () => {
  const pulls = [{ number: 1, state: 'closed' }];
  expect(await readMade(holding({ pulls }))).toMatchObject({ ok: true, snapshot: { pulls, issues: [] } });
});

it.each([
  [[], ['Cy']],
  [
    ['ANA', ''],
    ['ana', 'Cy'],
  ],
  [['Robot[bot]'], ['robot[bot]', 'Cy']],
  [['robot'], ['robot', 'Cy']],
])('with trustAuthors %j, trusts %j', async (trustAuthors, trusted) => {
  const comments = ['ana', 'anabel', 'robot', 'robot[bot]', '', undefined].map((author) => ({ author }));
  const entries = [{ number: 1, state: 'open', comments: [...comments, { author: 'Cy', trusted: true }] }];
  const { snapshot } = await readMade(holding({ pulls: entries, issues: entries }), { trustAuthors });
  for (const [{ comments }] of [snapshot.pulls, snapshot.issues]) {
    expect(comments.filter((comment) => comment.trusted).map((comment) => comment.author)).toEqual(trusted);
  }
});

it.each([
  ['nothing', () => undefined, 'not-found', 'does not exist; check --forge-file'],
  ['a link to itself', (file) => fs.symlinkSync(file, file), 'not-found', 'cannot be read (ELOOP); check --forge-file'],
  [
    'a folder',
    (file) => fs.mkdirSync(file),
    'not-found',
    'is not a regular file; save the snapshot to one and name that',
  ],
  [
    'a FIFO',
    (file) => execFileSync('mkfifo', [file]),
    'not-found',
    'is not a regular file; save the snapshot to one and name that',
  ],
  ['too much', oversized, 'malformed-answer', 'is over the limit of 64 MiB; leave out closed entries'],
])('refuses %s by name', async (_name, make, cause, detail) => {
  expect(await readMade(make)).toEqual({
    ok: false,
    code: `unavailable-forge-${cause}`,
    detail: `the forge file "forge.json" ${detail}`,
  });
});

it('lists the first ten problems', async () => {
  const { code, detail } = await readMade(holding({ pulls: range(1, 12).map((number) => ({ number })) }));
  expect(code).toBe('unavailable-forge-malformed-answer');
  expect(detail).toContain('pulls[9] lacks the key "state"; and 2 more.');
});
