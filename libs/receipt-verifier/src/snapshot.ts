import type { BoundFile } from './bound-files.js';
import { sha256 } from './digest.js';
import { describeSelectorError, selectProductHalf } from './selector.js';
import { asDigest, asId, asRevision, type Stage, type UnitKind } from './vocabulary.js';

const CONTRACT = 'agentic-workflow/pre-execution-artifact-snapshot@1';
const MAX_ARTIFACT_BYTES = 4_194_304;
const MAX_PATH_LENGTH = 1024;
const MAX_CANONICAL_BYTES = 32_768;

/** A file of the unit. `byteLength` and `digest` describe the selected bytes. */
export interface ArtifactRow {
  kind: string;
  path: string;
  selector: 'whole-file' | 'spec-product-v1';
  byteLength: number;
  digest: string;
}

/** A project-wide file that the reviewer relied on. Its absence is bound too. */
export interface ContextRow {
  kind: string;
  identifier: string;
  presence: 'present' | 'absent';
  digest: string | null;
}

/** What a review covers. A receipt binds its canonical digest. */
export interface Snapshot {
  contract: typeof CONTRACT;
  stage: Stage;
  unitKind: UnitKind;
  unitId: string;
  sourceRevision: string;
  artifactRevisionId: string;
  artifacts: ArtifactRow[];
  contexts: ContextRow[];
  parentSpecSnapshotDigest: string | null;
}

/** No snapshot can be built. The message names the file or the value at fault. */
export class SnapshotError extends Error {
  override readonly name = 'SnapshotError';
}

/** Which review of which unit. */
export interface Target {
  stage: Stage;
  unitKind: UnitKind;
  unitId: string;
  dir: string;
}

export type Revisions = Pick<Snapshot, 'sourceRevision' | 'artifactRevisionId'>;
export type Rows = Pick<Snapshot, 'artifacts' | 'contexts'>;

export const needsParent = ({ stage, unitKind }: Target): boolean => stage === 'plan' && unitKind === 'feature';

function refuse(problem: string): never {
  throw new SnapshotError(`snapshot refused: ${problem}`);
}

const ID_FORM = 'up to 128 letters, digits and . _ : / -, starting with a letter or digit';

export function checkTarget({ stage, unitKind, unitId, dir }: Target): void {
  if (asId(unitId) === null) refuse(`the unit id must be ${ID_FORM}`);
  if (stage === 'spec' && unitKind === 'fix') refuse('a fix has no spec stage; use the plan stage');
  if (dir.split('/').some((segment) => ['', '.', '..'].includes(segment))) {
    refuse('the unit folder must be a relative path inside the root, such as docs/features/07-csv');
  }
}

export function checkParent(target: Target, parent: string | null): void {
  if (needsParent(target) && asDigest(parent) === null) {
    refuse("a feature's plan needs a parent: the 64-digit snapshot digest of the spec receipt that passed");
  }
  if (target.unitKind === 'fix' && parent !== null) refuse('a fix has no spec stage, so its plan takes no parent');
}

export function checkSnapshot(snapshot: Snapshot): void {
  if (asRevision(snapshot.sourceRevision) === null)
    refuse('the source revision must be 40 or 64 lower-case hex digits');
  if (asId(snapshot.artifactRevisionId) === null) refuse(`the artifact revision must be ${ID_FORM}`);
  for (const { path, byteLength } of snapshot.artifacts) {
    if (path.length > MAX_PATH_LENGTH) refuse(`a path is longer than ${MAX_PATH_LENGTH} characters`);
    if (byteLength > MAX_ARTIFACT_BYTES) refuse(`${path} is over the limit of ${MAX_ARTIFACT_BYTES} bytes`);
  }
  // Sorting the keys would not change the length.
  if (Buffer.byteLength(JSON.stringify(snapshot)) > MAX_CANONICAL_BYTES) {
    refuse(`its canonical form is over the limit of ${MAX_CANONICAL_BYTES} bytes`);
  }
}

const row = ({ kind, path }: BoundFile, selector: ArtifactRow['selector'], text: string): ArtifactRow => ({
  kind,
  path,
  selector,
  byteLength: Buffer.byteLength(text),
  digest: sha256(text),
});

export function artifactRow(stage: Stage, file: BoundFile & { text: string }): ArtifactRow {
  if (stage === 'plan') return row(file, 'whole-file', file.text);
  const selection = selectProductHalf(file.text);
  // The words before the parenthesis are the kit's, and scripts match on them.
  if (!selection.ok) refuse(`invalid-selector@/files/0/content (${file.path} ${describeSelectorError(selection)})`);
  return row(file, 'spec-product-v1', selection.text);
}

export function assemble(target: Target, revisions: Revisions, rows: Rows, parent: string | null): Snapshot {
  return {
    contract: CONTRACT,
    stage: target.stage,
    unitKind: target.unitKind,
    unitId: target.unitId,
    sourceRevision: revisions.sourceRevision,
    artifactRevisionId: revisions.artifactRevisionId,
    artifacts: rows.artifacts,
    contexts: rows.contexts,
    parentSpecSnapshotDigest: parent,
  };
}
