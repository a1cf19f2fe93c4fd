// Several plans under a watch, through the MCP server and in a fleet.
import { expect, test } from '@jest/globals';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { isolatedEnv, Repo } from '@workflow-status/fixtures';
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { Crew, originOf, planOf } from './fleet/fleet.js';
import { CLI } from './support/cli.js';

const roadmap = (...rows) => planOf(...rows)['ROADMAP.md'];
const twoPlans = () =>
  Repo.create({ 'api/ROADMAP.md': roadmap([1, 'Cart'], [2, 'Pay', 'ui:1']), 'ui/ROADMAP.md': roadmap([1, 'Cart']) });

test('a watch follows each plan, and one that is added', async () => {
  const repo = twoPlans();
  const watch = spawn(process.execPath, [CLI, 'next', '--json', '--watch'], { cwd: repo.dir, env: isolatedEnv() });
  const answers = createInterface(watch.stdout)[Symbol.asyncIterator]();
  async function untilOffered(unit) {
    while (!JSON.parse((await answers.next()).value).work.some((item) => item.unit === unit));
    return unit;
  }
  try {
    await untilOffered('ui:1-cart');
    repo.commit({ 'ui/ROADMAP.md': repo.read('ui/ROADMAP.md').replace('planned', 'done') });
    await untilOffered('api:2-pay');
    repo.write({ 'web/ROADMAP.md': roadmap([1, 'Menu']) });
    await expect(untilOffered('web:1-menu')).resolves.toBe('web:1-menu');
  } finally {
    watch.kill();
  }
});

test('the MCP server takes --plans, and its tools take full ids', async () => {
  const client = new Client({ name: 'test', version: '1.0.0' });
  await client.connect(
    new StdioClientTransport({
      command: CLI,
      args: ['mcp', '--plans', 'api,ui'],
      cwd: twoPlans().dir,
      env: isolatedEnv(),
    }),
  );
  const call = async (name, args) => (await client.callTool({ name, arguments: args })).structuredContent;
  try {
    expect(await call('next', { only: ['plan:ui'] })).toMatchObject({ work: [{ unit: 'ui:1-cart', cwd: 'ui' }] });
    expect(await call('explain', { unit: 'api:2' })).toMatchObject({ why: 'waits for ui:1-cart' });
  } finally {
    await client.close();
  }
});

test('a fleet builds units of one name side by side, each in its folder, and stacks across plans', async () => {
  const repo = twoPlans();
  const crew = new Crew(`id=\${WORKFLOW_UNIT#*:}; mkdir -p .workflow-status
    echo built > "$id.txt" && echo done > ".workflow-status/$id.md" && git add -A && git commit -qm "Build it"`);
  expect(await crew.run(repo, '--agents', '2', '--', '--stack')).toMatchObject({ status: 3 });
  const built = (branch) => originOf(repo).git('diff', '--name-only', 'main', branch, '--', '*.txt').split('\n');
  expect(['feat/api/1-cart', 'feat/ui/1-cart', 'feat/api/2-pay'].map(built)).toEqual([
    ['api/1-cart.txt'],
    ['ui/1-cart.txt'],
    ['api/2-pay.txt', 'ui/1-cart.txt'],
  ]);
});
