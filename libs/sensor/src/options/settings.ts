import { STATES, type State } from '@workflow-status/envelope-schema';
import { FORGE_KINDS, type ForgeSettings } from '@workflow-status/forge-client';
import { sanitize } from '@workflow-status/roadmap-parser';
import path from 'node:path';
import { DIALECTS } from '../dialects/list.js';
import { OptionError, type Host, type SenseOptions } from './options.js';

export type ForgeChoice =
  { kind: 'offline' } | { kind: 'file'; file: string } | { kind: 'live'; settings: ForgeSettings };

/** The options, checked, with every path absolute. */
export interface Settings {
  /** The flags that win over the config file. */
  choices: Pick<SenseOptions, 'plans' | 'dialect' | 'repositoryState' | 'defaultBranch' | 'only' | 'skip' | 'stack'>;
  host: Host;
  cwd: string;
  env: NodeJS.ProcessEnv;
  root: string | null;
  forge: ForgeChoice;
  forgeTimeoutMs: number;
  trustAuthors: string[];
  busy: string[];
  gitBackend: 'auto' | 'nodegit' | 'binary';
  hint: { json: string } | { file: string } | null;
  compact: boolean;
  failOn: State[];
}

const DEFAULT_FORGE_TIMEOUT_SECONDS = 10;
const MAX_FORGE_TIMEOUT_SECONDS = 86_400;

/** The allowed value that `value` spells, in any capitals. */
export function choose<T extends string>(flag: string, value: string, allowed: readonly T[]): T {
  const choice = allowed.find((candidate) => candidate.toLowerCase() === value.trim().toLowerCase());
  if (choice === undefined)
    throw new OptionError(`${flag} must be one of ${allowed.join(', ')}, not '${sanitize(value)}'`);
  return choice;
}

const optional = <T extends string>(flag: string, value: string | undefined, allowed: readonly T[]) =>
  value === undefined ? undefined : choose(flag, value, allowed);

/** A list in which an item may itself be several names with commas. Nx hands over a number or a lone value as it is. */
export const namesIn = (lists: readonly string[] | string = []): string[] =>
  [lists]
    .flat()
    .flatMap((list) => String(list).split(','))
    .map((name) => name.trim())
    .filter(Boolean);

function plansIn(lists: SenseOptions['plans']): string[] | undefined {
  if (lists === undefined) return undefined;
  // The comma in a glob such as `{apps,libs}/*` separates no entries.
  const entries = [lists]
    .flat()
    .flatMap((list) => String(list).split(/,(?![^{]*\})/))
    .map((entry) => entry.trim())
    .filter(Boolean);
  if (entries.length === 0) throw new OptionError('--plans must name a folder or a glob, such as libs/*');
  return entries;
}

function forgeChoice({ offline, forgeFile, forge, forgeUrl, forgeRepo }: SenseOptions, cwd: string): ForgeChoice {
  const live = (forge ?? forgeUrl ?? forgeRepo) !== undefined;
  if ([offline, forgeFile !== undefined, live].filter(Boolean).length > 1) {
    throw new OptionError('choose one of --offline, --forge-file and --forge (with --forge-url and --forge-repo)');
  }
  if (offline) return { kind: 'offline' };
  if (forgeFile !== undefined) return { kind: 'file', file: path.resolve(cwd, forgeFile) };
  return { kind: 'live', settings: { forge: optional('--forge', forge, FORGE_KINDS), url: forgeUrl, repo: forgeRepo } };
}

function forgeTimeoutMs(seconds = DEFAULT_FORGE_TIMEOUT_SECONDS): number {
  if (seconds > 0 && seconds <= MAX_FORGE_TIMEOUT_SECONDS) return seconds * 1000;
  throw new OptionError(`--forge-timeout must be a number of seconds above 0 and at most ${MAX_FORGE_TIMEOUT_SECONDS}`);
}

function hintSource(value: string | undefined, cwd: string): Settings['hint'] {
  if (value === undefined) return null;
  return value.trimStart().startsWith('{') ? { json: value } : { file: path.resolve(cwd, value) };
}

/** @throws OptionError */
export function normaliseOptions(options: SenseOptions, host: Host): Settings {
  const cwd = host.cwd ?? process.cwd();
  return {
    host,
    cwd,
    env: host.env ?? process.env,
    root: options.root === undefined ? null : path.resolve(cwd, options.root),
    choices: {
      plans: plansIn(options.plans),
      dialect: optional('--dialect', options.dialect, ['auto', ...DIALECTS.map(({ name }) => name)]),
      repositoryState: optional('--repository-state', options.repositoryState, ['required', 'optional']),
      defaultBranch: options.defaultBranch,
      only: options.only === undefined ? undefined : namesIn(options.only),
      skip: options.skip === undefined ? undefined : namesIn(options.skip),
      stack: options.stack,
    },
    forge: forgeChoice(options, cwd),
    forgeTimeoutMs: forgeTimeoutMs(options.forgeTimeout),
    trustAuthors: namesIn(options.trustAuthor),
    busy: namesIn(options.busy),
    gitBackend: optional('--git-backend', options.gitBackend, ['auto', 'nodegit', 'binary']) ?? 'auto',
    hint: hintSource(options.lastEnvelope, cwd),
    compact: options.compact ?? false,
    failOn: (options.failOn ?? []).map((state) => choose('--fail-on', state, STATES)),
  };
}
