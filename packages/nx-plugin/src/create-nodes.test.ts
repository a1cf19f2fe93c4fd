import { expect, test } from '@jest/globals';
import { Repo } from '@workflow-status/fixtures';
import { createNodes } from './create-nodes.js';

const [, infer] = createNodes;

async function projectsOf(indexes, files, options) {
  const written = { ...Object.fromEntries(indexes.map((index) => [index, '- [ ] Sign in'])), ...files };
  const results = await infer(indexes, options, { workspaceRoot: Repo.init().write(written).dir });
  return Object.assign({}, ...results.map(([, { projects }]) => projects));
}

test.each([
  'docs/ROADMAP.md',
  'docs/features/ROADMAP.md',
  'docs/fix/README.md',
  'ROADMAP.md',
  '.planning/ROADMAP.md',
  '.specify/memory/constitution.md',
  'openspec/changes/cart/tasks.md',
  'backlog/config.yml',
])('%s gives two uncached targets', async (index) => {
  expect(await projectsOf([`apps/web/${index}`], { 'apps/web/project.json': '{}' })).toMatchObject({
    'apps/web': {
      targets: {
        'workflow-status': {
          executor: '@workflow-status/nx-plugin:workflow-status',
          cache: false,
          outputs: ['{options.outputFile}'],
        },
        'workflow-check': { executor: '@workflow-status/nx-plugin:check', cache: false },
      },
    },
  });
});

test.each([
  ['no manifest', {}, 'repo'],
  ['a manifest with no name', { 'package.json': '{}' }, 'repo'],
  ['a named manifest', { 'package.json': '{ "name": "shop" }' }, 'shop'],
  ['an Nx name', { 'package.json': '{ "name": "@acme/source", "nx": { "name": "shop" } }' }, 'shop'],
  ['a project.json', { 'project.json': '{}' }, undefined],
])('the root keeps its own name, and is otherwise repo: %s', async (_, files, name) => {
  expect((await projectsOf(['docs/ROADMAP.md'], files))['.'].name).toBe(name);
});

test('a folder that is no project does not become one', async () => {
  const indexes = ['notes/docs/ROADMAP.md', 'sample/docs/ROADMAP.md', 'mydocs/ROADMAP.md'];
  expect(await projectsOf(indexes, { 'sample/package.json': '{ "type": "module" }' })).toEqual({});
});

test.each([
  ['ROADMAP.md', 'We hope to be faster.', []],
  ['ROADMAP.md', '| Task | Status |', ['web']],
  ['.workflow-status.json', '{ "offline": true }', []],
  ['.workflow-status.json', '{ "roadmap": "plan/BOARD.md" }', ['web']],
  ['.workflow-status.json', '{ "dialect": "issues" }', ['web']],
])('a project whose %s says %j gives the projects %j', async (name, text, projects) => {
  const file = `web/${name}`;
  expect(Object.keys(await projectsOf([file], { [file]: text, 'web/project.json': '{}' }))).toEqual(projects);
});

test("a project's targets read its own plan, even under a root that has an index", async () => {
  const { web } = await projectsOf(['docs/features/ROADMAP.md', 'web/ROADMAP.md'], { 'web/project.json': '{}' });
  expect(web.targets['workflow-check'].options).toEqual({ root: 'web' });
});

test("a project's target prints the report alone, and the root's the envelope too", async () => {
  const projects = await projectsOf(['web/ROADMAP.md', 'ROADMAP.md'], { 'web/project.json': '{}' });
  expect(projects.web.targets['workflow-status'].options).toEqual({ summary: true });
  expect((await projectsOf(['ROADMAP.md']))['.'].targets['workflow-status'].options).toBeUndefined();
});

test.each([
  [{ 'project.json': '{}' }, ['workflow-next']],
  [{ 'package.json': '{ "name": "shop", "nx": {} }' }, ['workflow-next']],
  [{ 'package.json': '{ "name": "shop" }' }, []],
])('a root with no plan and %j gets the targets %j', async (files, targets) => {
  const projects = await projectsOf(['web/ROADMAP.md'], { 'web/project.json': '{}', ...files });
  expect(Object.keys(projects['.']?.targets ?? {})).toEqual(targets);
});

test('a target can be renamed', async () => {
  const { targets } = (await projectsOf(['docs/ROADMAP.md'], {}, { checkTargetName: 'lint-docs' }))['.'];
  expect(Object.keys(targets)).toEqual(['workflow-status', 'lint-docs', 'workflow-next']);
});

test.each([
  { targetName: 'x' },
  { statusTargetName: '' },
  { statusTargetName: 1 },
  { checkTargetName: 'workflow-status' },
])('the options %j are refused, with an example', async (options) => {
  await expect(projectsOf(['docs/ROADMAP.md'], {}, options)).rejects.toThrow(
    `as in {"statusTargetName":"workflow-status","checkTargetName":"workflow-check","nextTargetName":"workflow-next"}, not ${JSON.stringify(options)}`,
  );
});
