import { expect, test } from '@jest/globals';
import { buildScenario } from '@workflow-status/fixtures';
import { asPattern, blocksOf, shell } from './support/manual.js';
import { asWorkspace, nx } from './support/nx.js';

const GUIDE = 'docs/guides/nx-monorepo.md';

const workspace = (options) => asWorkspace(buildScenario('monorepo').repo, options).push();

const type = (repo, line) =>
  line.startsWith('npx nx ') ? nx(repo, line.split(' ').slice(2)) : { output: shell(repo, line).stdout };

test('the guide leads from init to a deploy that waits for every unit that touches web', () => {
  const repo = workspace({ plugins: [] });
  const deploys = [];
  for (const step of blocksOf(GUIDE, 'console').join('').split(/^\$ /m).slice(1)) {
    const [line, ...shown] = step.split('\n');
    if (line.includes('Gate the deploy')) repo.write({ 'apps/web/project.json': blocksOf(GUIDE, 'json')[0] });
    const { status, output } = type(repo, line);
    expect({ line, output }).toEqual({ line, output: expect.stringMatching(asPattern(shown.join('\n'))) });
    if (line.endsWith('web:deploy')) deploys.push([status, output.includes('Deployed web')]);
  }
  expect(deploys).toEqual([
    [1, false],
    [1, false],
    [0, true],
  ]);
}, 300_000);

test("run-many prints each project's report and no envelope, unless that is asked for", () => {
  const repo = workspace();
  const { status, output } = nx(repo, ['run-many', '-t', 'workflow-status', 'workflow-check']);
  expect({ status, states: output.match(/^State /gm).length }).toEqual({ status: 0, states: 3 });
  expect(output.split('\n').length).toBeLessThan(120);
  expect(nx(repo, ['run', 'ui:workflow-status', '--jsonOnly']).output).toContain('"dialect": "backlog"');
});

test("workflow-next reads the root's plan too, and writes its answer to a file", () => {
  const repo = workspace({
    files: { 'ROADMAP.md': '| ID | Task | Status | Projects |\n|-|-|-|-|\n| 1 | Audit log | todo | admin |\n' },
  });
  const { status } = nx(repo, [
    'run',
    'repo:workflow-next',
    '--only=project:admin',
    '--count=all',
    '--outputFile=tmp/next.json',
  ]);
  expect(status).toBe(0);
  expect(JSON.parse(repo.read('tmp/next.json')).work).toMatchObject([
    { unit: 'root:1-audit-log', cwd: '.', projects: ['admin'] },
    { unit: 'ui:TASK-1', cwd: 'libs/ui', projects: ['admin', 'ui', 'web'] },
  ]);
});
