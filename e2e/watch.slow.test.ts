import { afterEach, describe, expect, test } from '@jest/globals';
import { validateEnvelope } from '@workflow-status/envelope-schema';
import {
  buildScenario,
  diskState,
  doneWith,
  isolatedEnv,
  project,
  ROADMAP,
  roadmapOf,
  setStatus,
} from '@workflow-status/fixtures';
import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { cli, CLI, envelopeOf, WORKSPACE } from './support/cli.js';

// Less than the minute after which a watch looks again unprompted, so that only a file event can pass a test.
const LIMIT_MS = 40_000;

const cleanups = [];
afterEach(() => cleanups.splice(0).forEach((cleanup) => cleanup()));

const start = () =>
  project({
    [ROADMAP]: roadmapOf(['01-a', 'idea'], ['02-b', 'idea', '01']),
    '.workflow-status.json': '{"dialect":"lane"}',
  });

async function waitFor(events, isMet, describeState) {
  const signal = AbortSignal.timeout(LIMIT_MS);
  while (!isMet()) await once(events, 'news', { signal }).catch(() => Promise.reject(new Error(describeState())));
}

function watching(repo, args, env = {}) {
  const child = spawn(process.execPath, [CLI, '--watch', ...args], { cwd: repo.dir, env: isolatedEnv(env) });
  cleanups.push(() => child.kill('SIGKILL'));
  const seen = { stdout: '', stderr: '', status: undefined };
  const events = new EventEmitter();
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => ((seen[name] += text), events.emit('news')));
  }
  child.on('close', (code, signal) => ((seen.status = code ?? signal), events.emit('news')));
  const wait = (isMet) => waitFor(events, isMet, () => `still waiting for ${isMet}, after ${JSON.stringify(seen)}`);
  const lines = () => seen.stdout.split('\n').slice(0, -1);
  return {
    child,
    seen,
    wait,
    lines,
    /** Until the newest envelope holds the text. */
    until: (text) => wait(() => lines().at(-1)?.includes(text)).then(() => JSON.parse(lines().at(-1))),
    ended: () => wait(() => seen.status !== undefined).then(() => ({ status: seen.status, stderr: seen.stderr })),
  };
}

// libgit2 reads the configuration of whoever runs the tests, and is refused when told to use another.
const { HOME, XDG_CONFIG_HOME, REQUIRE_NODEGIT } = process.env;
const OWN_CONFIG = { HOME, XDG_CONFIG_HOME, GIT_CONFIG_GLOBAL: undefined, GIT_CONFIG_NOSYSTEM: undefined };
const hasNodegit = REQUIRE_NODEGIT === '1' || fs.existsSync(path.join(WORKSPACE, 'node_modules/nodegit'));

for (const backend of ['binary', 'nodegit']) {
  (backend === 'binary' || hasNodegit ? test : test.skip)(
    `every kind of change brings the answer of a plain run (${backend})`,
    async () => {
      const repo = start();
      const flags = ['--json-only', '--offline', '--git-backend', backend];
      const run = watching(repo, flags, OWN_CONFIG);
      const replace = (text) => fs.renameSync(repo.write({ draft: text }).path('draft'), repo.path(ROADMAP));
      let tree;
      const changes = {
        'the start': () => null,
        'a source file': () => repo.write({ 'src/app.ts': 'changed' }),
        'a commit': () => repo.commit(),
        'a save by rename': () => replace(roadmapOf(['01-a', 'defined'], ['02-b', 'idea'])),
        'another to the same file': () => replace(roadmapOf(['01-a', 'planned'], ['02-b', 'idea'])),
        'a second commit': () => repo.commit().push(),
        'a new ref': () => repo.git('branch', 'feat/01-a'),
        'a branch switch': () => repo.checkout('feat/01-a'),
        'a switch back': () => repo.checkout('main').git('pack-refs', '--all'),
        'a packed ref deleted': () => repo.git('branch', '-D', 'feat/01-a'),
        'a new worktree': () => (tree = repo.worktree('feat/02-b')),
        'a file in it': () => tree.write({ 'src/new/b.ts': '' }),
        'its roadmap': () => setStatus(tree, '02', 'in-progress'),
        'a commit in it': () => tree.commit(),
        'a push from it': () => tree.push(),
        'more work in it': () => tree.write({ 'src/new/b.ts': 'more' }),
        'its removal': () => fs.rmSync(tree.dir, { recursive: true }),
      };
      let before = null;
      for (const [name, change] of Object.entries(changes)) {
        change();
        const line = JSON.stringify(envelopeOf(cli(repo, ['--json-only', '--offline'], OWN_CONFIG)));
        expect([name, line === before]).toEqual([name, false]);
        await run.until(line);
        before = line;
      }
      const lines = run.lines();
      expect(
        lines.filter((line, index) => line === lines[index - 1] || !validateEnvelope(JSON.parse(line)).ok),
      ).toEqual([]);
      run.child.kill('SIGINT');
      expect(await run.ended()).toEqual({ status: 0, stderr: '' });
    },
  );
}

