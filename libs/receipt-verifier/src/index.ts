export { boundPaths } from './bound-files.js';
export { buildSnapshot, type BuiltSnapshot } from './build.js';
export { canonicalDigest, canonicalJson, receiptObjectDigest } from './digest.js';
export type { Freshness, ReasonCode } from './freshness.js';
export { parseReceipts, reviewLoopCycles, type ParseOptions, type Receipt } from './receipts.js';
export type { SnapshotRequest } from './request.js';
export { selectProductHalf, type Selection, type SelectorError } from './selector.js';
export { senseReceipt, type ReceiptReading, type SensedUnit } from './sense.js';
export { SnapshotError, type ArtifactRow, type ContextRow, type Snapshot } from './snapshot.js';
export {
  verifySnapshot,
  type ReceiptChecked,
  type ReceiptNotFound,
  type Verification,
  type VerifyRequest,
} from './verify.js';
export type { Profile, ReceiptLabel, Stage, UnitKind } from './vocabulary.js';
