import { afterEach, expect, test } from '@jest/globals';
import {
  isolatedEnv,
  project,
  Repo,
  ROADMAP,
  roadmapOf,
  scratchDir,
  setStatus,
  STATE_LEDGER,
} from '@workflow-status/fixtures';
import fs from 'node:fs';
import path from 'node:path';
import { normaliseOptions } from '../options/settings.js';
import { sense } from '../sense.js';
import { listAreas } from '../read/watch-areas.js';
import { watch } from './index.js';

const start = (files = {}) => project({ [ROADMAP]: roadmapOf(['01-a', 'idea']), ...files });
const controllers = [];
afterEach(() => controllers.splice(0).forEach((controller) => controller.abort()));

/** It gives up before the look that a watch takes every minute, so only a file event can satisfy `until`. */
function watching(repo, options = { offline: true }, host = {}) {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), 45_000);
  controller.signal.addEventListener('abort', () => clearTimeout(timer));
  controllers.push(controller);
  const readings = watch(
    { gitBackend: 'binary', ...options },
    { cwd: repo.dir, env: isolatedEnv(), ...host },
    { signal: controller.signal },
  );
  async function until(text, wanted = true) {
    for (;;) {
      const { done, value } = await readings.next();
      if (done) throw new Error(`no answer came ${wanted ? 'with' : 'without'} ${text}`);
      if (JSON.stringify(value.envelope).includes(text) === wanted) return value.envelope;
    }
  }
  return { readings, controller, until };
}

const DIRTY = 'NEEDS_INPUT';

test('a folder that is new, or made again under its name, is watched', async () => {
  const repo = start();
  const { until } = watching(repo);
  await until('/design-feature 01-a');
  for (const name of ['one', 'two']) {
    repo.write({ lib: null }).write({ [`lib/deep/${name}.ts`]: '' });
    await until(`lib/deep/${name}.ts`);
    repo.write({ [`lib/deep/${name}.ts`]: null });
    await until(DIRTY, false);
    repo.write({ [`lib/deep/${name}-again.ts`]: '' });
    expect((await until(`${name}-again.ts`)).state).toBe(DIRTY);
  }
});

test.each([
  ['.gitignore', (repo) => repo.commit({ '.gitignore': '' })],
  ['.git/info/exclude', (repo) => repo.write({ '.git/info/exclude': '' })],
  ['.git/info/exclude', (repo) => repo.git('add', '-f', 'out/a.js')],
])('a folder is watched once %s no longer hides it (%#)', async (rules, unhide) => {
  const repo = start()
    .commit({ [rules]: 'out/\n' })
    .write({ 'out/a.js': '' });
  const { until } = watching(repo);
  await until(DIRTY, false);
  unhide(repo);
  setStatus(repo, '01', 'defined').commit();
  await until('/review-spec');
  repo.write({ 'out/a.js': 'changed' });
  expect((await until('out/a.js')).state).toBe(DIRTY);
});

test('a folder that holds only ignored files, and documents that git ignores, are watched', async () => {
  const repo = Repo.create({ '.gitignore': '*.log\ndocs/\n' });
  repo.write({ 'var/a.log': '', [ROADMAP]: roadmapOf(['01-a', 'idea']) });
  const { until } = watching(repo);
  await until('01-a');
  repo.write({ [ROADMAP]: roadmapOf(['02-b', 'idea']) });
  await until('02-b');
  repo.write({ 'var/new.ts': '' });
  expect((await until('var/new.ts')).detail.crash_recovery.verdict).toBe('AMBIGUOUS');
});

test('a plan that the config names is watched where git ignores it', async () => {
  const board = (name) => ({ 'private/BOARD.md': `- [ ] ${name}\n` });
  const repo = Repo.create({ '.gitignore': 'private/\n', '.workflow-status.json': '{"roadmap": "private/BOARD.md"}' });
  const { until } = watching(repo.write(board('First')));
  await until('first');
  // The first change may be found by the look that follows the first answer.
  for (const name of ['second', 'third']) {
    repo.write(board(name));
    await until(name);
  }
});

