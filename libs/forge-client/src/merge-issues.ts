import type { StoredIssue } from './snapshot-file.js';

/** One entry for each number. Where two reads gave the same issue, it has the keys of both, and the later wins. */
export function mergeIssues(issues: StoredIssue[]): StoredIssue[] {
  const merged = new Map<number, StoredIssue>();
  for (const issue of issues) merged.set(issue.number, { ...merged.get(issue.number), ...issue });
  return [...merged.values()];
}
