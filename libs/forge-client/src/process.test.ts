import { beforeAll, describe, expect, it } from '@jest/globals';
import { scratchDir } from '@workflow-status/fixtures';
import { execFile, execFileSync } from 'node:child_process';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { pipeline } from 'node:stream';
import { promisify } from 'node:util';
import { faults, startGitHub } from '../test/github-double.js';
import { send, serve } from '../test/loopback.js';
import { closing, QUERY } from '../test/reading.js';

const start = closing(startGitHub);
const listen = closing(serve);
const HOUR_MS = 3_600_000;

/** Reads with the built package in a process of its own. One that does not end by itself is killed, and that rejects. */
async function readInChild(source, env, { timeoutMs = HOUR_MS, prelude = '' } = {}) {
  const code = `${prelude}
    const { readForge } = await import(${JSON.stringify(new URL('../dist/index.js', import.meta.url))});
    const options = { env: process.env, timeoutMs: ${timeoutMs} };
    console.log(JSON.stringify(await readForge(${JSON.stringify(source)}, ${JSON.stringify(QUERY)}, options)));`;
  const options = { env: { PATH: '/nonexistent', ...env }, timeout: 60_000 };
  const { stdout, stderr } = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', code], options);
  expect(stderr).toBe('');
  return JSON.parse(stdout);
}

describe('the process ends by itself', () => {
  it.each([
    ['an answer', (_response, proceed) => proceed(), HOUR_MS, undefined],
    ['a long rate limit', faults.secondaryLimit(403, 7200), HOUR_MS, 'unavailable-forge-rate-limit'],
    ['a server that never answers', faults.silence, 300, 'unavailable-forge-timeout'],
  ])('after %s', async (_name, step, timeoutMs, code) => {
    const github = await start();
    github.server.keepAliveTimeout = HOUR_MS;
    github.always(step);
    expect((await readInChild(github.target, github.env, { timeoutMs })).code).toBe(code);
  });

  it('after one Gitea request fails while another waits', async () => {
    const gitea = await listen(({ path }, response) => {
      if (path.includes('/issues')) send(response, 429, '', { 'retry-after': '600' });
      else if (path.includes('/pulls')) setTimeout(() => send(response, 401, ''), 100);
      else send(response, 200, { has_issues: true, has_pull_requests: true });
    });
    const result = await readInChild({ forge: 'gitea', url: gitea.origin, repo: 'acme/shop' }, {});
    expect(result.code).toBe('unavailable-forge-auth');
  });
});

it('loads no dependency and no network module for a file', async () => {
  const hook = `export function resolve(name, context, next) {
    if (/octokit|proxy|node:http/.test(name)) throw new Error(name);
    return next(name, context);
  }`;
  const prelude = `(await import('node:module')).register(${JSON.stringify(`data:text/javascript,${hook}`)});`;
  const file = path.join(scratchDir(), 'forge.json');
  fs.writeFileSync(file, '{}');
  expect((await readInChild({ file }, {}, { prelude })).ok).toBe(true);
  const github = await start();
  expect((await readInChild(github.target, github.env, { prelude })).ok).toBe(false);
});

describe('https', () => {
  let tls, authority;
  beforeAll(() => {
    const cwd = scratchDir();
    const args =
      'req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=localhost -addext subjectAltName=IP:127.0.0.1,DNS:localhost';
    execFileSync('openssl', args.split(' '), { cwd, stdio: 'ignore' });
    authority = { NODE_EXTRA_CA_CERTS: path.join(cwd, 'cert') };
    tls = { key: fs.readFileSync(path.join(cwd, 'key')), cert: fs.readFileSync(path.join(cwd, 'cert')) };
  });

  it('sends nothing to a server whose certificate is not trusted', async () => {
    const github = await start({}, { tls });
    expect((await readInChild(github.target, github.env)).detail).toContain('NODE_EXTRA_CA_CERTS');
    expect(github.requests).toEqual([]);
    expect((await readInChild(github.target, { ...github.env, ...authority })).ok).toBe(true);
  });

  it('tunnels through HTTPS_PROXY, which never sees the token', async () => {
    const github = await start({}, { tls });
    const proxy = await listen(() => undefined);
    const tunnels = [];
    proxy.server.on('connect', ({ url, headers }, socket) => {
      tunnels.push({ url, authorization: headers.authorization });
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      pipeline(socket, net.connect(github.server.address().port, '127.0.0.1'), socket, () => undefined);
    });
    const result = await readInChild(github.target, { ...github.env, ...authority, HTTPS_PROXY: proxy.origin });
    expect(result).toMatchObject({ ok: true });
    expect(tunnels).toEqual([{ url: github.host, authorization: undefined }]);
  });

  it('gives up on a proxy that never answers', async () => {
    const github = await start({}, { tls });
    const proxy = await listen(() => undefined);
    proxy.server.on('connect', (_request, socket) => socket.on('error', () => undefined));
    const result = await readInChild(github.target, { ...github.env, HTTPS_PROXY: proxy.origin }, { timeoutMs: 500 });
    expect(result).toMatchObject({
      code: 'unavailable-forge-timeout',
      detail: expect.stringContaining('proxy in HTTPS_PROXY'),
    });
  });
});
