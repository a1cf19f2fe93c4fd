import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';

/** A server on a free loopback port that logs each request. `tls` is `{ key, cert }`. */
export async function serve(handle, tls = undefined) {
  const requests = [];
  const server = tls ? https.createServer(tls) : http.createServer();
  server.on('request', async (incoming, response) => {
    const request = {
      method: incoming.method,
      path: incoming.url,
      headers: incoming.headers,
      body: await text(incoming),
    };
    requests.push(request);
    await handle(request, response);
  });
  const sockets = new Set();
  server.on('connection', (socket) => sockets.add(socket));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${server.address().port}`;
  const close = async () => {
    for (const socket of sockets) socket.destroy();
    if (server.listening) await once(server.close(), 'close');
  };
  return { server, host, origin: `${tls ? 'https' : 'http'}://${host}`, requests, close };
}

/** Sends JSON, or a string as it is, compressed if the client takes that. */
export function send(response, status, body, headers = {}) {
  const content = typeof body === 'string' ? body : JSON.stringify(body);
  const gzip = response.req.headers['accept-encoding']?.includes('gzip');
  response.writeHead(status, {
    'content-type': 'application/json',
    ...(gzip && { 'content-encoding': 'gzip' }),
    ...headers,
  });
  response.end(gzip ? gzipSync(content) : content);
}

const reply =
  (status, body = {}, headers = {}) =>
  (response) =>
    send(response, status, body, headers);

const spent = (seconds) => ({
  'x-ratelimit-remaining': '0',
  'x-ratelimit-reset': String(Math.floor(Date.now() / 1000) + seconds),
});

/** Answers that a server can give in place of the right one. */
export const faults = {
  reply,
  primaryLimit: (status, seconds) => (response) =>
    send(response, status, { message: 'API rate limit exceeded for user ID 1.' }, spent(seconds)),
  secondaryLimit: (status, seconds) =>
    reply(status, { message: 'You have exceeded a secondary rate limit.' }, { 'retry-after': String(seconds) }),
  graphqlLimit:
    (seconds, type = 'RATE_LIMITED') =>
    (response) =>
      send(response, 200, { errors: [{ type, message: 'API rate limit exceeded' }] }, spent(seconds)),
  reset: (response) => response.socket.resetAndDestroy(),
  cutOff(response) {
    response.writeHead(200, { 'content-type': 'application/json', 'content-length': 1000 });
    response.write('{"data":', () => response.destroy());
  },
  stall: (response) => response.writeHead(200, { 'content-type': 'application/json' }).write('{"data":'),
  silence: () => undefined,
};
