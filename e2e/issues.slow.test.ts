// The forge's issues as the plan, under a watch and in an Nx workspace.
import { expect, test } from '@jest/globals';
import { isolatedEnv, Repo } from '@workflow-status/fixtures';
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { startGitHub } from '../libs/forge-client/test/github-double.js';
import { closing } from '../libs/forge-client/test/reading.js';
import { CLI, scratchFile } from './support/cli.js';
import { asWorkspace, nx } from './support/nx.js';

const start = closing(startGitHub);

const twoIssues = () => [
  { number: 1, state: 'open', labels: ['ready-for-agent'] },
  { number: 2, state: 'open', labels: ['ready-for-agent'], blockedBy: [1] },
];

test('a watch offers an issue once its blocker is closed', async () => {
  const github = await start({ issues: twoIssues() });
  const args = [CLI, 'next', '--json', '--watch', '--forge-interval', '1', ...github.flags];
  const watch = spawn(process.execPath, args, { cwd: Repo.create({ a: '' }).dir, env: isolatedEnv(github.env) });
  const answers = createInterface(watch.stdout)[Symbol.asyncIterator]();
  const offered = async () => JSON.parse((await answers.next()).value).work;
  try {
    expect(await offered()).toMatchObject([{ unit: '#1' }]);
    Object.assign(github.world.issues[0], { state: 'closed', stateReason: 'completed' });
    expect(await offered()).toMatchObject([{ unit: '#2' }]);
  } finally {
    watch.kill();
  }
});

test('the Nx plugin gives its targets to a workspace whose config names the dialect', () => {
  const repo = asWorkspace(Repo.create({ '.workflow-status.json': '{ "dialect": "issues" }' }));
  const file = scratchFile('forge.json', { issues: twoIssues() });
  expect(nx(repo, ['run', 'repo:workflow-status', `--forgeFile=${file}`])).toMatchObject({
    status: 0,
    output: expect.stringContaining('Read issue #1'),
  });
});
