// All that `--compact` changes.
import type { Unit } from '../assessment.js';

const LONG_ROUTE = 80;

/** Only the forge's word is proof enough to leave a unit out. */
export const isHistory = ({ facts }: Unit): boolean => facts.merge === 'merged';

export function compactRoute(route: string, inSpec: boolean): string {
  if (route.length < LONG_ROUTE) return route;
  return `...(${route.length} char evidence, see the unit ${inSpec ? 'SPEC.md ## Findings' : 'review-findings.md'})`;
}
