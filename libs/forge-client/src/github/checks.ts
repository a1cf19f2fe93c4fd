import type { StoredCheck } from '../snapshot-file.js';
import type { CiState } from '../snapshot.js';
import { nextPage } from './connections.js';
import type { Lookup } from './lookups.js';
import { nodesOf, onLastCommit, page, type LastCommit, type OpenPullNode, type Page, type Rollup } from './nodes.js';

// The states of check runs and of commit statuses.
const FAILED = ['FAILURE', 'ERROR', 'TIMED_OUT', 'STARTUP_FAILURE'];
const RUNNING = ['PENDING', 'EXPECTED', 'QUEUED', 'IN_PROGRESS', 'WAITING'];
const STOPPED = ['CANCELLED', 'ACTION_REQUIRED', 'STALE'];

/** Null when the head commit has no checks, and undefined when they are hidden. */
function rollupOf({ commits, headRefOid }: OpenPullNode): Rollup | null | undefined {
  const commit = nodesOf(commits)[0]?.commit;
  // The last commit listed need not be the head, as just after a push.
  return commit?.oid === headRefOid ? commit.statusCheckRollup : undefined;
}

/** Each state that some check is in. */
function statesOf(rollup: Rollup | null | undefined): string[] {
  const { checkRunCountsByState: runs, statusContextCountsByState: statuses } = rollup?.contexts ?? {};
  return [...(runs ?? []), ...(statuses ?? [])].filter(({ count }) => count > 0).map(({ state }) => state);
}

/** Whether a check was cancelled or awaits approval. No change to the code mends that. */
export function hasStoppedCheck(pull: OpenPullNode): boolean {
  return statesOf(rollupOf(pull)).some((state) => STOPPED.includes(state));
}

export function ciOf(pull: OpenPullNode): CiState | null {
  const rollup = rollupOf(pull);
  if (rollup === undefined) return null;
  const states = statesOf(rollup);
  if (rollup === null || rollup.state === 'SUCCESS') {
    // A workflow that awaits approval has no check run, and shows only in the merge state.
    if (pull.mergeStateStatus === 'UNSTABLE') return null;
    // GitHub counts a skipped check as a success, also when no other ran.
    return rollup === null || states.join() === 'SKIPPED' ? 'none' : 'green';
  }
  if (RUNNING.includes(rollup.state)) return 'pending';
  if (!FAILED.includes(rollup.state)) return null;
  if (states.some((state) => FAILED.includes(state)) || !hasStoppedCheck(pull)) return 'red';
  if (states.some((state) => RUNNING.includes(state))) return 'pending';
  // The rollup keeps a cancelled run that a later run replaced. The merge state does not.
  return pull.mergeStateStatus === 'CLEAN' ? 'green' : null;
}

interface CheckNode {
  name: string;
  url: string | null;
  conclusion?: string | null;
  state?: string;
}

const CHECK =
  '... on CheckRun { name url: detailsUrl conclusion } ... on StatusContext { name: context url: targetUrl state }';

/** Adds the failed checks of a pull request to `into`. A token that may not read checks adds none. */
export function failedChecksLookup(number: number, into: StoredCheck[], after: string | null = null): Lookup {
  return {
    field: (bind, { size }) =>
      `pullRequest(number: ${bind('Int!', number)}) { ` +
      `${onLastCommit(`contexts(first: ${size}, after: ${bind('String', after)}) ${page(CHECK)}`)} }`,
    take(value) {
      const pull = value as { commits: LastCommit<{ contexts: Page<CheckNode> }> } | null;
      const checks = nodesOf(pull?.commits)[0]?.commit.statusCheckRollup?.contexts;
      if (checks === undefined) return [];
      const failed = nodesOf(checks).filter(({ conclusion, state }) => FAILED.includes(conclusion ?? state ?? ''));
      into.push(...failed.map(({ name, url }) => ({ name, url })));
      return nextPage(checks, after, (cursor) => failedChecksLookup(number, into, cursor));
    },
  };
}
