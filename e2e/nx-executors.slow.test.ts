import { describe, expect, test } from '@jest/globals';
import {
  buildScenario,
  diskState,
  project,
  ROADMAP,
  roadmapOf,
  setStatus,
  STATE_LEDGER,
} from '@workflow-status/fixtures';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createInterface } from 'node:readline';
import { cli } from './support/cli.js';
import { asWorkspace, NX, nx, nxEnv } from './support/nx.js';

const STATUS = ['run', 'repo:workflow-status'];
const withTargets = (targets) => ({ files: { 'project.json': JSON.stringify({ name: 'repo', targets }) } });
const oneIdea = (options) => asWorkspace(project({ [ROADMAP]: roadmapOf(['01-cart', 'idea']) }), options);

describe('workflow-status', () => {
  test('prints what the CLI prints, for a root outside the workspace, and writes nothing there', () => {
    const { repo: demo, flags } = buildScenario('demo');
    const workspace = oneIdea();
    const before = diskState(demo.home);
    const { status, output } = nx(workspace, [
      ...STATUS,
      `--root=${demo.dir}`,
      ...flags,
      '--compact',
      '--outputFile=tmp/a/b.json',
    ]);
    expect(diskState(demo.home)).toEqual(before);
    expect(status).toBe(0);
    expect(output).toContain(cli(demo, [...flags, '--compact']).stdout);
    expect(workspace.read('tmp/a/b.json')).toBe(cli(demo, [...flags, '--compact', '--json-only']).stdout);
    expect(fs.readdirSync(workspace.path('tmp/a'))).toEqual(['b.json']);
  });

  test('takes every flag that the CLI lists', () => {
    const repo = oneIdea();
    const camel = (flag) => flag.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
    const flags = [...cli(project({}), ['--help']).stdout.matchAll(/--([a-z-]+)/g)].map(([, flag]) => camel(flag));
    const { output } = nx(repo, [...STATUS, '--help']);
    const options = [...output.matchAll(/^ +--(\w+)/gm)].map(([, option]) => option);
    // `--unbuffered` is jq's, in an example.
    expect(new Set(flags.filter((flag) => !options.includes(flag)))).toEqual(
      new Set(['help', 'version', 'unbuffered']),
    );
  });

  test('its own output file is no interrupted turn, and paths start at the workspace root', () => {
    const repo = oneIdea().write({ 'status.json': 'an earlier answer' });
    const { output } = nx(repo, [...STATUS, '--output-file=status.json', '--summary'], 'src');
    expect(output).not.toContain('```json');
    expect(JSON.parse(repo.read('status.json')).detail.crash_recovery.verdict).toBe('CLEAN');
  });

  test('a long answer is not cut short', () => {
    const rows = Array.from({ length: 1500 }, (_, index) => [`${index + 1}-unit`, 'defined']);
    const repo = project({ [ROADMAP]: roadmapOf(...rows) });
    const { stdout } = cli(repo, ['--json-only']);
    expect(stdout.length).toBeGreaterThan(2 ** 19);
    expect(nx(oneIdea(), [...STATUS, '--json-only', `--root=${repo.dir}`]).output.includes(stdout)).toBe(true);
  });

  test('failOn takes a comma list, and the envelope is still written', () => {
    const repo = oneIdea().commit({ [STATE_LEDGER]: 'Status: draft\n' });
    const { status, output } = nx(repo, [...STATUS, '--fail-on=needs_input,BLOCKED', '--outputFile=tmp/out.json']);
    expect(status).toBe(1);
    expect(output).toContain('workflow-status: the state is BLOCKED, which failOn lists');
    expect(JSON.parse(repo.read('tmp/out.json')).state).toBe('BLOCKED');
  });

  test.each([
    [['--failOn=STUCK'], '--fail-on must be one of'],
    [['--summary', '--jsonOnly'], 'choose one of --json-only and --summary'],
    [['--forgeInterval=5'], '--forge-interval needs --watch'],
    [['--outputFile=docs'], 'name a file in a folder that you may write to'],
    [['--ofline'], "'ofline' is not found in schema"],
  ])('%j is refused with a message and no stack trace', (args, message) => {
    const { status, output } = nx(oneIdea(), [...STATUS, ...args]);
    expect(status).toBe(1);
    expect(output).toContain(message);
    expect(output).not.toMatch(/^\s+at /m);
  });

  test('watch answers each change, and ends when failOn is met', async () => {
    const repo = oneIdea();
    const args = [...STATUS, '--watch', '--jsonOnly', '--failOn=NEEDS_INPUT', '--outputFile=status.json'];
    const child = spawn(NX, [...args, '--output-style=stream-without-prefixes'], {
      cwd: repo.dir,
      env: nxEnv(repo),
      timeout: 100_000,
    });
    const exited = once(child, 'exit');
    const states = [];
    for await (const line of createInterface(child.stdout)) {
      if (!line.startsWith('{')) continue;
      if (states.push(JSON.parse(line).state) === 1) setStatus(repo, '01', 'defined');
    }
    expect(states).toEqual(['OK', 'NEEDS_INPUT']);
    expect((await exited)[0]).toBe(1);
    expect(JSON.parse(repo.read('status.json')).state).toBe('NEEDS_INPUT');
  });
});

