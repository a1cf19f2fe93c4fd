import { judgeFreshness, stale, type Freshness } from './freshness.js';
import { boundDigest, newest, normalise, parentDigest, passed, revisionLabel, type Receipt } from './receipts.js';
import { findParentFault, reproduce } from './reproduce.js';
import { assemble, checkSnapshot, checkTarget, needsParent, SnapshotError } from './snapshot.js';
import type { Snapshot, Target } from './snapshot.js';
import { artifactRows, bind, deriveRevision, readHistory } from './subject.js';
import type { Binding, History, Subject } from './subject.js';
import { pinToUtc } from './timeline.js';
import type { Artifact } from './unit-files.js';
import { asId, DEFAULT_POLICY } from './vocabulary.js';
import { findExemption } from './wording-only.js';

export interface Built {
  kind: 'built';
  /** With the unit id that the receipt uses. */
  subject: Subject;
  snapshot: Snapshot;
  artifacts: Artifact[];
  binding: Binding;
  /** Null when there is no receipt, or nothing that git says could make it count. */
  check: Check | null;
}

export interface Check {
  /** With its artifact revision and its finish in the form in which they are compared. */
  receipt: Receipt;
  history: History;
  freshness: Freshness;
}

/** Today's snapshot, built with what the receipt says of its own inputs. */
export type Observation = Built | { kind: 'no-parent' } | { kind: 'refused'; problem: string };

export const NO_PARENT = 'the plan receipt records no digest as its Parent SPEC snapshot';

/** Receipts name a fix by its issue, with or without its slug. */
function nameAsReceiptDoes(target: Target, receipt: Receipt | null): Target {
  const issue = target.unitKind === 'fix' ? /^fix-\d+/.exec(target.unitId)?.[0] : undefined;
  const unitId = asId(normalise(receipt?.unit ?? null));
  return issue && unitId && `${unitId}-`.startsWith(`${issue}-`) ? { ...target, unitId } : target;
}

function chooseParent(receipt: Receipt | null, receipts: readonly Receipt[]): string | null {
  if (receipt) return parentDigest(receipt);
  const spec = receipts.findLast((candidate) => passed(candidate, 'spec'));
  return spec ? boundDigest(spec) : null;
}

async function check(
  { subject, snapshot, artifacts, binding }: Built,
  written: Receipt,
  { progress, receipts, history }: { progress: string; receipts: readonly Receipt[]; history: History },
): Promise<Check> {
  const receipt = {
    ...written,
    artifactRevision: revisionLabel(written) ?? written.artifactRevision,
    finishedAt: pinToUtc(written.finishedAt),
  };
  const moved = await history.changedAmong(binding.paths);
  const freshness = judgeFreshness({
    receipt,
    snapshot,
    policy: DEFAULT_POLICY,
    commitDate: history.commit?.commitDate ?? null,
    moved,
    exemption: await findExemption(subject, progress, { snapshot, moved, revision: snapshot.sourceRevision }),
  });
  const fault = freshness.fresh ? await findParentFault(subject, { plan: receipt, receipts, artifacts }) : null;
  return { receipt, history, freshness: fault === null ? freshness : stale('stale-parent', fault) };
}

interface Evidence {
  progress: string;
  receipts: readonly Receipt[];
  /** False when the label is settled, so that only the digest is wanted. */
  compare: boolean;
}

async function build(asked: Subject, { progress, receipts, compare }: Evidence): Promise<Observation> {
  const receipt = newest(receipts, asked.target.stage);
  const target = nameAsReceiptDoes(asked.target, receipt);
  const subject = { ...asked, target };
  checkTarget(target);
  const artifacts = await subject.files.artifacts(target);
  const rows = artifactRows(target, artifacts);
  // Trying the profiles at the receipt's own revisions asks git nothing, and leaves one revision to derive.
  const reviewedProfile =
    receipt &&
    (await subject.files.findProfile((contexts) => reproduce(target, receipt, { artifacts: rows, contexts }) !== null));
  const binding = await bind(subject, rows, reviewedProfile ?? (await subject.files.defaultProfile()));
  const parent = needsParent(target) ? chooseParent(receipt, receipts) : null;
  if (needsParent(target) && parent === null) return { kind: 'no-parent' };

  const derived = await deriveRevision(subject, binding);
  const history =
    receipt && compare ? await readHistory(subject, receipt, { revision: derived, paths: binding.paths }) : null;
  const revisions = { sourceRevision: derived, artifactRevisionId: (receipt && revisionLabel(receipt)) ?? derived };
  const snapshot = assemble(target, revisions, binding, parent);
  checkSnapshot(snapshot);
  const built: Built = { kind: 'built', subject, snapshot, artifacts, binding, check: null };
  return receipt && history ? { ...built, check: await check(built, receipt, { progress, receipts, history }) } : built;
}

export async function observe(subject: Subject, evidence: Evidence): Promise<Observation> {
  try {
    return await build(subject, evidence);
  } catch (error) {
    if (error instanceof SnapshotError) return { kind: 'refused', problem: error.message };
    throw error;
  }
}
