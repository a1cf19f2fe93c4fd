import type { CiState } from '../snapshot.js';
import type { BranchRecord, StatusRecord } from './records.js';

const escaped = (text: string) => text.replace(/[^\w ]/g, '\\$&');

/** Gitea's globs are not those of paths: `*` runs over slashes, and the brackets of `test (push)` are text. */
function sourceOf(glob: string): string {
  const token = /\\(.)|\[(!?)([^\]]+)\]|\{([^{}]*)\}|[^\w ]/g;
  return glob.replace(token, (sign: string, literal?: string, not?: string, set?: string, choices?: string) => {
    if (set !== undefined) return `[${not ? '^' : ''}${set.split('-').map(escaped).join('-')}]`;
    if (choices !== undefined) return `(?:${choices.split(',').map(sourceOf).join('|')})`;
    return { '*': '.*', '?': '.' }[sign] ?? escaped(literal ?? sign);
  });
}

function matches(glob: string, context: string): boolean {
  try {
    return glob === context || new RegExp(`^${sourceOf(glob)}$`).test(context);
  } catch {
    // Such as the range in `build [2026-01]`, which can only have been meant as text.
    return false;
  }
}

/** Whether the base branch requires a check that has not reported. A rule that names none requires any one. */
function isCheckMissing(statuses: StatusRecord[], base: BranchRecord): boolean {
  if (!base.enable_status_check) return false;
  const required = base.status_check_contexts?.length ? base.status_check_contexts : ['*'];
  return required.some((glob) => !statuses.some(({ context }) => matches(glob, context)));
}

/** From the latest status of each context. `warning` is neither a pass nor a failure, so it leaves CI unknown. */
export function ciOf(statuses: StatusRecord[], base: BranchRecord): CiState | null {
  const states = statuses.map(({ status }) => status).filter((status) => status !== 'skipped');
  if (states.includes('failure') || states.includes('error')) return 'red';
  if (states.includes('pending') || isCheckMissing(statuses, base)) return 'pending';
  if (states.length === 0) return 'none';
  return states.every((state) => state === 'success') ? 'green' : null;
}