test('a change that leaves the answer as it was prints nothing, and the watch writes nothing', async () => {
  const { repo, flags, forgeFile } = buildScenario('demo');
  const run = watching(repo, ['--json-only', ...flags]);
  await run.until('CONTINUE');
  repo.write({ [ROADMAP]: repo.read(ROADMAP) }).git('pack-refs', '--all');
  const before = diskState(repo.dir);
  cli(repo, flags);
  fs.writeFileSync(forgeFile, '{"issues":[{"number":99,"state":"open"}]}');
  await run.until('"oldest_open":[99]');
  expect(run.lines()).toHaveLength(2);
  run.child.kill('SIGTERM');
  expect(await run.ended()).toEqual({ status: 0, stderr: '' });
  expect(diskState(repo.dir)).toEqual(before);
});

test('a box that is ticked in a plain roadmap brings a new answer', async () => {
  const list = (mark) => ({ 'ROADMAP.md': `- [${mark}] Sign in\n- [ ] Checkout (depends on Sign in)\n` });
  const repo = project().commit(list(' ')).push();
  const run = watching(repo, ['--json-only', '--offline']);
  expect((await run.until('"plain"')).detail.startable_now).toEqual(['sign-in']);
  repo.commit(list('x')).push();
  expect((await run.until('"startable_now":["checkout"]')).next.recommended).toMatch(/^Build checkout /);
});

test('a config file that turns invalid is reported once and outlasted', async () => {
  const repo = start();
  const run = watching(repo, ['--json-only', '--offline']);
  await run.until('/unit-lane');
  repo.write({ '.workflow-status.json': '{"dialect":' });
  await run.wait(() => run.seen.stderr.endsWith('\n'));
  repo.commit().commit({ '.workflow-status.json': '{"dialect":"staged"}' });
  await run.until('"recommended":"/design-feature 01-a"');
  await run.wait(() => run.seen.stderr.includes('again'));
  expect(run.seen.stderr.split('\n')).toEqual([
    expect.stringContaining('.workflow-status.json: not valid UTF-8 JSON'),
    'workflow-status: watching as usual again',
    '',
  ]);
});

test.each([
  [['--watch', '--offline'], '{"dialect":', 'not valid UTF-8 JSON'],
  [['--watch', '--offline', '--forge-interval', 'soon'], '{}', '--forge-interval must be a number of seconds'],
  [['--offline', '--forge-interval', '5'], '{}', '--forge-interval needs --watch'],
])('%j with the config %s is bad usage from the start', (args, config, message) => {
  const result = cli(start().write({ '.workflow-status.json': config }), args);
  expect(result).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
});

test('--fail-on prints the failing answer and exits 1', async () => {
  const repo = start();
  const run = watching(repo, ['--json-only', '--offline', '--fail-on', 'NEEDS_INPUT']);
  await run.until('"state":"OK"');
  repo.write({ 'src/app.ts': 'changed' });
  expect(await run.ended()).toEqual({ status: 1, stderr: '' });
  expect(run.lines().map((line) => JSON.parse(line).state)).toEqual(['OK', 'NEEDS_INPUT']);
});

