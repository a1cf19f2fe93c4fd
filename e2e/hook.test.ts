// What an agent's start-up hook and a status bar get.
import { expect, test } from '@jest/globals';
import { Repo, table } from '@workflow-status/fixtures';
import { cli } from './support/cli.js';

const ROWS = [
  ['1', 'Cart', 'done', ''],
  ['2', 'Mail', 'planned', '1'],
  ['3', 'Pay', 'planned', '2'],
  ['4', 'Logo', 'planned', '3'],
];
const shop = () => Repo.create({ 'ROADMAP.md': table(['ID', 'Feature', 'Status', 'Depends on'], ROWS) });
const printed = (stdout) => ({ status: 0, stdout, stderr: '' });

test('the hook gives the queue, in the shape that each agent takes', async () => {
  const repo = shop();
  const { stdout: text } = await cli(repo, ['hook', '--format', 'text']);
  expect(text).toContain((await cli(repo, ['next'])).stdout);
  expect(JSON.parse((await cli(repo, ['hook'])).stdout)).toEqual({
    hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext: text },
  });
  expect(JSON.parse((await cli(repo, ['hook', '--format', 'cursor'])).stdout)).toEqual({ additional_context: text });
});

test('in the worktree of a unit, the hook gives that unit', async () => {
  const { stdout } = await cli(shop().worktree('feat/2-mail'), ['hook', '--format', 'text']);
  expect(stdout).toMatch(/^The unit of this checkout[^]*Build 2-mail/);
});

test('the hook is silent where there is no plan, and in a turn of the fleet', async () => {
  expect(await cli(Repo.init().commit(), ['hook'])).toEqual(printed(''));
  expect(await cli(shop(), ['hook'], { WORKFLOW_ACTION: 'build' })).toEqual(printed(''));
});

test.each([
  [['--no-such-flag'], {}, '--no-such-flag'],
  [['--format', 'xml'], {}, 'json, cursor, text'],
  [[], { '.workflow-status.json': '{' }, 'not valid UTF-8 JSON'],
  [['--forge-file', 'absent.json'], {}, 'Blocked on forge'],
])('the hook exits 0 and names the problem, with %j and %j', async (flags, files, problem) => {
  const { status, stdout } = await cli(shop().write(files), ['hook', ...flags]);
  expect([status, JSON.parse(stdout).hookSpecificOutput.additionalContext]).toEqual([
    0,
    expect.stringContaining(problem),
  ]);
});

test('next --format line is one line for a status bar', async () => {
  const line = (...flags) => cli(shop(), ['next', '--format', 'line', ...flags]);
  expect(await line('--offline')).toEqual(printed('work: 1 ready (build 2-mail), 2 blocked, 1 merged\n'));
  expect(await line('--forge-file', 'absent.json')).toEqual(printed('blocked: forge\n'));
  expect(await line('--json')).toMatchObject({ status: 2, stderr: expect.stringContaining('not both') });
});
