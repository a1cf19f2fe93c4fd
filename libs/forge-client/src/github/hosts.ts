import type { Env } from '../target.js';

export const GITHUB_COM = 'github.com';

/** Whether GitHub itself runs the host. Its API is then on `api.<host>`, and `GH_TOKEN` is its token. */
export function isCloudHost(host: string): boolean {
  return host === GITHUB_COM || host.endsWith('.ghe.com');
}

/** The host that `GH_HOST` names, with its port if it has one. Null when it is unset or is no host. */
export function configuredHost(env: Env): string | null {
  const value = env['GH_HOST']?.trim() ?? '';
  return URL.parse(value.includes('://') ? value : `https://${value}`)?.host || null;
}

export function apiUrlOf(host: string): string {
  return isCloudHost(host) ? `https://api.${host}` : `https://${host}/api/v3`;
}

/** The host that `gh` files an API's token under. */
export function hostOf(apiUrl: string): string {
  const { host } = new URL(apiUrl);
  const site = host.replace(/^api\./, '');
  return isCloudHost(site) ? site : host;
}
