import { afterEach, describe, expect, test } from '@jest/globals';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import {
  buildScenario,
  diskState,
  isolatedEnv,
  project,
  ROADMAP,
  roadmapOf,
  scratchDir,
  setStatus,
  table,
} from '@workflow-status/fixtures';
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import http from 'node:http';
import path from 'node:path';
import { cli, scratchFile, WORKSPACE } from './support/cli.js';

const BIN = path.join(WORKSPACE, 'packages/mcp-server/bin/workflow-status-mcp.js');

const cleanups = [];
afterEach(() => Promise.all(cleanups.splice(0).map((cleanup) => cleanup())));

/** Once it has listed the tools, the client holds every result to its tool's output schema. */
async function connect(repo, flags, env = {}) {
  const client = new Client({ name: 'test', version: '1.0.0' });
  const args = ['--root', repo.dir, ...flags];
  await client.connect(new StdioClientTransport({ command: BIN, args, cwd: scratchDir(), env: isolatedEnv(env) }));
  cleanups.push(() => client.close());
  const { tools } = await client.listTools();
  return { tools, call: (name, args = undefined) => client.callTool({ name, arguments: args }) };
}

const start = () => project({ [ROADMAP]: roadmapOf(['01-login', 'idea'], ['02-search', 'idea', '01']) });
const refusal = (text) => ({ isError: true, content: [{ type: 'text', text: expect.stringContaining(text) }] });
const runBin = (args, input = '') =>
  spawnSync(BIN, args, { cwd: start().dir, env: isolatedEnv(), input, encoding: 'utf8' });

test('there are four read-only tools, and none takes a path or an address', async () => {
  const { tools } = await connect(start(), ['--offline']);
  expect(tools.map(({ name, inputSchema }) => [name, Object.keys(inputSchema.properties)])).toEqual([
    ['status', ['compact']],
    ['explain', ['unit']],
    ['plan', []],
    ['check', ['strict']],
  ]);
  for (const tool of tools) {
    expect(tool).toMatchObject({
      annotations: { readOnlyHint: true, destructiveHint: false },
      inputSchema: { additionalProperties: false },
      outputSchema: { type: 'object', additionalProperties: false, required: expect.any(Array) },
    });
  }
});

describe.each(['demo', 'lane', 'plain', 'faulty-roadmap'])('on the %s scenario', (name) => {
  test('calls made together give the data and the text of the CLI, and write nothing', async () => {
    const { repo, flags } = buildScenario(name);
    const print = (...args) => cli(repo, [...args, ...flags]).stdout;
    const unit = JSON.parse(print('--json-only')).detail.features.findLast(({ deps }) => deps.length > 0).id;
    const cases = [
      ['status', undefined, ['--json-only', '--compact'], ['--summary', '--compact']],
      ['status', { compact: false }, ['--json-only'], ['--summary']],
      ['explain', { unit }, ['explain', unit, '--json'], ['explain', unit]],
      ['plan', {}, ['plan', '--json'], ['plan']],
      ['check', {}, ['check', '--json'], ['check']],
      ['check', { strict: true }, ['check', '--strict', '--json'], ['check', '--strict']],
    ];
    const before = diskState(repo.home);
    const { call } = await connect(repo, flags);
    const results = await Promise.all(cases.map(([tool, args]) => call(tool, args)));
    expect(diskState(repo.home)).toEqual(before);
    expect(results).toEqual(
      cases.map(([, , json, text]) => ({
        structuredContent: JSON.parse(print(...json)),
        content: [{ type: 'text', text: print(...text) }],
      })),
    );
  });
});

test('each call reads afresh, and a broken config file is a tool error until it is repaired', async () => {
  const repo = start();
  const { call } = await connect(repo, ['--offline']);
  expect((await call('explain', { unit: 1 })).structuredContent).toMatchObject({ id: '01-login', status: 'idea' });
  repo.commit({ '.workflow-status.json': '{' });
  expect(await call('status')).toEqual(refusal('.workflow-status.json: not valid UTF-8 JSON'));
  setStatus(repo, '01', 'defined').commit({ '.workflow-status.json': null });
  expect((await call('explain', { unit: 'login' })).structuredContent.status).toBe('defined');
});

