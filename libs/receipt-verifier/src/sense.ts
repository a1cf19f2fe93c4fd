import type { GitReader, Place } from '@workflow-status/git-reader';
import { progressPath, stagePaths } from './bound-files.js';
import { canonicalDigest, sha256 } from './digest.js';
import type { ReasonCode } from './freshness.js';
import { finding, labelOnItsFace, labelStandIn, type Finding } from './labels.js';
import { predatesGate } from './legacy.js';
import { NO_PARENT, observe, type Built, type Check, type Observation } from './observe.js';
import { boundDigest, countCycles, newest, parseReceipts, passed, type Receipt } from './receipts.js';
import { describeStrayLinks, readProgress, subjectAt, type Subject } from './subject.js';
import { findTickedFiles } from './ticks.js';
import type { ReceiptLabel, Stage, UnitKind } from './vocabulary.js';

/** A unit as its roadmap row describes it. */
export interface SensedUnit {
  kind: UnitKind;
  /** A feature's folder name, or `fix-<issue>`. */
  id: string;
  /** Relative to the root. It need not exist. */
  dir: string;
  status: 'defined' | 'planned' | 'in-progress' | 'done';
}

/** What the receipts of a unit prove about the stage that it is about to enter. */
export interface ReceiptReading {
  /** `spec` for a `defined` feature, else `plan`. */
  stage: Stage;
  label: ReceiptLabel;
  /** As written. */
  verdict: string | null;
  /** The digest that the receipt binds, as bare hex. */
  boundDigest: string | null;
  /** The digest of today's files, as bare hex. Null when no snapshot can be built. */
  observedDigest: string | null;
  /** Null only for `current`. Names the changed file where there is one. */
  reason: string | null;
  /** The receipt is fresh, and its verdict is a fail or `needs-design`. */
  rejected: boolean;
  /** The plan passed, and checkbox marks are all that keeps its receipt from being `current`. */
  ticksOnly: boolean;
  /** `progress.md` has a receipt of either stage. */
  hasReceipt: boolean;
  /** SHA-256 of the text of `progress.md`. Null when it is absent or cannot be read. */
  progressDigest: string | null;
  /** For each stage, the reviews that failed since the last pass. */
  cycles: Record<Stage, number>;
}

type Outcome = Finding & Partial<Pick<ReceiptReading, 'rejected' | 'ticksOnly'>>;

const MAX_REASON_LENGTH = 1000;
const ABOUT_CONTENT: readonly (ReasonCode | undefined)[] = [
  'stale-context',
  'stale-source-revision',
  'stale-artifact-content',
];

/** A reason can quote a receipt, and ends up in terminals. */
function printable(reason: string): string {
  const clipped = reason.length > MAX_REASON_LENGTH ? `${reason.slice(0, MAX_REASON_LENGTH)}…` : reason;
  return clipped.replace(/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, '\uFFFD');
}

async function explainStale({ subject, binding }: Built, { freshness, history }: Check): Promise<string> {
  const { reasonCode, detail } = freshness;
  if (!ABOUT_CONTENT.includes(reasonCode)) return `${reasonCode}: ${detail}`;
  const changed = await history.changedAmong(binding.watched);
  if (changed.length > 0)
    return `${reasonCode}: ${changed.join(', ')} changed since the ${subject.target.stage} review`;
  if (subject.git.location.shallow) {
    return `${reasonCode}: ${detail}; a shallow clone can hide the reviewed commit, so run git fetch --unshallow`;
  }
  return `${reasonCode}: ${detail}${history.commit ? '' : '; the reviewed commit is not in this repository'}`;
}

async function labelAbsence(subject: Subject, progress: string, receipts: Receipt[], mayBeLegacy: boolean) {
  const { stage, dir } = subject.target;
  const standIn = labelStandIn(stage, progressPath(dir), progress, receipts);
  if (standIn) return standIn;
  return mayBeLegacy && receipts.length === 0 && (await predatesGate(subject))
    ? finding('legacy', 'the unit predates the review gate: it has no planning ledgers and no receipt')
    : finding('missing', 'no receipt for this stage');
}

