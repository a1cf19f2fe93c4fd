import { classifyBranch, reconcile, type Recovery, type UnitFacts } from '@workflow-status/crash-recovery';
import type { CrashSite, JudgedUnit } from '../assessment.js';
import { COMMANDS } from '../dialects.js';
import type { SiteFacts } from '../facts.js';
import { some } from '../words.js';

const LEFTOVER: UnitFacts = { status: 'done', merged: true, gated: false, held: null, ledger: null };

function whyHeld({ id, edges, step }: JudgedUnit): string | null {
  if (edges.unmet.length > 0) return `${id} waits for ${some(edges.unmet)}`;
  return step.command === null ? `${id} ${step.why}` : null;
}

function classifySite(site: SiteFacts, units: readonly JudgedUnit[]): CrashSite {
  const index = typeof site.unit === 'number' ? site.unit : null;
  const unit = units[index ?? -1];
  const facts = unit && {
    status: unit.status,
    merged: unit.merged,
    gated: unit.gated,
    held: whyHeld(unit),
    ledger: site.ledger,
  };
  const row = classifyBranch({ ...site, unit: site.unit === 'leftover' ? LEFTOVER : (facts ?? null) });
  return {
    ...row,
    unit: index,
    resumeCommand: unit && row.verdict === 'RESUMABLE' ? COMMANDS.execute(unit.facts.subject, row.phase) : null,
  };
}

/** A clean checkout of no unit has no row. */
export function recover(sites: readonly SiteFacts[], units: readonly JudgedUnit[]): Recovery<CrashSite> {
  return reconcile(
    sites.map((site) => classifySite(site, units)).filter(({ unit, verdict }) => unit !== null || verdict !== 'CLEAN'),
  );
}
