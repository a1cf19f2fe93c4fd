import { apiUrlOf, configuredHost, GITHUB_COM, hostOf, isCloudHost } from './github/hosts.js';
import { isRepoName, locateRemote, type RemoteLocation } from './remote-url.js';
import { FORGE_KINDS, type Env, type ForgeKind, type ForgeTarget } from './target.js';

/** What the user said: `--forge`, `--forge-url` and `--forge-repo`. Never fill `url` from a file in the repository. */
export interface ForgeSettings {
  forge?: ForgeKind;
  url?: string;
  repo?: string;
}

/** A git remote. */
export interface Remote {
  name: string;
  url: string;
}

/** Settings that are wrong or incomplete. The message names the flag and the remedy. */
export class ForgeSettingsError extends Error {
  override readonly name = 'ForgeSettingsError';
}

const EXAMPLE_URL = { github: 'https://github.example.com/api/v3', gitea: 'https://gitea.example.com/api/v1' };

// No message quotes a URL or a repository name, since a mistyped one may hold a password.
function apiUrl(forge: ForgeKind, text: string, source: string): string {
  const url = URL.parse(text);
  if (url === null || !['http:', 'https:'].includes(url.protocol) || url.search || url.hash) {
    throw new ForgeSettingsError(
      `${source} must be the http or https address of the API, such as ${EXAMPLE_URL[forge]}`,
    );
  }
  if (url.username || url.password) {
    const variable = forge === 'gitea' ? 'GITEA_TOKEN' : 'GH_TOKEN';
    throw new ForgeSettingsError(`${source} must not hold a user name or password; put the token in ${variable}`);
  }
  const root = [url.origin, ...url.pathname.split('/').filter(Boolean)].join('/');
  if (forge === 'gitea') return root.endsWith('/api/v1') ? root : `${root}/api/v1`;
  return isCloudHost(hostOf(root)) ? apiUrlOf(hostOf(root)) : root;
}

function namedUrl({ forge, url }: ForgeSettings, env: Env): string | null {
  if (url !== undefined) {
    if (forge !== undefined) return apiUrl(forge, url, '--forge-url');
    throw new ForgeSettingsError('--forge-url needs --forge github or --forge gitea, which says whose token to send');
  }
  if (forge !== 'gitea') return null;
  if (env['GITEA_URL']) return apiUrl(forge, env['GITEA_URL'], 'GITEA_URL');
  throw new ForgeSettingsError(
    `--forge gitea needs an address: add --forge-url ${EXAMPLE_URL.gitea}, or set GITEA_URL`,
  );
}

function isOn(remote: RemoteLocation, host: string): boolean {
  return remote.hostname === host.replace(/:\d+$/, '');
}

function onKnownHost(settings: ForgeSettings, remotes: RemoteLocation[], env: Env): ForgeTarget | null {
  const hosts = [configuredHost(env) ?? GITHUB_COM, GITHUB_COM] as const;
  for (const remote of remotes) {
    const host = hosts.find((known) => isOn(remote, known));
    if (host !== undefined) return { forge: 'github', url: apiUrlOf(host), repo: settings.repo ?? remote.repo };
  }
  if (settings.forge === undefined) {
    if (settings.repo === undefined) return null;
    throw new ForgeSettingsError(
      '--forge-repo needs --forge github or --forge gitea, since no remote is on a known forge',
    );
  }
  if (settings.repo !== undefined) return { forge: 'github', url: apiUrlOf(hosts[0]), repo: settings.repo };
  throw new ForgeSettingsError(
    `--forge github found no upstream or origin remote on github.com or GH_HOST: add --forge-repo OWNER/NAME, or for GitHub Enterprise --forge-url ${EXAMPLE_URL.github}`,
  );
}

/**
 * Finds the repository to read: the one named, else that of `upstream`, else that of `origin`. Null when nothing is
 * named and neither remote is on github.com or `GH_HOST`. A remote never supplies the address that a token is sent to.
 * @throws ForgeSettingsError
 */
export function resolveForge(settings: ForgeSettings, remotes: readonly Remote[], env: Env): ForgeTarget | null {
  const { forge } = settings;
  if (forge !== undefined && !FORGE_KINDS.includes(forge)) {
    throw new ForgeSettingsError(`--forge must be ${FORGE_KINDS.join(' or ')}; for Forgejo, use gitea`);
  }
  if (settings.repo !== undefined && !isRepoName(settings.repo)) {
    throw new ForgeSettingsError('--forge-repo must be OWNER/NAME, such as acme/shop');
  }
  const located = ['upstream', 'origin']
    .flatMap((name) => remotes.filter((remote) => remote.name === name))
    .flatMap((remote) => locateRemote(remote.url) ?? []);
  const url = namedUrl(settings, env);
  if (forge === undefined || url === null) return onKnownHost(settings, located, env);

  // A server's ssh host may have another name than its API.
  const repo = settings.repo ?? (located.find((remote) => isOn(remote, hostOf(url))) ?? located[0])?.repo;
  if (repo !== undefined) return { forge, url, repo };
  throw new ForgeSettingsError('no upstream or origin remote names a repository: add --forge-repo OWNER/NAME');
}
