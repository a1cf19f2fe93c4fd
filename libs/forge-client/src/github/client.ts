import { Octokit } from '@octokit/core';
import { retry } from '@octokit/plugin-retry';
import { throttling, type ThrottlingOptions } from '@octokit/plugin-throttling';
import { ForgeError } from '../failure.js';
import type { Reply } from '../http/exchange.js';
import {
  isLimited,
  jsonOf,
  refusal,
  RETRIES,
  RETRY_BASE_MS,
  retryAfterMs,
  USER_AGENT,
  type Access,
} from '../http/replies.js';
import { ConnectionLost, type Transport } from '../http/transport.js';
import { isRateLimit, overloadOf, TooHeavy, type GraphqlAnswer } from './answer.js';

export type Ask = (query: string, variables: Record<string, unknown>) => Promise<GraphqlAnswer>;

interface FetchInit {
  method: string;
  headers: Record<string, string>;
  body?: string;
}

interface Outcome {
  status: number;
  headers: object;
  data: unknown;
}

// The plugin takes each GraphQL call for a write, and queues those 1 s apart for the whole process. Ours are reads,
// sent one at a time.
const NO_QUEUE = {
  key: () => ({ schedule: (_: unknown, task: (options: unknown) => unknown, options: unknown) => task(options) }),
};
const NO_QUEUES = { write: NO_QUEUE, global: NO_QUEUE } as unknown as Pick<ThrottlingOptions, 'write'>;

/** Octokit reports whatever `fetch` throws as a 500, which would be retried. Most of our failures are final. */
function keepFinalFailures(octokit: Octokit): void {
  octokit.hook.error('request', (error) => {
    const isFinal = error.cause instanceof ForgeError && !(error.cause instanceof ConnectionLost);
    throw isFinal ? Object.assign(error, { status: 0 }) : error;
  });
}

/** As much of a `Response` as Octokit reads. With `parseSuccessResponseBody` off, `body` becomes its `data`. */
function response({ status, headers, text }: Reply, body: object | null = null) {
  return { status, headers: new Map(Object.entries(headers)), text: () => Promise.resolve(text), body };
}

/**
 * The throttling plugin misses several forms of rate limit, and waits for a primary one's reset whatever `retry-after`
 * says. So each is handed to it as a secondary one, for which it waits that long, or else a minute as GitHub asks.
 */
function limitResponse({ headers }: Reply) {
  const ms = retryAfterMs(headers);
  const wait = ms === undefined ? {} : { 'retry-after': String(Math.max(1, Math.ceil(ms / 1000))) };
  return response({ status: 429, headers: wait, text: 'secondary rate limit' });
}

/** What Octokit gets to see of a reply. What is thrown here, it does not send again. */
function responseOf(access: Access, reply: Reply) {
  const { status, headers } = reply;
  if (status !== 200) {
    if (isLimited(reply)) return limitResponse(reply);
    if (status === 502 || status === 504) throw new TooHeavy(access, `HTTP ${status}`);
    if (status < 500) throw refusal(access, reply);
    return response(reply);
  }
  const answer: GraphqlAnswer = reply.text === '' && 'retry-after' in headers ? {} : jsonOf(access, reply);
  if (isRateLimit(answer, headers)) return limitResponse(reply);
  const overload = overloadOf(answer);
  if (overload !== undefined) throw new TooHeavy(access, overload);
  return response(reply, answer);
}

/** The response behind an error, once the plugins have given up on it. */
function outcomeOf(error: Error & { response?: Outcome }): Outcome {
  if (error.response === undefined) throw error.cause ?? error;
  return error.response;
}

/** Sends GraphQL queries, which must not overlap: a wait for one would outlive the failure of another. */
export function githubClient(apiUrl: string, access: Access, transport: Transport): Ask {
  const waitIfItFits = (seconds: number, _options: unknown, _octokit: unknown, retries: number) =>
    retries < RETRIES && transport.canWait(seconds * 1000);
  const fetch = async (url: string, { method, headers, body }: FetchInit) =>
    responseOf(access, await transport.send({ url: new URL(url), method, headers, body }));
  const octokit = new (Octokit.plugin(keepFinalFailures, retry, throttling))({
    auth: access.token?.secret,
    userAgent: USER_AGENT,
    // Enterprise serves GraphQL at /api/graphql, beside /api/v3.
    baseUrl: apiUrl.replace(/\/(v3|graphql)$/, ''),
    request: { fetch, parseSuccessResponseBody: false },
    retry: {
      retries: RETRIES,
      retryAfterBaseValue: RETRY_BASE_MS,
      doNotRetry: [429],
    },
    throttle: { onRateLimit: waitIfItFits, onSecondaryRateLimit: waitIfItFits, ...NO_QUEUES },
  });

  return async (query, variables) => {
    // Not `octokit.graphql`: on Enterprise it uses a URL by which the throttling plugin no longer knows it for GraphQL.
    const outcome: Outcome = await octokit.request('POST /graphql', { query, variables }).catch(outcomeOf);
    const { status, data } = outcome;
    const headers = outcome.headers as Reply['headers'];
    if (status !== 200) throw refusal(access, { status, headers, text: JSON.stringify(data) });
    return data as GraphqlAnswer;
  };
}
