import { describe, expect, it } from '@jest/globals';
import { costOf, faults, startGitHub } from '../../test/github-double.js';
import { closing, numbers, range, read, snapshotOf } from '../../test/reading.js';

const start = closing(() => startGitHub({ pulls: [{ number: 1, state: 'open' }] }));
const { reply } = faults;
const errors = (error, data = undefined) => reply(200, { data, errors: [error] });
const HOUR = 3600;

describe('a fault that lasts', () => {
  it.each([
    ['401', reply(401), 'auth', /refused the token from GH_TOKEN/, 1],
    ['403', reply(403, { message: 'Resource protected by SAML' }), 'auth', /may not read acme\/shop/, 1],
    ['a missing scope', errors({ type: 'INSUFFICIENT_SCOPES' }), 'auth', /needs the repo scope/, 1],
    [
      'hidden issues',
      errors({ type: 'FORBIDDEN', path: ['repository', 'f1'] }, { repository: null }),
      'auth',
      /may not read/,
      1,
    ],
    ['an IP allow list', reply(403, { message: 'acme has an IP allow list enabled' }), 'auth', /IP allow list/, 1],
    ['the same in a 200', errors({ type: 'FORBIDDEN', message: 'has an IP allow list' }), 'auth', /IP allow list/, 1],
    ['404', reply(404), 'not-found', /check --forge-repo and --forge-url/, 1],
    ['400', reply(400), 'malformed-answer', /HTTP 400/, 1],
    ['204', reply(204, ''), 'malformed-answer', /HTTP 204/, 1],
    ['502', reply(502, '<html>', { 'content-type': 'text/html' }), 'no-network', /HTTP 502/, 4],
    ['503', reply(503), 'no-network', /HTTP 503/, 3],
    [
      'a query that timed out',
      errors({ message: 'Something went wrong while executing your query. ID 1' }),
      'no-network',
      /failed to answer/,
      4,
    ],
    [
      'partial data',
      errors({ type: 'RESOURCE_LIMITS_EXCEEDED', path: ['repository', 'f0', 'nodes', 3] }, { repository: {} }),
      'no-network',
      /RESOURCE_LIMITS_EXCEEDED/,
      4,
    ],
    ['a reset', faults.reset, 'no-network', /closed the connection/, 3],
    ['a cut-off body', faults.cutOff, 'no-network', /closed the connection/, 3],
    ['half of the JSON', reply(200, '{"data":'), 'malformed-answer', /did not answer with its API's JSON/, 1],
    ['a login page', reply(200, '<html>', { 'content-type': 'text/html' }), 'malformed-answer', /\/api\/v3/, 1],
    ['null', reply(200, 'null'), 'malformed-answer', /JSON/, 1],
    ['no data', reply(200, {}), 'malformed-answer', /no GraphQL data/, 1],
    [
      'data of another shape',
      reply(200, { data: { repository: { f0: 7 } } }),
      'malformed-answer',
      /form of its API/,
      1,
    ],
    ['another schema', errors({ message: "Field 'x' doesn't exist" }), 'malformed-answer', /does not accept/, 1],
    [
      'a page with no cursor',
      reply(200, { data: { repository: { f0: { nodes: [], pageInfo: { hasNextPage: true } } } } }),
      'malformed-answer',
      /next page/,
      1,
    ],
    ['a bare 429', reply(429), 'rate-limit', /poll less often/, 1],
    [
      'a secondary limit in a 200',
      errors({ message: 'You have exceeded a secondary rate limit' }),
      'rate-limit',
      /poll less often/,
      1,
    ],
    ['a limit that never lifts', faults.primaryLimit(403, -5), 'rate-limit', /poll less often/, 3],
  ])('%s', async (_name, fault, cause, detail, requests) => {
    const github = await start();
    github.always(fault);
    expect(await read(github)).toMatchObject({
      ok: false,
      code: `unavailable-forge-${cause}`,
      detail: expect.stringMatching(detail),
    });
    expect(github.requests).toHaveLength(requests);
  });

  it.each(['silence', 'stall'])('%s ends when the time is up', async (name) => {
    const github = await start();
    github.always(faults[name]);
    expect(await read(github, {}, { timeoutMs: 200 })).toEqual({
      ok: false,
      code: 'unavailable-forge-timeout',
      detail: `${github.host} was not read within 0.2 s; raise --forge-timeout, or use --offline`,
    });
  });

  it('names a repository that is not there', async () => {
    const github = await start();
    const result = await read({ ...github, target: { ...github.target, repo: 'acme/other' } });
    expect(result).toMatchObject({
      code: 'unavailable-forge-not-found',
      detail: expect.stringContaining('no repository acme/other'),
    });
  });

  it('gives no snapshot when a later page fails', async () => {
    const github = await start();
    github.world.issues = range(2, 101).map((number) => ({ number, state: 'open' }));
    github.script((_response, proceed) => proceed(), reply(401));
    expect(await read(github)).toEqual({ ok: false, code: 'unavailable-forge-auth', detail: expect.any(String) });
  });

  it.each([200, 400, 401, 403, 404, 429, 500])('never repeats the words of a %i', async (status) => {
    const github = await start();
    const message = `bad token ${github.token}`;
    github.always(reply(status, { message, errors: [{ type: message, message }] }));
    expect(await read(github)).toMatchObject({ ok: false, detail: expect.not.stringContaining(github.token) });
  });
});

describe('a fault that passes', () => {
  it.each([
    ['500', reply(500)],
    ['a reset', faults.reset],
    ['a cut-off body', faults.cutOff],
  ])('%s is retried', async (_name, fault) => {
    const github = await start();
    github.script(fault, fault);
    expect(numbers((await snapshotOf(github)).pulls)).toEqual([1]);
    expect(github.requests).toHaveLength(3);
  });
});

describe('a query that is too heavy', () => {
  const exceeded = { type: 'RESOURCE_LIMITS_EXCEEDED', path: ['repository', 'f0', 'nodes', 0, 'commits', 'nodes'] };
  it.each([
    ['502', reply(502)],
    ['504', reply(504)],
    ['RESOURCE_LIMITS_EXCEEDED', errors(exceeded, { repository: {} })],
    ['a timeout in a 200', errors({ message: "We couldn't respond to your request in time." })],
  ])('is asked in smaller pages after %s, and gives the same snapshot', async (_name, fault) => {
    const github = await start();
    const comments = range(1, 30).map((n) => ({ body: `Note ${n}` }));
    github.world.issues = range(2, 30).map((number) => ({ number, state: 'open' }));
    github.world.issues[0].comments = comments;
    const query = { pulls: range(1, 60) };
    const whole = await snapshotOf(github, query);
    github.requests.length = 0;
    const nodesOf = (request) => costOf(request).nodes;
    github.always((response, proceed) => (nodesOf(github.requests.at(-1)) > 5000 ? fault(response) : proceed()));
    expect(await snapshotOf(github, query)).toEqual(whole);
    const [first, second, ...others] = github.requests.map(nodesOf).filter((count) => count > 5000);
    expect([second < first / 2, others]).toEqual([true, []]);
  });
});

it('takes the answer that spends the last point', async () => {
  const github = await start();
  github.always((response, proceed) => response.setHeader('x-ratelimit-remaining', '0') && proceed());
  expect(numbers((await snapshotOf(github)).pulls)).toEqual([1]);
});

const after = (seconds) => ({ 'retry-after': String(seconds + 1) });
const spentForADay = {
  'x-ratelimit-remaining': '0',
  'x-ratelimit-reset': String(Math.floor(Date.now() / 1000) + 24 * HOUR),
};

describe.each([
  ['primary 403', (seconds) => faults.primaryLimit(403, seconds)],
  ['primary 429', (seconds) => faults.primaryLimit(429, seconds)],
  ['secondary 403', (seconds) => faults.secondaryLimit(403, seconds + 1)],
  ['secondary 429', (seconds) => faults.secondaryLimit(429, seconds + 1)],
  ['GraphQL 200', faults.graphqlLimit],
  ['RATE_LIMIT in a 200', (seconds) => faults.graphqlLimit(seconds, 'RATE_LIMIT')],
  ['only retry-after in a 200', (seconds) => reply(200, { errors: [{ message: 'Slow down' }] }, after(seconds))],
  ['only retry-after in a 403', (seconds) => reply(403, {}, after(seconds))],
  ['retry-after in a 502', (seconds) => reply(502, '', after(seconds))],
  [
    'retry-after beside a later reset',
    (seconds) => reply(200, { errors: [{ type: 'RATE_LIMITED' }] }, { ...after(seconds), ...spentForADay }),
  ],
])('a rate limit, %s', (_name, limit) => {
  it('is waited out when that fits the time', async () => {
    const github = await start();
    github.script(limit(0));
    expect(numbers((await snapshotOf(github)).pulls)).toEqual([1]);
    expect(github.requests).toHaveLength(2);
  });

  it('is reported with its length when it does not', async () => {
    const github = await start();
    github.script(limit(HOUR));
    const { code, retryAfterMs } = await read(github);
    expect([code, Math.round(retryAfterMs / 1000 / HOUR), github.requests.length]).toEqual([
      'unavailable-forge-rate-limit',
      1,
      1,
    ]);
  });
});