test('into a pipe, reports follow each other with no escape code, and a closed pipe ends the watch quietly', async () => {
  const repo = start();
  const run = watching(repo, ['--summary', '--offline']);
  await run.wait(() => run.seen.stdout.includes('Hint envelope'));
  repo.write({ 'src/app.ts': 'changed' });
  await run.wait(() => run.seen.stdout.includes('\n\nState  NEEDS_INPUT'));
  expect(run.seen.stdout).not.toContain('\u001b');
  run.child.stdout.destroy();
  repo.commit();
  expect(await run.ended()).toEqual({ status: 0, stderr: '' });
});

describe('a live forge', () => {
  /** As much of Gitea as a read needs. `fault` answers in place of it. */
  async function serveForge() {
    const events = new EventEmitter();
    const forge = { reads: 0, issues: [], fault: null };
    const server = http.createServer((request, response) => {
      const isFirst = request.url.endsWith('/acme/app');
      if (isFirst) forge.reads++;
      events.emit('news');
      if (isFirst && forge.fault) return forge.fault(response);
      const list = /issues.*state=open/.test(request.url) ? forge.issues : [];
      const body = isFirst ? { has_pull_requests: true, has_issues: true, owner: { login: 'acme' } } : list;
      response
        .writeHead(200, { 'content-type': 'application/json', 'x-total-count': list.length })
        .end(JSON.stringify(body));
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    cleanups.push(() => server.close().closeAllConnections());
    const url = `http://127.0.0.1:${server.address().port}`;
    return Object.assign(forge, {
      flags: ['--json-only', '--forge', 'gitea', '--forge-url', url, '--forge-repo', 'acme/app'],
      wait: (isMet) => waitFor(events, isMet, () => `still waiting for ${isMet}`),
    });
  }

  test('is not read for a change on disk, unless the roadmap now links a pull request', async () => {
    const [repo, forge] = [start(), await serveForge()];
    const run = watching(repo, [...forge.flags, '--forge-interval', '3600']);
    await run.until('"state":"OK"');
    repo.write({ 'src/app.ts': 'changed' });
    await run.until('NEEDS_INPUT');
    expect(forge.reads).toBe(1);
    setStatus(repo, '01', doneWith(7));
    await run.until('the forge does not know its PR #7');
    expect(forge.reads).toBe(2);
  });

  test('is read on its interval, and left alone while its rate limit lasts', async () => {
    const [repo, forge] = [start(), await serveForge()];
    const run = watching(repo, [...forge.flags, '--forge-interval', '0.1']);
    await forge.wait(() => forge.reads >= 3);
    forge.issues = [{ number: 9, state: 'open', title: 'Down', body: '', labels: [{ name: 'urgent' }], comments: 0 }];
    await run.until('/triage-issue 9');
    expect(run.lines()).toHaveLength(2);

    forge.fault = (response) => response.writeHead(429, { 'retry-after': '3600' }).end('{}');
    expect((await run.until('unavailable-forge-rate-limit')).state).toBe('BLOCKED');
    const { reads } = forge;
    for (const pull of [7, 8, 9]) {
      setStatus(repo, '01', doneWith(pull));
      await run.until(`/pull/${pull}`);
    }
    expect(forge.reads).toBe(reads);
  });

  test.each([
    ['SIGINT', 0],
    ['SIGTERM', 1],
  ])('that hangs does not hold up %s, nor an answer once there is a snapshot', async (signal, goodReads) => {
    const [repo, forge] = [start(), await serveForge()];
    let hanging = false;
    const hang = () => (forge.fault = () => (hanging = true));
    if (goodReads === 0) hang();
    const run = watching(repo, [...forge.flags, '--forge-interval', '0.1', '--forge-timeout', '3600']);
    if (goodReads > 0) await run.until('"state":"OK"').then(hang);
    const { reads } = forge;
    await forge.wait(() => hanging || forge.reads > reads);
    repo.write({ 'src/app.ts': 'changed' });
    if (goodReads > 0) await run.until('NEEDS_INPUT');
    run.child.kill(signal);
    expect(await run.ended()).toEqual({ status: 0, stderr: '' });
  });
});
