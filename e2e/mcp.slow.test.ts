import { afterEach, describe, expect, test } from '@jest/globals';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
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
import { Ajv2020 } from 'ajv/dist/2020.js';
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import http from 'node:http';
import path from 'node:path';
import { cli, CLI, scratchFile, WORKSPACE } from './support/cli.js';

const BIN = path.join(WORKSPACE, 'packages/mcp-server/bin/workflow-status-mcp.js');

const cleanups = [];
afterEach(() => Promise.all(cleanups.splice(0).map((cleanup) => cleanup())));

async function connect(repo, flags, env = {}, clientOptions = {}) {
  const client = new Client({ name: 'test', version: '1.0.0' }, clientOptions);
  const args = ['mcp', '--root', repo.dir, ...flags];
  await client.connect(new StdioClientTransport({ command: CLI, args, cwd: scratchDir(), env: isolatedEnv(env) }));
  cleanups.push(() => client.close());
  const { tools } = await client.listTools();
  return { tools, call: (name, args = undefined) => client.callTool({ name, arguments: args }) };
}

const start = () => project({ [ROADMAP]: roadmapOf(['01-login', 'idea'], ['02-search', 'idea', '01']) });
const refusal = (text) => ({ isError: true, content: [{ type: 'text', text: expect.stringContaining(text) }] });
const runBin = (args, input = '') =>
  spawnSync(BIN, args, { cwd: start().dir, env: isolatedEnv(), input, encoding: 'utf8' });

test('there are six read-only tools in under 12 kB, and none takes a path or an address', async () => {
  const { tools } = await connect(start(), ['--offline']);
  expect(tools.map(({ name, inputSchema }) => [name, Object.keys(inputSchema.properties)])).toEqual([
    ['next', ['unit', 'here', 'count', 'only', 'skip', 'stack', 'busy', 'list', 'from']],
    ['status', ['compact', 'busy', 'list', 'from']],
    ['explain', ['unit', 'stack', 'busy', 'list', 'from']],
    ['plan', ['busy', 'list', 'from']],
    ['gate', ['unit', 'until', 'busy']],
    ['check', ['strict', 'list', 'from']],
  ]);
  expect(JSON.stringify(tools).length).toBeLessThan(12_000);
  for (const tool of tools) {
    expect(tool).toMatchObject({
      annotations: { readOnlyHint: true, destructiveHint: false },
      inputSchema: { additionalProperties: false },
    });
    // A schema that names no draft is read as 2020-12.
    expect(JSON.stringify(tool.inputSchema)).not.toContain('$schema');
    expect(() => new Ajv2020({ allowUnionTypes: true, strictTypes: false }).compile(tool.inputSchema)).not.toThrow();
  }
});

test('a client that speaks only the protocol of 2026-07-28 is served', async () => {
  const { call } = await connect(start(), ['--offline'], {}, { versionNegotiation: { mode: { pin: '2026-07-28' } } });
  expect((await call('gate', { unit: 2 })).structuredContent).toMatchObject({ unit: '02-search', passed: false });
});

