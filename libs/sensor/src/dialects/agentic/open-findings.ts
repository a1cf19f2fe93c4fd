import type { Tier } from '@workflow-status/envelope-schema';
import { ROUTES, sanitize, type Finding, type Route } from '@workflow-status/roadmap-parser';
import type { Variant } from './commands.js';

export interface FindingSignals {
  /** Open rows that must be dealt with before the merge, with their route in this dialect. */
  open: { finding: Finding; route: Route }[];
  route: Route | null;
  untriaged: number;
}

const STRONG_AXES = new Set(['security', 'correctness', 'logic', 'architecture', 'design', 'concurrency']);

export const findingTier = ({ severity, axis }: Pick<Finding, 'severity' | 'axis'>): Tier =>
  severity === 'high' || STRONG_AXES.has(axis.toLowerCase().replace(/[`*]/g, '')) ? 'strong' : 'cheap';

export function findingSignals(findings: readonly Finding[], variant: Variant): FindingSignals {
  const open = findings
    .filter(({ fixNow }) => fixNow)
    .map((finding) => ({ finding, route: variant === 'lane' ? finding.laneRouting : finding.routing }));
  return {
    open,
    route: ROUTES.find((route) => open.some((item) => item.route === route)) ?? null,
    untriaged:
      findings.filter(({ postponed, linksIssue }) => postponed && !linksIssue).length +
      open.filter(({ route }) => route === 'decision').length,
  };
}

/** The ids of the open findings with one route, as a message quotes them. */
export const findingIds = ({ open }: FindingSignals, route: Route): string[] =>
  open.filter((item) => item.route === route).map(({ finding }) => sanitize(finding.id));
