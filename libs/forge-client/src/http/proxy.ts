import { ForgeError } from '../failure.js';
import type { Env } from '../target.js';

export interface Proxy {
  url: URL;
  /** The variable that names it. Messages give this, since the URL may hold a password. */
  variable: string;
}

function variableSet(env: Env, ...names: string[]): string | undefined {
  return names.flatMap((name) => [name, name.toUpperCase()]).find((name) => env[name]?.trim());
}

function isExempt(url: URL, entry: string): boolean {
  if (entry === '*') return true;
  const domain = entry.replace(/^\*?\./, '');
  const port = url.port || (url.protocol === 'https:' ? '443' : '80');
  const names = [url.hostname, `${url.hostname}:${port}`, url.hostname.replace(/^\[|\]$/g, '')];
  return names.some((name) => name === domain || name.endsWith(`.${domain}`));
}

/**
 * The proxy for an address, by curl's rules: lower case wins, and a `no_proxy` entry covers its subdomains. Node 20 has
 * no such rules, proxy-from-env lacks that one and reads only `process.env`, and undici is slow to load.
 */
export function proxyFor(url: URL, env: Env): Proxy | null {
  const variable = variableSet(env, url.protocol === 'https:' ? 'https_proxy' : 'http_proxy', 'all_proxy');
  const exempt = (env[variableSet(env, 'no_proxy') ?? 'no_proxy'] ?? '').toLowerCase().split(/[\s,]+/);
  if (variable === undefined || exempt.some((entry) => entry && isExempt(url, entry))) return null;
  const value = env[variable]?.trim() ?? '';
  const proxy = URL.parse(value.includes('://') ? value : `http://${value}`);
  if (proxy !== null && ['http:', 'https:'].includes(proxy.protocol)) return { url: proxy, variable };
  throw new ForgeError(
    'no-network',
    `${variable} is not an http or https proxy; correct it, or add ${url.hostname} to NO_PROXY`,
  );
}
