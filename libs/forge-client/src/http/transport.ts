import { setMaxListeners } from 'node:events';
import { CHECK_ADDRESS, errorCode, ForgeError } from '../failure.js';
import type { Env } from '../target.js';
import { exchange, MAX_ANSWER_MIB, routeTo, TOO_LARGE, type HttpRequest, type Reply, type Route } from './exchange.js';
import { proxyFor, type Proxy } from './proxy.js';

const MAX_REDIRECTS = 5;
const MAX_TIMER_MS = 2 ** 31 - 1;
/** What is kept back for the request that follows a wait. */
const REQUEST_RESERVE_MS = 500;

/** A connection that was made and then lost, which is worth another try. */
export class ConnectionLost extends ForgeError {}

/** All traffic of one read: to one origin, under one deadline. */
export class Transport {
  readonly host: string;
  readonly #origin: URL;
  readonly #proxy: Proxy | null;
  readonly #deadline: number;
  readonly #timer: NodeJS.Timeout;
  readonly #controller = new AbortController();
  #route: Route | undefined;

  constructor(origin: URL, env: Env, timeoutMs: number) {
    this.host = origin.host;
    this.#origin = origin;
    this.#proxy = proxyFor(origin, env);
    this.#deadline = performance.now() + timeoutMs;
    const timeout = new ForgeError(
      'timeout',
      `${this.#name} was not read within ${timeoutMs / 1000} s; raise --forge-timeout, or use --offline`,
    );
    this.#timer = setTimeout(() => this.#controller.abort(timeout), Math.min(timeoutMs, MAX_TIMER_MS));
    setMaxListeners(0, this.signal);
  }

  /** Aborts when the time is up, with the failure as its reason, and when the read is over. */
  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  get #name(): string {
    return this.#proxy ? `${this.host} (through the proxy in ${this.#proxy.variable})` : this.host;
  }

  /** Whether a wait this long leaves time to ask again. */
  canWait(ms: number): boolean {
    return performance.now() + ms + REQUEST_RESERVE_MS < this.#deadline;
  }

  /** Follows redirects within the origin, as for a renamed repository. Nothing is ever sent to another. */
  async send(request: HttpRequest): Promise<Reply> {
    let { url } = request;
    for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
      const reply = await this.#exchange({ ...request, url });
      const { location } = reply.headers;
      if (![301, 302, 303, 307, 308].includes(reply.status) || location === undefined) return reply;
      url = new URL(location, url);
      if (url.origin !== this.#origin.origin) {
        const remedy = 'if the forge is there, name its API with --forge-url';
        throw new ForgeError('no-network', `${this.host} redirects to ${url.origin}, which gets no token; ${remedy}`);
      }
    }
    throw new ForgeError('no-network', `${this.host} redirects more than ${MAX_REDIRECTS} times; ${CHECK_ADDRESS}`);
  }

  close(): void {
    clearTimeout(this.#timer);
    this.#controller.abort();
    this.#route?.agent.destroy();
  }

  async #exchange(request: HttpRequest): Promise<Reply> {
    try {
      this.#route ??= await routeTo(this.#origin, this.#proxy, this.signal);
      this.signal.throwIfAborted();
      return await exchange(request, this.#route, this.signal);
    } catch (error) {
      this.signal.throwIfAborted();
      throw this.#explain(errorCode(error));
    }
  }

  #explain(code: string): ForgeError {
    if (code === TOO_LARGE) {
      return new ForgeError(
        'malformed-answer',
        `${this.#name} sent an answer over the limit of ${MAX_ANSWER_MIB} MiB; ${CHECK_ADDRESS}`,
      );
    }
    if (/^(Z|HPE)_/.test(code)) {
      return new ForgeError(
        'malformed-answer',
        `${this.#name} sent an answer that cannot be decoded (${code}); ${CHECK_ADDRESS}`,
      );
    }
    if (code === 'ECONNRESET' || code === 'EPIPE') {
      return new ConnectionLost(
        'no-network',
        `${this.#name} closed the connection before its answer was whole; try again, or use --offline`,
      );
    }
    const remedy = /CERT|SIGNATURE/.test(code)
      ? 'if a private authority signed its certificate, name that in NODE_EXTRA_CA_CERTS'
      : 'check the address and the network, or use --offline';
    return new ForgeError('no-network', `${this.#name} cannot be reached (${code}); ${remedy}`);
  }
}
