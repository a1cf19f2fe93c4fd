import { pathsOf } from './bound-files.js';
import { canonicalDigest } from './digest.js';
import { boundDigest, normalise, parentDigest, type Receipt } from './receipts.js';
import type { Snapshot } from './snapshot.js';
import { CLOCK_SKEW_MS, isImpossibleTimeline } from './timeline.js';

/** The first thing that stopped being true of a receipt. */
export type ReasonCode =
  | 'missing-receipt-snapshot'
  | 'invalid-unit'
  | 'stale-policy'
  | 'impossible-timeline'
  | 'stale-context'
  | 'stale-source-revision'
  | 'stale-parent'
  | 'stale-artifact-content'
  | 'stale-artifact-revision';

/** Whether a receipt still describes the files, whatever its verdict. */
export interface Freshness {
  fresh: boolean;
  /** Left out when fresh. */
  reasonCode?: ReasonCode;
  detail: string;
  changedPaths: string[];
}

export interface Comparison {
  receipt: Receipt;
  snapshot: Snapshot;
  policy: string;
  /** The date of the receipt's source revision, when git knows it. */
  commitDate: string | null;
  /** The bound paths that differ from the receipt's source revision. */
  moved: string[];
  /** Describes a wording-only determination that holds. */
  exemption: string | null;
}

const fresh = (detail: string): Freshness => ({ fresh: true, detail, changedPaths: [] });

export const stale = (reasonCode: ReasonCode, detail: string, changedPaths: string[] = []): Freshness => ({
  fresh: false,
  reasonCode,
  detail,
  changedPaths,
});

const shown = (field: string | null, otherwise = '(unrecorded)'): string => normalise(field) ?? otherwise;

// The order of the checks and every `detail` below are part of the kit's JSON output.

function checkIdentity({ receipt, snapshot, policy, commitDate }: Comparison): Freshness | null {
  if (boundDigest(receipt) === null) {
    const detail = 'the receipt records no parsable snapshot digest, so nothing here is bound to it';
    return stale('missing-receipt-snapshot', detail);
  }
  const { unitId, unitKind } = snapshot;
  if (shown(receipt.unit, unitId) !== unitId || shown(receipt.unitKind, unitKind) !== unitKind) {
    const kind = normalise(receipt.unitKind) === null ? '' : ` · Unit kind: ${shown(receipt.unitKind)}`;
    const detail = `Unit: ${shown(receipt.unit)}${kind} is not the reviewed target ${unitId} (${unitKind})`;
    return stale('invalid-unit', detail);
  }
  if (normalise(receipt.policy) !== policy) {
    const detail = `the receipt was produced under Policy: ${shown(receipt.policy)}, the current policy is ${policy}`;
    return stale('stale-policy', detail);
  }
  if (isImpossibleTimeline(receipt.finishedAt, commitDate)) {
    const detail = `the receipt records a finish (${receipt.finishedAt}) before its recorded source revision's commit date (${commitDate}) beyond the ${CLOCK_SKEW_MS} ms skew`;
    return stale('impossible-timeline', detail);
  }
  return null;
}

function checkContent({ receipt, snapshot, moved, exemption }: Comparison): Freshness {
  const { sourceRevision, artifactRevisionId, parentSpecSnapshotDigest: parent } = snapshot;
  const artifacts = pathsOf(snapshot.artifacts);
  const contexts = moved.filter((path) => !artifacts.includes(path));
  if (contexts.length > 0) {
    return stale('stale-context', `an authority the reviewer relied on moved: ${contexts.join(', ')}`, contexts);
  }
  if (exemption !== null) return fresh(exemption);
  if (normalise(receipt.sourceRevision) !== sourceRevision) {
    const detail = `the artifacts were reviewed at ${shown(receipt.sourceRevision, '(unrecorded revision)')}, the bound bytes now sit at ${sourceRevision}`;
    return stale('stale-source-revision', detail, moved);
  }
  if (parentDigest(receipt) !== parent) {
    const detail = `the receipt descends from Parent SPEC snapshot: ${shown(receipt.parent, '(no line recorded)')}, the current Product snapshot is ${parent}`;
    return stale('stale-parent', detail);
  }
  if (moved.length > 0) {
    return stale('stale-artifact-content', `bound artifact bytes moved since the receipt: ${moved.join(', ')}`, moved);
  }
  if (normalise(receipt.artifactRevision) !== artifactRevisionId) {
    const detail = `the authoring revision rotated to ${artifactRevisionId} from ${shown(receipt.artifactRevision)} with no bound byte moved`;
    return stale('stale-artifact-revision', detail);
  }
  if (boundDigest(receipt) === canonicalDigest(snapshot)) {
    return fresh('the digest the receipt bound equals the digest re-derived from the bytes on disk');
  }
  return stale(
    'stale-artifact-content',
    "attributed by elimination: every identity line the receipt records still matches, so a bound row's bytes moved without a git-visible change to name (an unrecorded revision, an untracked path, or rewritten history)",
  );
}

export const judgeFreshness = (comparison: Comparison): Freshness =>
  checkIdentity(comparison) ?? checkContent(comparison);
