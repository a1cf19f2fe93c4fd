import http from 'node:http';
import https from 'node:https';
import { urlToHttpOptions } from 'node:url';
import { gunzipSync } from 'node:zlib';
import type { Proxy } from './proxy.js';

export const MAX_ANSWER_MIB = 64;
const MAX_BYTES = MAX_ANSWER_MIB * 2 ** 20;
/** The code of the error for an answer over the limit. It is the one that zlib uses. */
export const TOO_LARGE = 'ERR_BUFFER_TOO_LARGE';

export interface HttpRequest {
  url: URL;
  method: string;
  headers: Record<string, string>;
  body?: string;
}

export interface Reply {
  status: number;
  headers: http.IncomingHttpHeaders;
  text: string;
}

/** How to reach one origin. */
export interface Route {
  agent: http.Agent;
  /** Plain http is handed to a proxy whole, since few of them tunnel to port 80. */
  forwarder?: URL;
}

const moduleFor = (url: URL) => (url.protocol === 'https:' ? https : http);

export async function routeTo(origin: URL, proxy: Proxy | null, signal: AbortSignal): Promise<Route> {
  const options = { keepAlive: true };
  if (proxy === null) return { agent: new (moduleFor(origin).Agent)(options) };
  if (origin.protocol === 'http:') return { agent: new (moduleFor(proxy.url).Agent)(options), forwarder: proxy.url };
  const { HttpsProxyAgent } = await import('https-proxy-agent');
  // Only the signal can end a tunnel that is still being set up.
  return { agent: new HttpsProxyAgent(proxy.url, { ...options, signal }) };
}

function open({ url, method, headers }: HttpRequest, { agent, forwarder }: Route, signal: AbortSignal) {
  const options = { method, agent, signal, headers: { ...headers, host: url.host, 'accept-encoding': 'gzip' } };
  if (forwarder === undefined) return moduleFor(url).request(url, options);
  const { auth, ...address } = urlToHttpOptions(forwarder);
  const request = moduleFor(forwarder).request({ ...address, ...options, path: url.href });
  if (auth) request.setHeader('proxy-authorization', `Basic ${Buffer.from(auth).toString('base64')}`);
  return request;
}

/** One request and its whole answer. It avoids `fetch`, which takes longer to load than a small read takes in all. */
export async function exchange(request: HttpRequest, route: Route, signal: AbortSignal): Promise<Reply> {
  const response = await new Promise<http.IncomingMessage>((resolve, reject) => {
    open(request, route, signal).on('response', resolve).on('error', reject).end(request.body);
  });
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > MAX_BYTES) throw Object.assign(new RangeError('answer too large'), { code: TOO_LARGE });
    chunks.push(chunk);
  }
  const sent = Buffer.concat(chunks);
  const isCompressed = size > 0 && response.headers['content-encoding'] === 'gzip';
  const body = isCompressed ? gunzipSync(sent, { maxOutputLength: MAX_BYTES }) : sent;
  return { status: response.statusCode ?? 0, headers: response.headers, text: body.toString() };
}
