import { afterEach } from '@jest/globals';
import { readForge } from '../src/index.js';

export const QUERY = { pulls: [], branches: [], closedIssuesSince: null, mergedSince: null };

export const range = (from, count) => Array.from({ length: count }, (_, index) => from + index);
export const numbers = (entries) => entries.map((entry) => entry.number);

/** Wraps a function that starts a server, so that each one is closed after its test. */
export function closing(start) {
  const started = [];
  afterEach(() => Promise.all(started.splice(0).map((server) => server.close())));
  return async (...args) => {
    const server = await start(...args);
    started.push(server);
    return server;
  };
}

/** Reads `forge.target` with `forge.env`. The PATH leads nowhere, so that no real `gh` is asked. */
export function read(forge, query = {}, { env = forge.env, timeoutMs = 60_000, ...options } = {}) {
  return readForge(
    forge.target,
    { ...QUERY, ...query },
    { env: { PATH: '/nonexistent', ...env }, timeoutMs, ...options },
  );
}

export async function snapshotOf(...args) {
  const result = await read(...args);
  if (!result.ok) throw new Error(`${result.code}: ${result.detail}`);
  return result.snapshot;
}
