import type { Issue } from './snapshot.js';

/** Whether the issue has any of these labels. Case does not count, as on GitHub. */
export function hasLabel({ labels }: Pick<Issue, 'labels'>, ...names: string[]): boolean {
  return labels.some((label) => names.some((name) => name.toLowerCase() === label.toLowerCase()));
}
