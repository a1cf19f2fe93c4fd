import {
  ForgeSettingsError,
  resolveForge,
  type ForgeQuery,
  type ForgeSource,
  readForge,
  type Remote,
} from '@workflow-status/forge-client';
import type { ForgeFacts } from '../model/facts.js';
import { OptionError } from '../options/options.js';
import type { ForgeChoice, Settings } from '../options/settings.js';
import { memoize, present, unique } from '../util/collections.js';

/** Sorts before, and after, every ISO day. */
const ALWAYS = '0';
const NEVER = 'never';

const isOnServer = ({ url }: Remote) => /^(?!file:)[^/]{2,}:/.test(url);

/** The forge to read. Null when there is none. @throws OptionError */
function forgeSource(
  forge: Exclude<ForgeChoice, { kind: 'offline' }>,
  env: NodeJS.ProcessEnv,
  remotes: readonly Remote[],
): ForgeSource | null {
  if (forge.kind === 'file') return { file: forge.file };
  try {
    return resolveForge(forge.settings, remotes, env);
  } catch (error) {
    throw error instanceof ForgeSettingsError ? new OptionError(error.message, { cause: error }) : error;
  }
}

/** The `owner/name` of a remote that is on a server, in lower case. */
export const repoOf = (remote: Remote | undefined): string | null =>
  remote && isOnServer(remote)
    ? (/[:/]([^/:]+\/[^/]+?)(?:\.git)?\/?$/.exec(remote.url)?.[1]?.toLowerCase() ?? null)
    : null;

/** The `owner/name` of each remote that is on a server, and the one that the user named. */
export function ownRepos({ forge }: Settings, remotes: readonly Remote[]): string[] {
  const names = remotes.map(repoOf);
  const named = forge.kind === 'live' ? forge.settings.repo : null;
  return unique([named, ...names].filter(present).map((name) => name.toLowerCase()));
}

export type ForgeReader = (remotes: readonly Remote[], query: ForgeQuery) => Promise<ForgeFacts>;

/** When the repository is read again, the forge is not asked the same thing twice. */
export function forgeReader(settings: Settings): ForgeReader {
  const { env, forgeTimeoutMs: timeoutMs, trustAuthors, host, root, cwd } = settings;
  const ask = memoize((request: string) => {
    const [source, query] = JSON.parse(request) as [ForgeSource, ForgeQuery];
    return (host.readForge ?? readForge)(source, query, { env, timeoutMs, trustAuthors, repositoryDir: root ?? cwd });
  });
  return async (remotes, query) => {
    if (settings.forge.kind === 'offline') return { kind: 'skipped', cause: 'offline' };
    const source = forgeSource(settings.forge, env, remotes);
    if (!source) return { kind: 'skipped', cause: remotes.some(isOnServer) ? 'unknown-host' : 'no-host' };
    const result = await ask(JSON.stringify([source, query]));
    if (!result.ok) return { kind: 'failed', failure: result };
    const closedSince = 'file' in source ? ALWAYS : (query.closedIssuesSince ?? NEVER);
    return { kind: 'read', snapshot: result.snapshot, closedSince };
  };
}
