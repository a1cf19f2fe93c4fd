// What `workflow-fleet` does before its first turn.
import { expect, test } from '@jest/globals';
import { diskState, Repo, scratchDir } from '@workflow-status/fixtures';
import { Crew, onePlanned, planOf } from './fleet.js';

const RUN = ['--agents', '1', '--run', 'agent'];

test.each([
  [['--run', 'agent'], '--agents must be a whole number above 0'],
  [['--agents', '1'], 'either --agent NAME or --run'],
  [['--agents', '1', '--agent', 'hal'], 'one of claude, codex, gemini'],
  [['--agents', '1', '--run', 'no-such-agent --fast'], 'cannot run "no-such-agent"'],
  [['--agents', '1', '--run', 'agent "open'], 'Check the quotes'],
  [[...RUN, '--timeout', '1h'], '--timeout must be a number'],
  [[...RUN, '--offline'], 'go after --'],
  [[...RUN, '--', '--watch'], "Unknown option '--watch'"],
  [[...RUN, '--', '--dialect', 'fast'], '--dialect must be one of'],
])('%j is refused before anything is changed', async (args, message) => {
  const repo = onePlanned();
  const before = diskState(repo.home);
  expect(await new Crew('').spawn(repo, args).ended).toEqual({ status: 2, output: expect.stringContaining(message) });
  expect(diskState(repo.home)).toEqual(before);
});

test('outside a repository, it says so', async () => {
  const ended = await new Crew('').run({ dir: scratchDir() });
  expect(ended).toEqual({ status: 2, output: expect.stringContaining('start it in a git repository') });
});

test.each([
  ['claude', 'claude --permission-mode auto --permission-prompts none --print PROMPT'],
  ['codex', 'codex exec --approve-for-me PROMPT'],
  ['gemini', 'gemini --approval-mode auto_edit --prompt PROMPT'],
])('--dry-run shows the turns of %s, and changes nothing', async (name, command) => {
  const repo = Repo.create(planOf([1, 'Cart'], [2, 'Mail']));
  const before = diskState(repo.home);
  const crew = new Crew('', { [name]: 'echo ran >> "$NOTES/turns"' });
  const { status, output } = await crew.spawn(repo, ['--agents', '1', '--agent', name, '--dry-run']).ended;
  expect([status, crew.turns, diskState(repo.home)]).toEqual([0, [], before]);
  expect(output).toContain(command);
  expect(output).toContain('Build 1-cart');
  expect(output).not.toContain('Build 2-mail');
});
