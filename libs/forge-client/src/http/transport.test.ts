import { describe, expect, it } from '@jest/globals';
import { gzipSync } from 'node:zlib';
import { faults, startGitHub } from '../../test/github-double.js';
import { send, serve } from '../../test/loopback.js';
import { closing, read } from '../../test/reading.js';

const start = closing(startGitHub);
const listen = closing(serve);

describe('redirects', () => {
  it.each([301, 307])('follows a %i within the origin, with the token and the query', async (status) => {
    const github = await start();
    github.script(faults.reply(status, '', { location: '/api/graphql' }));
    expect((await read(github)).ok).toBe(true);
    expect(github.requests[1]).toEqual(github.requests[0]);
  });

  it('sends nothing to another origin', async () => {
    const [github, other] = [await start(), await start()];
    github.script(faults.reply(307, '', { location: `${other.origin}/api/graphql` }));
    expect(await read(github)).toMatchObject({
      code: 'unavailable-forge-no-network',
      detail: expect.stringContaining(`redirects to ${other.origin},`),
    });
    expect(other.requests).toEqual([]);
  });

  it('leaves a loop', async () => {
    const github = await start();
    github.always(faults.reply(302, '', { location: '/api/graphql' }));
    expect((await read(github)).detail).toContain('redirects more than 5 times');
  });
});

describe('answers', () => {
  it('refuses one that unpacks to more than the limit', async () => {
    const github = await start();
    github.always((response) =>
      response.setHeader('content-encoding', 'gzip').end(gzipSync(Buffer.alloc(65 * 2 ** 20))),
    );
    expect(await read(github)).toMatchObject({
      code: 'unavailable-forge-malformed-answer',
      detail: expect.stringContaining('64 MiB'),
    });
  });

  it('names a refused connection', async () => {
    const github = await start();
    await github.close();
    expect(await read(github)).toEqual({
      ok: false,
      code: 'unavailable-forge-no-network',
      detail: `${github.host} cannot be reached (ECONNREFUSED); check the address and the network, or use --offline`,
    });
  });
});

describe('a proxy for plain http', () => {
  it('gets the whole request and its own login, unless NO_PROXY exempts the host', async () => {
    const github = await start();
    const proxy = await listen((_request, response) => send(response, 407, ''));
    const env = { ...github.env, HTTP_PROXY: `http://me:p%40ss@${proxy.host}` };
    expect((await read(github, {}, { env })).detail).toBe(
      'the proxy wants a login (HTTP 407); put USER:PASSWORD@ in its URL',
    );
    expect(proxy.requests).toMatchObject([
      {
        path: `${github.origin}/api/graphql`,
        headers: { host: github.host, 'proxy-authorization': `Basic ${btoa('me:p@ss')}` },
      },
    ]);
    expect((await read(github, {}, { env: { ...env, NO_PROXY: '127.0.0.1' } })).ok).toBe(true);
    expect([proxy.requests.length, github.requests.length]).toEqual([1, 1]);
  });
});
