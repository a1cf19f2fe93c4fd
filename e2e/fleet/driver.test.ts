// The example driver with the built CLI, in what the simulation does not bring about.
import { expect, test } from '@jest/globals';
import {
  project,
  Repo,
  ROADMAP,
  roadmapOf,
  scratchDir,
  setStatus,
  STATE_LEDGER,
  table,
} from '@workflow-status/fixtures';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { CLI, WORKSPACE } from '../support/cli.js';
import { DRIVER, envWith } from './driver.js';

const PLAN = 'ROADMAP.md';
const planOf = (...rows) => ({ [PLAN]: table(['ID', 'Feature', 'Status', 'Depends on'], rows) });
const onePlanned = () => Repo.create(planOf(['1', 'Login', 'planned', '']));

/** A long poll shows that the end of a turn wakes the driver. */
function drive(repo, scripts, args = ['2', '--offline']) {
  const options = { cwd: repo.dir, env: envWith(scripts, { FLEET_POLL_SECONDS: '600' }), timeout: 100_000 };
  const { status, stdout, stderr } = spawnSync(process.execPath, [DRIVER, ...args], options);
  return { status, lines: `${stdout}${stderr}`.trimEnd().split('\n') };
}

const line = (text) => expect.stringContaining(text);

test('the guide runs as it is written', () => {
  const guide = fs.readFileSync(path.join(WORKSPACE, 'docs/driver.md'), 'utf8');
  const blocks = (kind) =>
    [...guide.matchAll(new RegExp(`^\`\`\`${kind}\n([^]*?)^\`\`\`$`, 'gm'))].map(([, text]) => text).join('');
  const cwd = scratchDir();
  fs.copyFileSync(DRIVER, path.join(cwd, 'fleet.mjs'));
  const env = envWith({}, { FLEET_POLL_SECONDS: undefined });
  const { status, stdout, stderr } = spawnSync('sh', ['-c', blocks('sh')], { cwd, env, encoding: 'utf8' });
  expect({ status, stdout, stderr }).toEqual({ status: 3, stdout: blocks('text'), stderr: '' });
});

test('it starts no agent while the forge cannot be read', () => {
  expect(drive(onePlanned(), { agent: 'echo ran' }, ['2', '--forge-file', 'absent.json'])).toEqual({
    status: 1,
    lines: [line('Blocked'), line('--forge-file')],
  });
});

test.each([[[]], [['0']], [['2', '--no-such-flag']]])('%j is bad usage', (args) => {
  expect(drive(onePlanned(), {}, args).status).toBe(2);
});

test('with no agent to run, it says so and leaves no lock', () => {
  const repo = onePlanned();
  const { status, lines } = drive(repo, {});
  expect([status, lines[0]]).toEqual([3, '1-login cannot start: there is no program named agent']);
  expect(repo.git('worktree', 'list', '--porcelain')).not.toContain('locked');
});

test('it has a missing ledger made in the main worktree, and sets aside a turn that does nothing', () => {
  const repo = project({ [ROADMAP]: roadmapOf(['01-login', 'idea']), [STATE_LEDGER]: null });
  const agent = `[ "$2" = /discover-repository-state ] || exit 0
    mkdir docs/workflow; echo 'Status: frozen' > ${STATE_LEDGER}; git add .; git commit -qm State; git push -q`;
  expect(drive(repo, { agent })).toEqual({
    status: 3,
    lines: [
      'the repository starts: /discover-repository-state',
      '01-login starts: /design-feature 01-login',
      '1 can run now.',
      'set aside: 01-login gets no further with /design-feature 01-login',
    ],
  });
});

test('an update that conflicts becomes a turn of its own, on what was pushed to the branch', () => {
  const repo = Repo.create(planOf(['1', 'Login', 'planned', ''], ['2', 'Cart', 'defined', '1']));
  setStatus(repo.branch('feat/2-cart'), '2', 'planned', PLAN).commit().push();
  repo.commit({ 'pushed.txt': 'pushed by a colleague\n' }).push().git('reset', '--hard', 'HEAD~');
  setStatus(repo.checkout('main'), '1', 'done', PLAN).commit({ 'login.ts': '' }).push();
  const seen = path.join(repo.home, 'seen');
  const { lines } = drive(repo, { agent: `{ echo "$1"; cat pushed.txt; git status --short; } > "${seen}"` });
  expect(lines[0]).toBe('2-cart starts: Merge origin/main into this branch, resolve the conflicts, and push.');
  expect(fs.readFileSync(seen, 'utf8')).toBe('strong\npushed by a colleague\n');
});

test('it waits for the agent of an earlier driver, and takes over its files when that dies', async () => {
  const repo = onePlanned();
  const earlier = spawn('sleep', ['600']);
  const site = repo.worktree('feat/1-login').write({ 'half.ts': 'half\n' });
  repo.git('worktree', 'lock', '--reason', `fleet agent, pid ${earlier.pid}`, site.dir);
  const scripts = {
    // It dies once the driver has had one answer.
    'workflow-status': `"${CLI}" "$@"; kill ${earlier.pid} 2> /dev/null || true`,
    agent: `! kill -0 ${earlier.pid} 2> /dev/null && sed s/planned/done/ ${PLAN} > new && mv new ${PLAN}
      git add .; git commit -qm Built`,
  };
  const driver = spawn(process.execPath, [DRIVER, '1', '--offline'], { cwd: repo.dir, env: envWith(scripts) });
  expect(await once(driver, 'exit')).toEqual([3, null]);
  expect(site.git('show', '--format=%s', '--name-only')).toBe(`Built\n\n${PLAN}\nhalf.ts`);
  expect(repo.git('worktree', 'list', '--porcelain')).not.toContain('locked');
});

/** A `workflow-status` that always offers an issue, under the key that a shell word gives. */
function offering(key) {
  const item = { unit: '#51', tier: 'strong', command: '/triage', env: { ISSUE: '51' }, key: `'${key}'` };
  const counts = { busy: 0, checking: 0 };
  return `echo '${JSON.stringify({ outlook: 'work', summary: 'Work.', work: [item], waiting: [], blockers: [], counts })}'`;
}

test('work whose key changes for ever is given up, having had its variables each time', () => {
  const { status, lines } = drive(onePlanned(), { 'workflow-status': offering('$$'), agent: 'echo "issue $ISSUE"' });
  expect([status, lines.filter((text) => text === 'issue 51').length]).toEqual([3, 30]);
  expect(lines.at(-1)).toBe('set aside: #51 gets no further with /triage');
});

test('what runs in the main worktree is named by --busy', () => {
  const scripts = {
    'workflow-status': `echo "$*" >> ../asked; ${offering('same')}`,
    agent: 'until [ "$(wc -l < ../asked)" -ge 2 ]; do sleep 0.05; done',
  };
  const repo = onePlanned();
  spawnSync(process.execPath, [DRIVER, '2'], { cwd: repo.dir, env: envWith(scripts), timeout: 100_000 });
  const asked = repo.read('../asked').trimEnd().split('\n');
  const plain = 'next --json --count all';
  expect([asked[0], asked[1], asked.at(-1)]).toEqual([plain, `${plain} --busy #51`, plain]);
});