async function labelObservation(observation: Observation, receipts: readonly Receipt[]): Promise<Outcome> {
  if (observation.kind === 'refused') return finding('missing', observation.problem);
  if (observation.kind === 'no-parent' || observation.check === null) {
    return finding('stale', `stale-parent: ${NO_PARENT}`);
  }
  const { check, binding, subject } = observation;
  const { stage } = subject.target;
  const { fresh, reasonCode, detail } = check.freshness;
  if (binding.strayLinks.length > 0) return finding('missing', describeStrayLinks(binding.strayLinks));
  if (reasonCode === 'impossible-timeline') return finding(reasonCode, detail);
  if (fresh && passed(check.receipt, stage)) return { label: 'current', reason: null };
  if (fresh) {
    const reason = `the ${stage} review of these files ended in ${check.receipt.verdict}`;
    return { label: 'missing', reason, rejected: true };
  }
  const ticked = passed(check.receipt, 'plan') ? await findTickedFiles(observation, check, receipts) : [];
  if (ticked.length === 0) return finding('stale', await explainStale(observation, check));
  const reason = `${reasonCode}: only checkbox marks changed since the plan review, in ${ticked.join(', ')}`;
  return { label: 'stale', reason, ticksOnly: true };
}

export interface Sensed {
  reading: ReceiptReading;
  observation: Observation;
  receipts: Receipt[];
}

/** `alwaysCompare` checks freshness even where the label does not depend on it. */
export async function sense(subject: Subject, { mayBeLegacy = true, alwaysCompare = false }): Promise<Sensed> {
  const { stage, dir } = subject.target;
  // Asked for together, the files cost one round of the reader.
  const [progress] = await Promise.all([
    readProgress(subject),
    ...stagePaths(stage, dir).map((path) => subject.files.read(path)),
  ]);
  const text = progress.text ?? '';
  const receipts = parseReceipts(text).filter((receipt) => receipt.stage !== 'unknown');
  const receipt = newest(receipts, stage);

  let settled: Finding | null;
  if (progress.problem !== null) settled = finding('missing', progress.problem);
  else if (receipt === null) settled = await labelAbsence(subject, text, receipts, mayBeLegacy && stage === 'plan');
  else settled = labelOnItsFace(stage, progressPath(dir), receipt);

  const observation = await observe(subject, { progress: text, receipts, compare: alwaysCompare || !settled });
  const outcome: Outcome = settled ?? (await labelObservation(observation, receipts));
  const reading: ReceiptReading = {
    stage,
    label: outcome.label,
    verdict: receipt?.verdict || null,
    boundDigest: receipt && boundDigest(receipt),
    observedDigest: observation.kind === 'built' ? canonicalDigest(observation.snapshot) : null,
    reason: outcome.reason && printable(outcome.reason),
    rejected: outcome.rejected ?? false,
    ticksOnly: outcome.ticksOnly ?? false,
    hasReceipt: receipts.length > 0,
    progressDigest: progress.text === null ? null : sha256(progress.text),
    cycles: countCycles(receipts),
  };
  return { reading, observation, receipts };
}

/**
 * Labels the receipt of the stage that a unit is about to enter. Call it for many units at once: the reader answers
 * their questions together. No file content makes it reject; a `GitError` does.
 */
export async function senseReceipt(input: { git: GitReader; place: Place; unit: SensedUnit }): Promise<ReceiptReading> {
  const { kind, id, dir, status } = input.unit;
  const stage = status === 'defined' && kind === 'feature' ? 'spec' : 'plan';
  const subject = subjectAt(input.git, input.place, { stage, unitKind: kind, unitId: id, dir });
  return (await sense(subject, { mayBeLegacy: status === 'planned' || status === 'in-progress' })).reading;
}
