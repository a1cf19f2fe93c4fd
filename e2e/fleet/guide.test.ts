import { expect, test } from '@jest/globals';
import { scratchDir } from '@workflow-status/fixtures';
import { spawnSync } from 'node:child_process';
import { asPattern, blocksOf, readPage } from '../support/manual.js';
import { CLI } from '../support/cli.js';
import { Crew, FLEET, onePlanned } from './fleet.js';

const { env } = new Crew('', { 'workflow-fleet': `exec "${FLEET}" "$@"`, 'workflow-status': `exec "${CLI}" "$@"` });
const sh = (cwd, script) => spawnSync('sh', ['-c', script], { cwd, env, encoding: 'utf8', input: '' });

test('the guide to a team of agents runs as it is written', () => {
  const [[script], [shown]] = ['sh', 'text'].map((language) => blocksOf('docs/guides/fleet.md', language));
  expect(sh(scratchDir(), script)).toMatchObject({
    status: 3,
    stdout: expect.stringMatching(asPattern(shown)),
    stderr: '',
  });
});

test('every command in the plugin and in the settings of the guide to agents runs', () => {
  const files = ['plugin/.mcp.json', 'plugin/hooks/hooks.json'].map(readPage);
  const lines = new Set();
  for (const text of [
    ...files,
    ...blocksOf('docs/guides/agents.md', 'json'),
    ...blocksOf('docs/reference/mcp.md', 'json'),
  ]) {
    JSON.parse(text, (_, value) => {
      if (value.command) lines.add([value.command, value.args ?? []].flat().join(' '));
      return value;
    });
  }
  const { dir } = onePlanned();
  const outcomes = [...lines]
    .map((line) => sh(dir, line))
    .map(({ status, stdout }) => [status, stdout.includes('1-cart')]);
  // The MCP server has no question to answer.
  expect(outcomes).toEqual([
    [0, false],
    [0, true],
    [0, true],
    [0, true],
  ]);
});
