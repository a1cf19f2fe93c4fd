import type { IncomingHttpHeaders } from 'node:http';
import { CHECK_ADDRESS, ForgeError } from '../failure.js';
import type { Token } from '../token.js';
import type { Reply } from './exchange.js';

// No message here quotes a server: its words can hold a request id, a time or an echo of the token.

/** How often a request is repeated after a 5xx, a lost connection or a rate limit. */
export const RETRIES = 2;
/** The nth retry after a fault waits n² times this. */
export const RETRY_BASE_MS = 50;
export const USER_AGENT = 'workflow-status';

/** Who asked for what, for messages. */
export interface Access {
  host: string;
  repo: string;
  /** Null is an anonymous read, which only Gitea allows. */
  token: Token | null;
  /** The permissions that a token needs. */
  needs: string;
}

/** How long a rate limit lasts, if the headers say so. */
export function retryAfterMs(headers: IncomingHttpHeaders): number | undefined {
  const after = headers['retry-after'];
  if (after !== undefined && /^\d+$/.test(after)) return Number(after) * 1000;
  const reset = headers['x-ratelimit-remaining'] === '0' ? Number(headers['x-ratelimit-reset']) * 1000 : NaN;
  const until = after === undefined ? reset : Date.parse(after);
  return Number.isNaN(until) ? undefined : Math.max(0, until - Date.now());
}

function rateLimited({ host }: Access, headers: IncomingHttpHeaders): ForgeError {
  const detail = `${host} is limiting the rate of requests; wait and poll less often, or use --offline`;
  return new ForgeError('rate-limit', detail, retryAfterMs(headers));
}

/** `words` are the server's, which only choose the message. */
export function forbidden({ host, repo, token, needs }: Access, words = ''): ForgeError {
  if (/\bIP allow ?list/i.test(words)) {
    return new ForgeError(
      'auth',
      `the IP allow list of ${repo} on ${host} lacks this machine's address; ask its owner to add it`,
    );
  }
  const detail = token
    ? `the token from ${token.source} may not read ${repo} on ${host}; it needs ${needs}`
    : `${host} does not show ${repo} without a token; set GITEA_TOKEN to one with ${needs}`;
  return new ForgeError('auth', detail);
}

export function notFound({ host, repo, token }: Access): ForgeError {
  const hidden = token ? `the token from ${token.source} may not see it` : 'it is private and GITEA_TOKEN is not set';
  return new ForgeError(
    'not-found',
    `${host} has no repository ${repo}, or ${hidden}; check --forge-repo and --forge-url`,
  );
}

export function serverFault({ host }: Access, what: string): ForgeError {
  return new ForgeError('no-network', `${host} failed to answer (${what}); try again, or use --offline`);
}

/** Whether a status other than 200 asks the client to hold off. */
export function isLimited({ status, headers, text }: Reply): boolean {
  if (status === 429 || ('retry-after' in headers && (status === 403 || status >= 500))) return true;
  return status === 403 && (headers['x-ratelimit-remaining'] === '0' || /rate limit/i.test(text));
}

/** The failure that a status other than 200 stands for. */
export function refusal(access: Access, reply: Reply): ForgeError {
  const { status, headers } = reply;
  if (isLimited(reply)) return rateLimited(access, headers);
  if (status === 401 && access.token) {
    const { host, token } = access;
    return new ForgeError(
      'auth',
      `${host} refused the token from ${token.source} (HTTP 401); replace it with a valid one`,
    );
  }
  if (status === 401 || status === 403) return forbidden(access, reply.text);
  if (status === 404) return notFound(access);
  if (status === 407) {
    return new ForgeError('no-network', 'the proxy wants a login (HTTP 407); put USER:PASSWORD@ in its URL');
  }
  if (status >= 500) return serverFault(access, `HTTP ${status}`);
  return new ForgeError('malformed-answer', `${access.host} answered with HTTP ${status}; ${CHECK_ADDRESS}`);
}

/** The body of a reply, which must be a JSON object or array. */
export function jsonOf({ host }: Access, { text }: Reply): object {
  const malformed = () =>
    new ForgeError('malformed-answer', `${host} did not answer with its API's JSON; ${CHECK_ADDRESS}`);
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch {
    throw malformed();
  }
  if (typeof data !== 'object' || data === null) throw malformed();
  return data;
}
