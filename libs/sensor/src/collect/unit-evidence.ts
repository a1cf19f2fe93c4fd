import { senseReceipt } from '@workflow-status/receipt-verifier';
import type { UnitFacts } from '../facts.js';
import type { Located } from './locate-units.js';
import type { Vcs } from './survey.js';
import { readUnitHistory } from './unit-history.js';

function readReceipt({ repo }: Vcs, { source: { place }, unit: { subject, status, documents } }: Located) {
  // A fix has no specification stage.
  if (!documents || !place || status === 'idea' || (status === 'defined' && subject.kind === 'fix')) return null;
  const { kind } = subject;
  const { dir } = documents;
  const id = kind === 'fix' ? subject.id : dir.slice(dir.lastIndexOf('/') + 1);
  return senseReceipt({ git: repo.git, place, unit: { kind, id, dir, status } });
}

async function readHistory(
  vcs: Vcs,
  { entry: { site }, unit }: Located,
  unpushed: Promise<ReadonlyMap<string, number>>,
) {
  if (!site || !unit.documents) return null;
  const featureCheckpoints = unit.status === 'in-progress' ? 'triggers' : 'baseline';
  const checkpoints = unit.subject.kind === 'feature' ? featureCheckpoints : 'none';
  const remote = vcs.repo.tracks.get(site.branch)?.remote ?? null;
  const [history, counts, onRemote] = await Promise.all([
    readUnitHistory(vcs, { site, documents: unit.documents, checkpoints }),
    unpushed,
    remote === null ? [] : vcs.commitsOf(remote),
  ]);
  return { ...history, unpushed: (counts.get(site.tip) ?? 0) > 0, remoteTip: onRemote.length > 0 ? remote : null };
}

/** Adds what git knows of an unmerged unit. */
export async function addEvidence(
  vcs: Vcs,
  located: Located,
  receipts: boolean,
  unpushed: Promise<ReadonlyMap<string, number>>,
): Promise<UnitFacts> {
  const [history, receipt] = await Promise.all([
    readHistory(vcs, located, unpushed),
    receipts ? readReceipt(vcs, located) : null,
  ]);
  return { ...located.unit, history, receipt };
}
