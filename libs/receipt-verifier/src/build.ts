import { canonicalDigest } from './digest.js';
import type { Built, Observation } from './observe.js';
import { normalise } from './receipts.js';
import { withSubject, type SnapshotRequest } from './request.js';
import { sense } from './sense.js';
import { assemble, checkParent, checkSnapshot, SnapshotError, type Snapshot } from './snapshot.js';
import { artifactRows, bind, deriveRevision, describeStrayLinks, type Binding, type Subject } from './subject.js';

/** A snapshot, and the digest for a receipt to bind. */
export interface BuiltSnapshot {
  snapshot: Snapshot;
  digest: string;
  /** Why no receipt of this snapshot could be current. Usually empty. */
  warnings: string[];
}

export async function buildAsKit(
  subject: Subject,
  request: SnapshotRequest,
): Promise<{ snapshot: Snapshot; binding: Binding }> {
  const { files, target } = subject;
  const rows = artifactRows(target, await files.artifacts(target));
  const parent = target.stage === 'spec' ? null : normalise(request.parent ?? null);
  checkParent(target, parent);
  const binding = await bind(subject, rows, request.profile ?? (await files.defaultProfile()));
  let { sourceRevision, artifactRevision: artifactRevisionId } = request;
  if (sourceRevision === undefined || artifactRevisionId === undefined) {
    const derived = await deriveRevision(subject, binding);
    sourceRevision ??= derived;
    artifactRevisionId ??= derived;
  }
  const snapshot = assemble(target, { sourceRevision, artifactRevisionId }, binding, parent);
  checkSnapshot(snapshot);
  return { snapshot, binding };
}

export function expectBuilt(observation: Observation): Built {
  if (observation.kind === 'built') return observation;
  if (observation.kind === 'refused') throw new SnapshotError(observation.problem);
  throw new SnapshotError("snapshot refused: a feature's plan needs a parent, and no receipt gives one");
}

/** Builds a unit's snapshot. Rejects with `SnapshotError` when it cannot, or with git-reader's `GitError`. */
export function buildSnapshot(request: SnapshotRequest): Promise<BuiltSnapshot> {
  return withSubject(request, async (subject) => {
    const { snapshot, binding } = request.asSensor
      ? expectBuilt((await sense(subject, {})).observation)
      : await buildAsKit(subject, request);
    const warnings = binding.strayLinks.length > 0 ? [describeStrayLinks(binding.strayLinks)] : [];
    return { snapshot, digest: canonicalDigest(snapshot), warnings };
  });
}
