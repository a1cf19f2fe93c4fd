import { beforeAll, expect, test } from '@jest/globals';
import { doneWith, ROADMAP, roadmapOf, scratchDir } from '@workflow-status/fixtures';
import fs from 'node:fs';
import path from 'node:path';
import { NX_JSON } from '../../support/nx.js';
import { attempt, binOf, run } from './shell.js';
import { installedIn } from './stage.js';

const PLUGIN = '@workflow-status/nx-plugin';

export function nxWorkspace(stage, spec) {
  const devkit = spec.replace('nx@', '@nx/devkit@');
  let repo, withoutDevkit;
  const nx = (...args) => run(repo.dir, binOf(repo.dir, 'nx'), ...args);
  const tryNx = (...args) => attempt(repo.dir, binOf(repo.dir, 'nx'), ...args);

  beforeAll(() => {
    repo = stage.consumer([spec], { 'nx.json': NX_JSON });
    const add = tryNx('add', PLUGIN);
    repo.write({
      'nx.json': JSON.stringify({ ...JSON.parse(NX_JSON), plugins: [PLUGIN] }),
      'ROADMAP.md': '- [ ] Cart',
    });
    withoutDevkit = { add, graph: tryNx('show', 'projects') };
    repo.write({ 'nx.json': NX_JSON, 'ROADMAP.md': null });

    run(repo.dir, 'sh', '-ec', stage.recipe('packages/nx-plugin/README.md', '@nx/devkit').split('\n')[0]);
    nx('add', PLUGIN);
    repo.commit();
  });

  test('without @nx/devkit, nx add and the project graph say what to install', () => {
    const output = expect.stringContaining(`npm install --save-dev --save-exact ${devkit}`);
    // In Nx 20, `nx add` exits 0 even when the generator fails.
    expect(withoutDevkit).toMatchObject({ add: { output }, graph: { status: 1, output } });
  });

  test("there is one Nx and one devkit, both at the workspace's version", () => {
    const installed = installedIn(repo).filter((name) => ['nx', '@nx/devkit'].includes(name));
    const specOf = (name) => `${name}@${JSON.parse(repo.read(`node_modules/${name}/package.json`)).version}`;
    expect(installed.map(specOf)).toEqual([devkit, spec]);
  });

  test('after nx add, repo:workflow-status answers from the starter roadmap', () => {
    const report = nx('run', 'repo:workflow-status', '--offline', '--outputFile=tmp/envelope.json');
    expect(report).toMatch(/^Next .*01-first-feature/m);
    expect(JSON.parse(repo.read('tmp/envelope.json'))).toMatchObject({ state: 'OK', blockers: [] });
  });

  test('a task behind a gate is refused while its unit is blocked, and runs once the forge says merged', () => {
    const forgeFile = path.join(scratchDir(), 'forge.json');
    const targets = {
      ready: { executor: '@workflow-status/nx-plugin:gate', options: { unit: '02', forgeFile } },
      start: { command: 'echo started > started.txt', dependsOn: ['ready'] },
    };
    repo.commit({
      [ROADMAP]: roadmapOf(['01-accounts', doneWith(12)], ['02-cart', 'defined', '01']),
      '.workflow-status.json': '{ "dialect": "lane" }',
      'apps/shop/project.json': JSON.stringify({ name: 'shop', targets }),
    });
    const startWhen = (state) => {
      fs.writeFileSync(forgeFile, JSON.stringify({ pulls: [{ number: 12, state }] }));
      const { status, output } = tryNx('run', 'shop:start');
      // Nx 21 to 23 exit 130, not 1, when a task is skipped.
      return { passed: status === 0, output, started: fs.existsSync(repo.path('started.txt')) };
    };

    const refusal = expect.stringContaining('02-cart is not startable: it waits for 01-accounts');
    expect(startWhen('open')).toEqual({ passed: false, output: refusal, started: false });
    expect(startWhen('merged')).toEqual({
      passed: true,
      output: expect.stringContaining('02-cart is startable'),
      started: true,
    });
  });
}
