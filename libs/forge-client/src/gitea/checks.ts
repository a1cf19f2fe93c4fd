import type { StoredCheck } from '../snapshot-file.js';
import type { CiState } from '../snapshot.js';
import { matchesCheck } from './globs.js';
import type { BranchRecord, StatusRecord } from './records.js';

/** Gitea Actions reports a cancelled job as a failure with this description. */
export const isCancelled = ({ description = '' }: StatusRecord) => /^Has been cancell?ed$/.test(description);

const hasFailed = (check: StatusRecord) => ['failure', 'error'].includes(check.status) && !isCancelled(check);

/** For each pattern that the base branch requires, the checks that match. A rule that names none requires them all. */
function requiredChecks(statuses: StatusRecord[], base: BranchRecord): StatusRecord[][] {
  if (!base.enable_status_check) return [];
  const required = base.status_check_contexts?.length ? base.status_check_contexts : ['*'];
  return required.map((glob) => statuses.filter(({ context }) => matchesCheck(glob, context)));
}

/** Gitea 1.25 lets a `warning` pass too. Nothing shows that other servers do, so here it does not. */
export function passesRequiredChecks(statuses: StatusRecord[], base: BranchRecord): boolean {
  const hasPassed = ({ status }: StatusRecord) => status === 'success' || status === 'skipped';
  return requiredChecks(statuses, base).every((checks) => checks.length > 0 && checks.every(hasPassed));
}

/** From the latest status of each context. A warning or a cancelled job is no pass and no failure, so CI is unknown. */
export function ciOf(statuses: StatusRecord[], base: BranchRecord): CiState | null {
  if (statuses.some(hasFailed)) return 'red';
  const states = statuses.map(({ status }) => status).filter((status) => status !== 'skipped');
  const isMissing = requiredChecks(statuses, base).some((checks) => checks.length === 0);
  if (states.includes('pending') || isMissing) return 'pending';
  if (states.length === 0) return 'none';
  return states.every((state) => state === 'success') ? 'green' : null;
}

/** The link of a Gitea Actions job is a path, so it is resolved against the pull request's page. */
export function failedChecksOf(statuses: StatusRecord[], pullUrl: string): StoredCheck[] {
  return statuses.filter(hasFailed).map(({ context, target_url }) => ({
    name: context,
    url: (target_url && URL.parse(target_url, pullUrl)?.href) || null,
  }));
}
