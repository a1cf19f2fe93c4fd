export type { ForgeFailure, ForgeFailureCode } from './failure.js';
export { hasLabel } from './labels.js';
export { parseSnapshot, type ParsedSnapshot } from './parse-snapshot.js';
export type { ForgeQuery } from './query.js';
export { readForge, type ForgeResult, type ForgeSource } from './read-forge.js';
export type { ReadOptions } from './read-options.js';
export { ForgeSettingsError, resolveForge, type ForgeSettings, type Remote } from './resolve-forge.js';
export type {
  SnapshotFile,
  StoredBlocker,
  StoredCheck,
  StoredComment,
  StoredIssue,
  StoredPull,
} from './snapshot-file.js';
export type {
  BlockReason,
  CiState,
  FailedCheck,
  ForgeComment,
  ForgeSnapshot,
  Issue,
  IssueLink,
  IssueState,
  MergeState,
  OutsideBlocker,
  Pull,
  PullState,
  ReviewState,
  StateReason,
} from './snapshot.js';
export { FORGE_KINDS, type ForgeKind, type ForgeTarget } from './target.js';