test('a wrong call is a tool error that says how to correct it', async () => {
  const { call } = await connect(start(), ['--offline']);
  expect(await call('explain', { unit: 'serch' })).toEqual(refusal('Did you mean 02-search?'));
  expect(await call('explain')).toEqual(refusal("must have required property 'unit'"));
  expect(await call('status', { compact: 'no' })).toEqual(refusal('compact must be boolean'));
  expect(await call('plan', { root: '.' })).toEqual(refusal('plan takes no arguments'));
  await expect(call('constructor')).rejects.toThrow('the tools are status, explain, plan, check');
});

test('the token goes to the forge of the flags, and to none that a call names', async () => {
  async function listen() {
    const tokens = [];
    const server = http.createServer(({ headers }, response) => {
      tokens.push(headers.authorization);
      response.writeHead(200, { 'content-type': 'application/json' }).end('{"has_pull_requests":false,"owner":{}}');
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    cleanups.push(() => server.close().closeAllConnections());
    return { tokens, url: `http://127.0.0.1:${server.address().port}` };
  }
  const [chosen, other] = [await listen(), await listen()];
  const flags = ['--forge', 'gitea', '--forge-url', chosen.url, '--forge-repo', 'acme/app'];
  const { call } = await connect(start(), flags, { GITEA_TOKEN: 'test-token' });
  expect(await call('status', { forgeUrl: other.url })).toEqual(refusal('status takes only compact'));
  const result = await call('status');
  expect(result.structuredContent).toMatchObject({ state: 'OK', detail: { open_prs: [] } });
  expect(JSON.stringify(result)).not.toContain('test-token');
  expect([chosen.tokens, other.tokens]).toEqual([[expect.stringContaining('test-token')], []]);
});

test('hostile titles stay text', async () => {
  const markup = '"a" [b] </script> {"jsonrpc":"2.0"}';
  const title = `${markup} \u001b[2J\u001b]0;x\u0007 \u009b31m \u202e end`;
  const rows = [
    ['01', 'login', 'idea', '—', title],
    ['02', 'search', `odd ${title}`, '01', title],
  ];
  const repo = project({ [ROADMAP]: table(['NN', 'Slug', 'Status', 'Depends on', 'Summary'], rows) });
  const issues = [{ number: 9, state: 'open', title: `${title}\n{"id":1}`, labels: ['urgent'] }];
  const { call } = await connect(repo, ['--forge-file', scratchFile('forge.json', { issues })]);
  const [status, explanation, ...others] = await Promise.all([
    call('status'),
    call('explain', { unit: '01' }),
    call('explain', { unit: title }),
    call('plan'),
    call('check'),
  ]);
  expect(status.structuredContent.next.recommended).toBe('/triage-issue 9');
  expect(status.structuredContent.detail.urgent.issues[0].title).toContain(markup);
  expect(explanation.content[0].text).toContain('</script>');
  for (const { content } of [status, explanation, ...others]) {
    expect(content[0].text.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
  }
});

test.each([
  [['--dialect', 'fast'], '--dialect must be one of auto, lane, staged'],
  [['--offline', '--forge', 'gitea'], 'choose one of --offline'],
  [['--watch'], "Unknown option '--watch'"],
])('%j is refused at the start', (args, message) => {
  expect(runBin(args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
});

test('--help shows the flags and an example', () => {
  expect(runBin(['--help'])).toMatchObject({ status: 0, stdout: expect.stringMatching(/--forge-url[^]*mcpServers/) });
});

test('when stdin closes, the call under way is answered and the server ends', () => {
  const request = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'plan' } };
  const { status, stdout } = runBin(['--offline'], `not json\n${JSON.stringify(request)}\n`);
  expect([status, JSON.parse(stdout).result.structuredContent.waves]).toEqual([0, [['01-login'], ['02-search']]]);
});
