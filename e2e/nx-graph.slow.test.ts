import { expect, test } from '@jest/globals';
import { doneWith, project, Repo, ROADMAP, roadmapOf, scratchDir, STATE_LEDGER } from '@workflow-status/fixtures';
import fs from 'node:fs';
import { scratchFile, WORKSPACE } from './support/cli.js';
import { asWorkspace, nx } from './support/nx.js';

const LANE = '{ "dialect": "lane" }';
const projectJson = (name, targets) => JSON.stringify({ name, targets });

/** Unit 02 waits for the pull request of unit 01. `setPull` changes that, and no file of the workspace. */
function awaitingMerge(targetsOf) {
  const forgeFile = scratchFile('forge.json', {});
  const roadmap = roadmapOf(['01-accounts', doneWith(12)], ['02-cart', 'defined', '01']);
  const { repo: repoTargets, shop } = targetsOf(forgeFile);
  const repo = asWorkspace(project({ [ROADMAP]: roadmap, '.workflow-status.json': LANE }), {
    files: { 'project.json': projectJson('repo', repoTargets), 'apps/shop/project.json': projectJson('shop', shop) },
  });
  return { repo, setPull: (state) => fs.writeFileSync(forgeFile, JSON.stringify({ pulls: [{ number: 12, state }] })) };
}

test('run-many covers every project with a roadmap, each from its own folder', () => {
  const files = {
    'apps/web/project.json': projectJson('web'),
    'apps/web/docs/ROADMAP.md': roadmapOf(['07-search', 'idea']),
    'apps/plain/project.json': projectJson('plain'),
    'notes/docs/ROADMAP.md': roadmapOf(['09-in-no-project', 'idea']),
  };
  const plugins = [{ plugin: '@workflow-status/nx-plugin', options: { statusTargetName: 'where' } }];
  const repo = asWorkspace(project({ [ROADMAP]: roadmapOf(['01-cart', 'idea']) }), { files, plugins });
  const { status, output } = nx(repo, ['run-many', '-t', 'where', '--summary']);
  expect(status).toBe(0);
  expect(output.match(/^Next +\S+ \S+/gm).sort()).toEqual([
    'Next   /design-feature 01-cart',
    'Next   /unit-lane 07-search',
  ]);
});

test('the graph is built from file names: no repository, and no readable roadmap, is needed', () => {
  const repo = asWorkspace(project({ [ROADMAP]: Buffer.from([0xff, 0xfe, 0]) }));
  fs.rmSync(repo.path('.git'), { recursive: true });
  const { targets } = JSON.parse(nx(repo, ['show', 'project', 'repo', '--json']).output);
  expect(targets).toMatchObject({ 'workflow-status': { cache: false }, 'workflow-check': { cache: false } });
});

test('failOn stops a dependent task, and outputFile hands it a fresh envelope even when it is cached', () => {
  const { repo, setPull } = awaitingMerge((forgeFile) => ({
    repo: {
      'workflow-status': { options: { forgeFile, summary: true, failOn: ['BLOCKED'], outputFile: 'tmp/status.json' } },
    },
    shop: {
      next: {
        command: `node -p "'startable: ' + require('./tmp/status.json').detail.startable_now.length"`,
        dependsOn: ['repo:workflow-status'],
        cache: true,
        inputs: [{ dependentTasksOutputFiles: '**/status.json' }],
      },
    },
  }));
  const next = () => nx(repo, ['run', 'shop:next']);
  setPull('open');
  expect(next().output).toContain('startable: 0');
  setPull('merged');
  expect(next().output).toContain('startable: 1');
  repo.commit({ [STATE_LEDGER]: 'Status: draft\n' });
  expect(next()).toEqual({ status: 1, output: expect.not.stringMatching(/^startable: /m) });
});

test('a gate is asked every time, even for a task whose result is in the cache', () => {
  const { repo, setPull } = awaitingMerge((forgeFile) => ({
    shop: {
      ready: { executor: '@workflow-status/nx-plugin:gate', options: { unit: '01', until: 'merged', forgeFile } },
      deploy: { command: 'echo deployed', dependsOn: ['ready'], cache: true },
    },
  }));
  setPull('merged');
  expect(nx(repo, ['run', 'shop:deploy'])).toEqual({ status: 0, output: expect.stringMatching(/^deployed/m) });
  setPull('open');
  const { status, output } = nx(repo, ['run', 'shop:deploy']);
  expect(status).toBe(1);
  expect(output).toContain('01-accounts is not merged');
  expect(output).not.toMatch(/^deployed/m);
});

test('a target that was made cacheable refuses to answer', () => {
  const { repo } = awaitingMerge(() => ({ repo: { 'workflow-status': { cache: true } } }));
  expect(nx(repo, ['run', 'repo:workflow-status'])).toEqual({
    status: 1,
    output: expect.stringContaining('set "cache": false on it'),
  });
});

test("this repository's own target is offline, and its roadmap is sound", () => {
  const checkout = new Repo(WORKSPACE, scratchDir());
  // `npm test` has built the plugin, and other suites are using that build.
  const targets = ['-t', 'workflow-status', 'workflow-check', '--excludeTaskDependencies'];
  const { status, output } = nx(checkout, ['run-many', ...targets]);
  expect(status).toBe(0);
  expect(output).toContain('"dialect": "plain"');
  expect(output).toContain('since the run is offline');
  expect(output).toContain('No problems in the documents.');
});
