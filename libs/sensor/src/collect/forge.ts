import {
  ForgeSettingsError,
  readForge,
  resolveForge,
  type ForgeQuery,
  type ForgeSource,
} from '@workflow-status/forge-client';
import { present, unique } from '../collections.js';
import { firstDay } from '../commits.js';
import type { ForgeFacts } from '../facts.js';
import { MAX_MERGES_COUNTED } from '../layout.js';
import { OptionError } from '../options.js';
import type { Settings } from '../settings.js';
import { expectedBranch, furthest, isDoneOnDefault, linkedPr, rank, type Entry } from './roster.js';
import type { Survey } from './survey.js';

/** Sorts before, and after, every ISO day. */
const ALWAYS = '0';
const NEVER = 'never';

/** The forge to read, or why none is due. @throws OptionError */
function forgeSource({ forge, env }: Settings, { vcs }: Survey): ForgeSource | string {
  if (forge.kind === 'offline') return 'the run is offline';
  if (forge.kind === 'file') return { file: forge.file };
  try {
    return (
      resolveForge(forge.settings, vcs?.repo.refs.remotes ?? [], env) ?? 'no remote is on a known forge (see --forge)'
    );
  } catch (error) {
    throw error instanceof ForgeSettingsError ? new OptionError(error.message, { cause: error }) : error;
  }
}

/** The branches whose pull requests matter, even if the branch itself has since been deleted. */
function branchNames(entry: Entry): string[] {
  const begun = rank(furthest(entry).row.status) >= rank('in-progress');
  return [
    ...entry.tracks.map(({ name }) => name),
    ...(begun && entry.row.safe ? [entry.row.branch ?? expectedBranch(entry.row)] : []),
  ];
}

async function buildQuery({ vcs }: Survey, entries: readonly Entry[], lastReport: string | null): Promise<ForgeQuery> {
  const open = entries.filter((entry) => !isDoneOnDefault(entry));
  const commits = await Promise.all(open.map(({ site }) => (site && vcs ? vcs.commitsOf(site.tip) : [])));
  return {
    pulls: unique(entries.map((entry) => linkedPr(entry)?.number).filter(present)),
    branches: unique(open.flatMap(branchNames)),
    closedIssuesSince: firstDay(commits.flat()),
    mergedSince: lastReport,
    mergedLimit: MAX_MERGES_COUNTED,
  };
}

export async function collectForge(
  settings: Settings,
  survey: Survey,
  entries: readonly Entry[],
  lastReport: string | null,
): Promise<ForgeFacts> {
  const source = forgeSource(settings, survey);
  if (typeof source === 'string') return { kind: 'skipped', why: source };
  const query = await buildQuery(survey, entries, lastReport);
  const result = await (settings.host.readForge ?? readForge)(source, query, {
    env: settings.env,
    timeoutMs: settings.forgeTimeoutMs,
  });
  if (!result.ok) return { kind: 'failed', failure: result };
  return {
    kind: 'read',
    snapshot: result.snapshot,
    closedSince: 'file' in source ? ALWAYS : (query.closedIssuesSince ?? NEVER),
  };
}
