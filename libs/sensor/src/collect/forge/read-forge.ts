import {
  ForgeSettingsError,
  readForge,
  resolveForge,
  type ForgeQuery,
  type ForgeSource,
} from '@workflow-status/forge-client';
import { holdsWork, isLeftover } from '../../decide/unit/own-branch.js';
import type { Linked } from '../../model/dialect.js';
import type { ForgeFacts } from '../../model/facts.js';
import { isBegun, type Unit } from '../../model/unit.js';
import { OptionError } from '../../options/options.js';
import type { Settings } from '../../options/settings.js';
import { memoise, present, unique } from '../../util/collections.js';
import { firstDay } from '../../util/commits.js';
import type { Repository } from '../git/repository.js';
import type { FoundUnit } from '../units/find-units.js';

/** Sorts before, and after, every ISO day. */
const ALWAYS = '0';
const NEVER = 'never';
/** One page of merged pull requests is plenty to tell that many have merged. */
const MAX_MERGES_COUNTED = 100;

/** The forge to read, or why none is due. @throws OptionError */
function forgeSource({ forge, env }: Settings, repo: Repository | null): ForgeSource | string {
  if (forge.kind === 'offline') return 'the run is offline';
  if (forge.kind === 'file') return { file: forge.file };
  try {
    return resolveForge(forge.settings, repo?.refs.remotes ?? [], env) ?? 'no remote is on a known forge (see --forge)';
  } catch (error) {
    throw error instanceof ForgeSettingsError ? new OptionError(error.message, { cause: error }) : error;
  }
}

/** The `owner/name` of each remote that is on a server, and the one that the user named. */
export function ownRepos({ forge }: Settings, repo: Repository | null): string[] {
  const remotes = (repo?.refs.remotes ?? []).filter(({ url }) => /^(?!file:)[^/]{2,}:/.test(url));
  const names = remotes.map(({ url }) => /[:/]([^/:]+\/[^/]+?)(?:\.git)?\/?$/.exec(url)?.[1]);
  const named = forge.kind === 'live' ? forge.settings.repo : null;
  return unique([named, ...names].filter(present).map((name) => name.toLowerCase()));
}

const usualNames = ({ branches = [], branchName, defect }: Unit) =>
  defect ? [] : [branches.find((name) => !name.includes('*')) ?? branchName];

/** The branches whose pull requests matter, even if the branch itself has since been deleted. */
function branchNames({ unit, whole, claims }: FoundUnit): string[] {
  const branches = claims.map(({ branch }) => branch.facts).filter(({ isDefault }) => !isDefault);
  // Of a merged unit, only a branch that may hold stranded commits is of interest.
  const relevant = whole ? branches : branches.filter((branch) => holdsWork(branch) && !isLeftover(branch));
  return [
    ...relevant.map(({ name }) => name).filter(present),
    ...(whole && isBegun(unit.status) ? usualNames(unit) : []),
  ];
}

export interface QuerySubjects {
  units: readonly FoundUnit[];
  /** Removed rows that others depend on. */
  former: readonly Unit[];
  linked: Linked;
  /** Set when a process counts merges, and issues that a unit gave rise to. */
  process: { mergesSince: string | null } | null;
}

export function buildQuery({ units, former, linked, process }: QuerySubjects): ForgeQuery {
  const unproven = former.filter(({ proves }) => proves !== 'merged');
  const commits = units.flatMap(({ whole, chosen }) => (whole && chosen ? chosen.branch.facts.commits : []));
  return {
    pulls: unique([...units.map(({ unit }) => unit), ...unproven].map(({ pr }) => pr?.number).filter(present)),
    branches: unique([...units.flatMap(branchNames), ...unproven.flatMap(usualNames)]),
    issues: unique(linked.links.flatMap(({ issues }) => issues.map(({ number }) => number))),
    closedIssuesSince: process && firstDay(commits),
    mergedSince: process?.mergesSince ?? null,
    mergedLimit: MAX_MERGES_COUNTED,
  };
}

export type ForgeReader = (repo: Repository | null, query: () => ForgeQuery) => Promise<ForgeFacts>;

/** When the repository is read again, the forge is not asked the same thing twice. */
export function forgeReader(settings: Settings): ForgeReader {
  const { env, forgeTimeoutMs: timeoutMs, trustAuthors, host } = settings;
  const ask = memoise((request: string) => {
    const [source, query] = JSON.parse(request) as [ForgeSource, ForgeQuery];
    return (host.readForge ?? readForge)(source, query, { env, timeoutMs, trustAuthors });
  });
  return async (repo, buildQuery) => {
    const source = forgeSource(settings, repo);
    if (typeof source === 'string') return { kind: 'skipped', why: source };
    const query = buildQuery();
    const result = await ask(JSON.stringify([source, query]));
    if (!result.ok) return { kind: 'failed', failure: result };
    const closedSince = 'file' in source ? ALWAYS : (query.closedIssuesSince ?? NEVER);
    return { kind: 'read', snapshot: result.snapshot, closedSince };
  };
}
