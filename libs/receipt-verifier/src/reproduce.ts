import { canonicalDigest } from './digest.js';
import { boundDigest, parentDigest, passed, reviewedCommit, revisionLabel, type Receipt } from './receipts.js';
import { selectProductHalf } from './selector.js';
import { artifactRow, assemble, needsParent, type Rows, type Snapshot, type Target } from './snapshot.js';
import type { Subject } from './subject.js';
import type { Artifact } from './unit-files.js';

/** The snapshot of these rows at the receipt's own revisions, if it is the very one that the receipt binds. */
export function reproduce(target: Target, receipt: Receipt, rows: Rows): Snapshot | null {
  const sourceRevision = reviewedCommit(receipt);
  if (sourceRevision === null) return null;
  const revisions = { sourceRevision, artifactRevisionId: revisionLabel(receipt) ?? sourceRevision };
  const snapshot = assemble(target, revisions, rows, needsParent(target) ? parentDigest(receipt) : null);
  return canonicalDigest(snapshot) === boundDigest(receipt) ? snapshot : null;
}

/**
 * Why a feature's plan no longer descends from a spec review, or null when it does. Planning writes into `SPEC.md`
 * and so moves its derived revision: the parent can only be rebuilt at the revisions that its own receipt recorded.
 */
export async function findParentFault(
  { files, target }: Subject,
  { plan, receipts, artifacts }: { plan: Receipt; receipts: readonly Receipt[]; artifacts: readonly Artifact[] },
): Promise<string | null> {
  if (!needsParent(target)) return null;
  const parent = parentDigest(plan);
  const parents = receipts.filter((receipt) => passed(receipt, 'spec') && boundDigest(receipt) === parent);
  if (parents.length === 0) return `no spec receipt that passed binds the plan's parent snapshot ${parent}`;

  const spec = artifacts.find(({ kind }) => kind === 'spec');
  if (spec && selectProductHalf(spec.text).ok) {
    const specTarget = { ...target, stage: 'spec' } as const;
    const rows = [artifactRow('spec', spec)];
    const profile = await files.findProfile((contexts) =>
      parents.some((receipt) => reproduce(specTarget, receipt, { artifacts: rows, contexts })),
    );
    if (profile !== null) return null;
  }
  return `the product half of ${spec?.path}, or a context file, changed since the spec review that the plan descends from`;
}