describe('gate', () => {
  const executor = '@workflow-status/nx-plugin:gate';

  test('says what the CLI says, and takes a unit that Nx reads as a number', () => {
    const { repo: demo, forgeFile, flags } = buildScenario('demo');
    const repo = oneIdea(withTargets({ gate: { executor, options: { root: demo.dir, forgeFile } } }));
    expect(nx(repo, ['run', 'repo:gate', '--unit=10', '--json'])).toEqual({
      status: 1,
      output: expect.stringContaining(cli(demo, ['gate', '10', '--json', ...flags]).stdout),
    });
    expect(nx(repo, ['run', 'repo:gate', '--unit=05', '--until=merge-ready'])).toEqual({
      status: 0,
      output: expect.stringContaining('05-tax-rules is merge-ready'),
    });
  });

  test('takes busy names and trusted authors as a list, with commas, or as a number', () => {
    const options = { unit: '01', trustAuthor: ['my-app[bot]', 7] };
    const repo = oneIdea(
      withTargets({ gate: { executor, options }, listed: { executor, options: { ...options, busy: [1, '#5'] } } }),
    );
    for (const args of [
      ['repo:gate', '--busy=01', '--trust-author=a,b'],
      ['repo:gate', '--busy=09,01'],
      ['repo:listed'],
    ]) {
      expect(nx(repo, ['run', ...args])).toEqual({ status: 1, output: expect.stringContaining('named by --busy') });
    }
  });

  test('in-head needs the merge in the checked-out commit', () => {
    const repo = oneIdea(withTargets({ gate: { executor, options: { unit: '01', until: 'in-head' } } }));
    repo.git('branch', 'old');
    setStatus(repo, '01', 'done').commit().push();
    expect(nx(repo, ['run', 'repo:gate']).status).toBe(0);
    expect(nx(repo.checkout('old'), ['run', 'repo:gate'])).toEqual({
      status: 1,
      output: expect.stringContaining('is not in-head'),
    });
  });

  test('a misspelt unit fails, with the closest one', () => {
    const repo = oneIdea(withTargets({ gate: { executor, options: { unit: 'crat' } } }));
    expect(nx(repo, ['run', 'repo:gate'])).toEqual({
      status: 1,
      output: expect.stringContaining('Did you mean 01-cart?'),
    });
  });
});

describe('check', () => {
  test('fails on an error, and prints annotations', () => {
    const { repo: faulty } = buildScenario('faulty-roadmap');
    const { stdout } = cli(faulty, ['check', '--format', 'github']);
    expect(stdout).toMatch(/^::error file=/m);
    expect(nx(oneIdea(), ['run', 'repo:workflow-check', `--root=${faulty.dir}`, '--format=github'])).toEqual({
      status: 1,
      output: expect.stringContaining(`\n${stdout}`),
    });
  });

  test('fails on a warning only when strict', () => {
    const repo = oneIdea().commit({ [ROADMAP]: roadmapOf(['01-cart', 'someday']) });
    expect(nx(repo, ['run', 'repo:workflow-check'])).toEqual({
      status: 0,
      output: expect.stringContaining('0 errors, 1 warning.'),
    });
    expect(nx(repo, ['run', 'repo:workflow-check', '--strict', '--json'])).toEqual({
      status: 1,
      output: expect.stringContaining('"passed": false'),
    });
  });
});