describe.each(['demo', 'lane', 'plain', 'faulty-roadmap'])('on the %s scenario', (name) => {
  test('calls made together give the data and the text of the CLI, and write nothing', async () => {
    const { repo, flags } = buildScenario(name);
    const print = (...args) => cli(repo, [...args, ...flags]).stdout;
    const unit = JSON.parse(print('--json-only')).detail.features.findLast(({ deps }) => deps.length > 0).id;
    const cases = [
      ['next', undefined, ['next', '--json'], ['next']],
      [
        'next',
        { count: 1, busy: [unit] },
        ['next', '--json', '--count=1', '--busy', unit],
        ['next', '--count=1', '--busy', unit],
      ],
      ['next', { unit }, ['next', unit, '--json'], ['next', unit]],
      ['status', undefined, ['--json-only', '--compact'], ['--summary', '--compact']],
      ['status', { compact: false }, ['--json-only'], ['--summary']],
      ['explain', { unit }, ['explain', unit, '--json'], ['explain', unit]],
      ['plan', {}, ['plan', '--json'], ['plan']],
      ['gate', { unit, until: 'merged' }, ['gate', unit, '--until=merged', '--json'], ['gate', unit, '--until=merged']],
      ['check', {}, ['check', '--json'], ['check']],
      ['check', { strict: true }, ['check', '--strict', '--json'], ['check', '--strict']],
    ];
    const before = diskState(repo.home);
    const { call } = await connect(repo, flags);
    const results = await Promise.all(cases.map(([tool, args]) => call(tool, args)));
    expect(diskState(repo.home)).toEqual(before);
    for (const [at, [, , json, text]] of cases.entries()) {
      const { structuredContent, content } = results[at];
      expect(structuredContent).toEqual(JSON.parse(print(...json)));
      expect([content[0].text, JSON.parse(content[1].text)]).toEqual([print(...text), structuredContent]);
    }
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

test('a call can narrow the work', async () => {
  const repo = project({ [ROADMAP]: roadmapOf(['01-a', 'idea'], ['02-b', 'idea'], ['03-c', 'idea']) });
  const { call } = await connect(repo, ['--offline', '--skip', '01']);
  const offered = async (args) => (await call('next', args)).structuredContent.work.map(({ unit }) => unit);
  expect([await offered({ skip: [2] }), await offered({ only: [1, 2] })]).toEqual([['03-c'], ['02-b']]);
});

test('busy names of the server and of a call add up, and explain needs no unit on its branch', async () => {
  const repo = project({ [ROADMAP]: roadmapOf(['01-a', 'idea'], ['02-b', 'idea'], ['03-c', 'idea']) }).branch(
    'feat/03-c',
  );
  const { call } = await connect(repo, ['--offline', '--busy', '01']);
  const { work, busy } = (await call('next', { busy: [2] })).structuredContent;
  expect([work, busy]).toMatchObject([[{ unit: '03-c' }], [{ unit: '01-a' }, { unit: '02-b' }]]);
  expect((await call('explain')).structuredContent.id).toBe('03-c');
});

describe('on a large plan', () => {
  const rows = Array.from({ length: 400 }, (_, at) => [`${at + 1}-unit`, 'defined', at < 300 ? '—' : `${at}`]);
  const large = () => connect(project({ [ROADMAP]: roadmapOf(...rows) }), ['--offline']);

  test('every result is under 50,000 characters, and says what it left out', async () => {
    const { call } = await large();
    const calls = [['next', { count: 'all' }], ['status'], ['explain', { unit: 400 }], ['plan'], ['check']];
    for (const result of await Promise.all(calls.map(([tool, args]) => call(tool, args)))) {
      expect(JSON.stringify(result).length).toBeLessThan(50_000);
      expect(result.structuredContent.omitted).not.toEqual([]);
      expect(result.content[0].text).toMatch(/call again with \{"list":"[\w.]+","from":\d+\}/);
    }
  });

  test('asking as it says gives the rest of a list', async () => {
    const { call } = await large();
    const ids = [];
    for (let page = { list: 'detail.features', from: 340 }; page;) {
      const { structuredContent, content } = await call('status', page);
      ids.push(...structuredContent.detail.features.map(({ id }) => id));
      page = JSON.parse(/call again with (\{.*\})/.exec(content[0].text)?.[1] ?? 'null');
    }
    expect(ids).toEqual(rows.slice(340).map(([id]) => id));
    expect((await call('plan', { list: 'waves.0', from: 298 })).structuredContent.waves).toEqual([
      ['299-unit', '300-unit'],
    ]);
  });
});

test('a wrong call is a tool error that says how to correct it', async () => {
  const { call } = await connect(start(), ['--offline']);
  expect(await call('explain', { unit: 'serch' })).toEqual(refusal('Did you mean 02-search?'));
  expect(await call('explain')).toEqual(refusal('belongs to no unit: name one'));
  expect(await call('status', { compact: 'no' })).toEqual(refusal('compact must be boolean'));
  expect(await call('plan', { root: '.' })).toEqual(refusal('plan takes only busy, list, from'));
  expect(await call('next', { count: 0 })).toEqual(refusal('a whole number above 0, or all'));
  expect(await call('plan', { list: 'unit' })).toEqual(refusal('list must name a list'));
  await expect(call('constructor')).rejects.toThrow('the tools are next, status, explain, plan, gate, check');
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
    for (const { text } of content) expect(text.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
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
