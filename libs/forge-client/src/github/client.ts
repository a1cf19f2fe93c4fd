import { Octokit } from '@octokit/core';
import { retry } from '@octokit/plugin-retry';
import { throttling, type ThrottlingOptions } from '@octokit/plugin-throttling';
import { ForgeError } from '../failure.js';
import type { Reply } from '../http/exchange.js';
import { jsonOf, rateLimited, refusal, RETRIES, RETRY_BASE_MS, USER_AGENT, type Access } from '../http/replies.js';
import { ConnectionLost, type Transport } from '../http/transport.js';
import { isRateLimit, type GraphqlAnswer } from './answer.js';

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
function responseOf(access: Access, reply: Reply) {
  if (reply.status !== 200 && reply.status < 400) throw refusal(access, reply);
  return {
    status: reply.status,
    headers: new Map(Object.entries(reply.headers)),
    text: () => Promise.resolve(reply.text),
    body: reply.status === 200 ? jsonOf(access, reply) : null,
  };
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
      doNotRetry: Array.from({ length: 100 }, (_, index) => 400 + index),
    },
    throttle: { onRateLimit: waitIfItFits, onSecondaryRateLimit: waitIfItFits, ...NO_QUEUES },
  });

  return async (query, variables) => {
    // Not `octokit.graphql`: on Enterprise it uses a URL by which the throttling plugin no longer knows it for GraphQL.
    const outcome: Outcome = await octokit.request('POST /graphql', { query, variables }).catch(outcomeOf);
    const { status, data } = outcome;
    const headers = outcome.headers as Reply['headers'];
    if (status !== 200) throw refusal(access, { status, headers, text: JSON.stringify(data) });
    const answer = data as GraphqlAnswer;
    if (answer.errors?.some(isRateLimit)) throw rateLimited(access, headers);
    return answer;
  };
}