test('what git ignores or stores is left out, but not a branch or worktree of the same name', async () => {
  const repo = Repo.create({ '.gitignore': 'node_modules\ndocs/\n' });
  repo.write({ 'node_modules/a/index.js': '', 'docs/site/a.html': '', [ROADMAP]: '' });
  const host = { cwd: repo.dir, env: isolatedEnv() };
  const { facts } = (await sense({ offline: true, gitBackend: 'binary' }, host)).assessment;
  const [git, tree] = (await listAreas(normaliseOptions({}, host), () => facts.plans[0].readPaths)).values();
  const kept = async (area, names) => {
    const skip = await area.skipIn(area.top);
    return names.filter((name) => !skip(path.join(area.top, name)));
  };
  expect(await kept(tree, ['.git', 'node_modules', 'docs/site', 'docs', ROADMAP, STATE_LEDGER, 'src'])).toEqual([
    'docs',
    ROADMAP,
    STATE_LEDGER,
    'src',
  ]);
  const names = ['refs/heads/feat/logs', 'worktrees/objects', 'worktrees/a/index', 'packed-refs'];
  expect(await kept(git, ['objects', 'worktrees/a/logs', 'index.lock', 'sharedindex.1a', ...names])).toEqual(names);
});

test('a submodule is watched', async () => {
  const repo = start();
  repo.git('-c', 'protocol.file.allow=always', 'submodule', 'add', Repo.create({ 'a/b.ts': '' }).dir, 'vendor');
  const { until } = watching(repo.commit());
  await until(DIRTY, false);
  repo.write({ 'vendor/a/b.ts': 'changed' });
  expect((await until('vendor')).state).toBe(DIRTY);
});

test('a file that never stops changing does not hold the answer back', async () => {
  const repo = start();
  const { until } = watching(repo);
  await until(DIRTY, false);
  const timer = setInterval(() => repo.write({ 'src/app.ts': 'changed' }), 5);
  expect((await until('src/app.ts').finally(() => clearInterval(timer))).state).toBe(DIRTY);
});

test('a folder that is no repository yet is polled', async () => {
  const repo = new Repo(scratchDir()).write({ [ROADMAP]: roadmapOf(['01-a', 'idea']) });
  const { until } = watching(repo);
  await until('"id":"git"');
  repo.write({ [ROADMAP]: roadmapOf(['02-b', 'idea']) });
  await until('02-b');
  Repo.init(repo.dir).commit();
  expect((await until('"id":"git"', false)).detail.features).toMatchObject([{ id: '02-b' }]);
});

test('a forge file is followed through a link', async () => {
  const repo = start();
  const [link, target] = [scratchDir(), scratchDir()].map((dir) => path.join(dir, 'forge.json'));
  fs.writeFileSync(target, '{}');
  fs.symlinkSync(target, link);
  const { until } = watching(repo, { forgeFile: link });
  await until('01-a');
  fs.writeFileSync(target, JSON.stringify({ issues: [{ number: 9, state: 'open', labels: ['urgent'] }] }));
  expect((await until('/triage-issue')).next.recommended).toBe('/triage-issue 9');
});

test('the signal ends a watch that is asleep, and one that waits for the forge', async () => {
  const repo = start();
  const asleep = watching(repo);
  await asleep.until('01-a');
  const next = asleep.readings.next();
  setImmediate(() => asleep.controller.abort());
  expect(await next).toEqual({ done: true, value: undefined });

  const forge = { forge: 'gitea', forgeUrl: 'http://127.0.0.1:1', forgeRepo: 'acme/app' };
  const reading = watching(repo, forge, { readForge: () => new Promise(() => reading.controller.abort()) });
  expect(await reading.readings.next()).toEqual({ done: true, value: undefined });
});

test.each([0, -1, NaN, 1e6])('an interval of %d is refused', async (forgeInterval) => {
  await expect(watch({ offline: true }, {}, { forgeInterval }).next()).rejects.toThrow(
    '--forge-interval must be a number of seconds above 0 and at most 86400',
  );
});
