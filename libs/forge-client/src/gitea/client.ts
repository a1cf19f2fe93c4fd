import { setTimeout as sleep } from 'node:timers/promises';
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

export const CONCURRENCY = 6;

/** A name with slashes, such as a branch's, as part of a URL. */
export const pathOf = (name: string) => name.split('/').map(encodeURIComponent).join('/');

/** GET requests to Gitea's API, a few at a time. */
export class GiteaClient {
  /** The path of the repository below the API. */
  readonly repoPath: string;
  readonly #queue: (() => void)[] = [];
  #active = 0;

  constructor(
    private readonly apiUrl: string,
    readonly access: Access,
    private readonly transport: Transport,
  ) {
    this.repoPath = `/repos/${pathOf(access.repo)}`;
  }

  /** The JSON at a path, with the length of the whole list if it is a page of one. */
  async get<Data>(path: string): Promise<{ data: Data; total: number | null }> {
    const reply = await this.#send(path);
    const total = String(reply.headers['x-total-count']);
    return { data: this.#read<Data>(reply), total: /^\d+$/.test(total) ? Number(total) : null };
  }

  /** A page of a list that Gitea writes as `null` when it is empty. */
  async getItems<Item>(path: string): Promise<Item[]> {
    const reply = await this.#send(path);
    return reply.status === 200 && reply.text.trim() === 'null' ? [] : this.#read<Item[]>(reply);
  }

  /** The JSON at a path, or the status if it is one of those expected. */
  async getUnless<Data, Status extends number>(path: string, expected: Status[]): Promise<Data | Status> {
    const reply = await this.#send(path);
    const status = expected.find((candidate) => candidate === reply.status);
    return status === undefined || isLimited(reply) ? this.#read<Data>(reply) : status;
  }

  #read<Data>(reply: Reply): Data {
    if (reply.status !== 200) throw refusal(this.access, reply);
    return jsonOf(this.access, reply) as Data;
  }

  async #send(path: string): Promise<Reply> {
    if (this.#active < CONCURRENCY) this.#active++;
    else await new Promise<void>((resolve) => this.#queue.push(resolve));
    try {
      return await this.#sendWithRetries(path);
    } finally {
      const next = this.#queue.pop();
      if (next) next();
      else this.#active--;
    }
  }

  async #sendWithRetries(path: string): Promise<Reply> {
    const { token } = this.access;
    const headers = {
      accept: 'application/json',
      'user-agent': USER_AGENT,
      ...(token && { authorization: `token ${token.secret}` }),
    };
    const request = { url: new URL(this.apiUrl + path), method: 'GET', headers };
    for (let retry = 1; ; retry++) {
      const outcome = await this.transport.send(request).catch((error: unknown) => {
        if (error instanceof ConnectionLost) return error;
        throw error;
      });
      const wait = waitAfter(outcome, retry);
      if (wait === undefined || retry > RETRIES || !this.transport.canWait(wait)) {
        if (outcome instanceof ConnectionLost) throw outcome;
        return outcome;
      }
      await sleep(wait, undefined, { signal: this.transport.signal }).catch(() =>
        this.transport.signal.throwIfAborted(),
      );
    }
  }
}

/** Undefined when asking again would not help. Gitea has no rate limit of its own, but a proxy before it may. */
function waitAfter(outcome: Reply | ConnectionLost, retry: number): number | undefined {
  const isLost = outcome instanceof ConnectionLost;
  if (!isLost && isLimited(outcome)) return retryAfterMs(outcome.headers);
  return isLost || outcome.status >= 500 ? retry ** 2 * RETRY_BASE_MS : undefined;
}
