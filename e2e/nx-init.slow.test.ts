import { expect, test } from '@jest/globals';
import { Repo, ROADMAP, roadmapOf } from '@workflow-status/fixtures';
import { asWorkspace, nx } from './support/nx.js';

const PLUGIN = '@workflow-status/nx-plugin';

const workspace = (files, plugins = []) =>
  asWorkspace(Repo.init(), {
    plugins,
    files: { 'package.json': '{ "name": "shop", "scripts": { "build": "nx run-many -t build" } }', ...files },
  });

/** What init printed, and the files that it changed. Those are then committed. */
function init(repo, ...args) {
  const { status, output } = nx(repo, ['generate', `${PLUGIN}:init`, ...args]);
  expect({ status, output }).toMatchObject({ status: 0 });
  repo.git('add', '-A');
  const changed = repo.git('diff', '--cached', '--name-only').split('\n').filter(Boolean);
  repo.commit();
  return { output, changed };
}

test('in a new workspace it makes repo:workflow-status work, and a second run changes nothing', () => {
  const repo = workspace();
  expect(init(repo)).toEqual({
    changed: ['ROADMAP.md', 'nx.json', 'package.json'],
    output: expect.stringContaining('nx run repo:workflow-next'),
  });
  expect(nx(repo, ['run', 'repo:workflow-status', '--outputFile=tmp/out.json']).status).toBe(0);
  expect(JSON.parse(repo.read('tmp/out.json'))).toMatchObject({
    state: 'OK',
    next: { recommended: expect.stringContaining('01-first-feature (ROADMAP.md:8)') },
    detail: { diagnostics: [] },
  });
  const { targets } = JSON.parse(nx(repo, ['show', 'project', 'repo', '--json']).output);
  expect(targets).toHaveProperty('workflow-check');
  expect(targets).not.toHaveProperty('build');
  expect(init(repo, '--statusTargetName=other').changed).toEqual([]);
});

test('a root project keeps its name and its roadmap, and other plugins stay', () => {
  const files = { 'project.json': '{ "name": "shop" }', 'docs/ROADMAP.md': roadmapOf(['01-cart', 'idea']) };
  const repo = workspace({ ...files, 'other.cjs': "exports.name = 'other';" }, ['./other.cjs']);
  expect(init(repo, '--status-target-name=where', '--next-target-name=todo')).toEqual({
    changed: ['nx.json'],
    output: expect.stringContaining('nx run shop:todo'),
  });
  expect(JSON.parse(repo.read('nx.json')).plugins).toEqual([
    './other.cjs',
    {
      plugin: PLUGIN,
      options: { statusTargetName: 'where', checkTargetName: 'workflow-check', nextTargetName: 'todo' },
    },
  ]);
});

test('a roadmap in any project counts, and so does a plugin registered by its name alone', () => {
  const files = { 'web/project.json': '{ "name": "web" }', [`web/${ROADMAP}`]: roadmapOf(['01-cart', 'idea']) };
  expect(init(workspace(files, [PLUGIN]))).toEqual({
    changed: ['package.json'],
    output: expect.stringContaining('nx run repo:workflow-next'),
  });
});

test("another tool's plan gets no starter beside it, and gets the targets", () => {
  const repo = workspace({
    'openspec/changes/cart/proposal.md': '# Cart\n',
    'openspec/changes/cart/tasks.md': '- [ ] 1.1 Add it\n',
  });
  expect(init(repo).changed).toEqual(['nx.json', 'package.json']);
  expect(nx(repo, ['run', 'repo:workflow-status', '--outputFile=tmp/out.json']).status).toBe(0);
  expect(JSON.parse(repo.read('tmp/out.json')).detail).toMatchObject({
    dialect: 'openspec',
    features: [{ id: 'cart' }],
  });
});

test('the root is not named repo when another project is', () => {
  const repo = workspace({ 'tools/project.json': '{ "name": "repo" }' });
  expect(init(repo).changed).toEqual(['ROADMAP.md', 'nx.json']);
  expect(nx(repo, ['run', 'shop:workflow-check']).status).toBe(0);
});
