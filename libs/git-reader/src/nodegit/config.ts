import os from 'node:os';
import path from 'node:path';
import type { ConfigEntry } from '../backend.js';
import { commonDirOf, readGitFile } from '../git-dir.js';
import { configValue, isTrue } from '../refs.js';
import type { NodeGit } from './api.js';
import { parseConfig } from './config-file.js';

const MAX_INCLUDE_DEPTH = 10;

/** Put before each key that comes from a conditional include, since the condition is not evaluated here. */
export const CONDITIONAL = '?';

/** Where settings come from, other than the repository. */
export interface UserSetup {
  home: string;
  /** The folder of the default ignore and attributes files. */
  xdg: string;
  files: string[];
  overrides: ConfigEntry[];
}

const within = (folder: string, name: string): string[] => (folder === '' ? [] : [path.join(folder, name)]);

/** What git uses under `env`. */
export function gitSetup(env: NodeJS.ProcessEnv): UserSetup {
  const { HOME: home = '', XDG_CONFIG_HOME, GIT_CONFIG_GLOBAL, GIT_CONFIG_SYSTEM = '/etc/gitconfig' } = env;
  const [xdg = ''] = XDG_CONFIG_HOME ? within(XDG_CONFIG_HOME, 'git') : within(home, '.config/git');
  const system = isTrue(env['GIT_CONFIG_NOSYSTEM']) ? [] : [GIT_CONFIG_SYSTEM];
  const user =
    GIT_CONFIG_GLOBAL === undefined ? [...within(xdg, 'config'), ...within(home, '.gitconfig')] : [GIT_CONFIG_GLOBAL];
  const overrides: ConfigEntry[] = [];
  for (let n = 0, key; n < Number(env['GIT_CONFIG_COUNT']) && (key = env[`GIT_CONFIG_KEY_${n}`]); n++) {
    const parts = key.split('.').map((part, at, all) => (at > 0 && at < all.length - 1 ? part : part.toLowerCase()));
    overrides.push([parts.join('.'), env[`GIT_CONFIG_VALUE_${n}`] ?? '']);
  }
  return { home, xdg, files: [...system, ...user], overrides };
}

/** What libgit2 uses. It settles on its folders as it loads, and nodegit cannot point it elsewhere. */
export function libgit2Setup({ Libgit2, Config }: NodeGit): UserSetup {
  const folder = (level: number) => Libgit2.opts(Libgit2.OPT.GET_SEARCH_PATH, level);
  const [system, xdg, user] = [folder(Config.LEVEL.SYSTEM), folder(Config.LEVEL.XDG), folder(Config.LEVEL.GLOBAL)];
  const files = [...within(system, 'gitconfig'), ...within(xdg, 'config'), ...within(user, '.gitconfig')];
  return { home: user || os.homedir(), xdg, files, overrides: [] };
}

const expandHome = (file: string, home: string): string => (file.startsWith('~/') ? home + file.slice(1) : file);

function entriesOf(file: string, home: string, depth = 0): ConfigEntry[] {
  return parseConfig(readGitFile('', file) ?? '').flatMap(([key, value]): ConfigEntry[] => {
    if (!/^include(?:if\..*)?\.path$/.test(key) || depth === MAX_INCLUDE_DEPTH) return [[key, value]];
    const included = entriesOf(path.resolve(path.dirname(file), expandHome(value, home)), home, depth + 1);
    const mark = key === 'include.path' ? '' : CONDITIONAL;
    return [[key, value], ...included.map(([inner, setting]) => [mark + inner, setting] as const)];
  });
}

/** What `git config --list` gives in the worktree that has this git directory. */
export function readConfig(gitDir: string, { home, files, overrides }: UserSetup): ConfigEntry[] {
  const read = (file: string) => entriesOf(file, home);
  const local = read(path.join(commonDirOf(gitDir), 'config'));
  const own = isTrue(configValue(local, 'extensions.worktreeconfig')) ? read(path.join(gitDir, 'config.worktree')) : [];
  return [...files.flatMap(read), ...local, ...own, ...overrides];
}

/** The text of the user's own ignore or attributes file. */
export function userRules(kind: 'ignore' | 'attributes', config: readonly ConfigEntry[], setup: UserSetup): string {
  const named = configValue(config, kind === 'ignore' ? 'core.excludesfile' : 'core.attributesfile');
  const [file] = named === undefined ? within(setup.xdg, kind) : [expandHome(named, setup.home)];
  return (file && readGitFile('', file)) ?? '';
}
