import { buildAsKit } from './build.js';
import { canonicalDigest } from './digest.js';
import { judgeFreshness, stale, type Freshness } from './freshness.js';
import { NO_PARENT } from './observe.js';
import { boundDigest, newest, parseReceipts, passed, type Receipt } from './receipts.js';
import { refuseBesideSensor, withSubject, type SnapshotRequest } from './request.js';
import { sense, type ReceiptReading } from './sense.js';
import { SnapshotError, type Target } from './snapshot.js';
import { describeStrayLinks, readHistory, readProgress, type Binding, type Subject } from './subject.js';
import { DEFAULT_POLICY, type Stage } from './vocabulary.js';
import { findExemption } from './wording-only.js';

/** Which receipt to hold against which snapshot. */
export interface VerifyRequest extends SnapshotRequest {
  /** Defaults to `v1`. */
  policy?: string;
  /** The `Review` or `Snapshot` text of the receipt. Defaults to the stage's newest. */
  receipt?: string;
}

interface VerificationBase {
  stage: Stage;
  unit: string;
  /** With `asSensor` only. */
  sensor?: Pick<ReceiptReading, 'label' | 'reason' | 'ticksOnly'>;
}

/** A receipt was found and compared. Its fields are as written. */
export interface ReceiptChecked extends VerificationBase {
  /** Fresh, and a pass. With `asSensor`, the label is `current` too. */
  current: boolean;
  receipt: Pick<Receipt, 'id' | 'verdict' | 'snapshot' | 'authorExclusion' | 'contextClean' | 'policy'>;
  /** Null only with `asSensor`, for a feature's plan receipt that records no parent. */
  observedDigest: string | null;
  digestMatches: boolean;
  verdictIsPass: boolean;
  structural: Freshness;
}

/** No receipt was found. `seen` lists those of the stage. */
export interface ReceiptNotFound extends VerificationBase {
  current: false;
  code: 'missing-receipt-snapshot';
  seen: Pick<Receipt, 'id' | 'verdict' | 'snapshot'>[];
}

/** The kit's own JSON answer, with its keys in the kit's order. */
export type Verification = ReceiptChecked | ReceiptNotFound;

function notFound({ stage, unitId }: Target, receipts: readonly Receipt[]): ReceiptNotFound {
  const seen = receipts
    .filter((receipt) => receipt.stage === stage)
    .map(({ id, verdict, snapshot }) => ({ id, verdict, snapshot }));
  return { current: false, code: 'missing-receipt-snapshot', stage, unit: unitId, seen };
}

function checked(
  target: Target,
  receipt: Receipt,
  observedDigest: string | null,
  structural: Freshness,
): ReceiptChecked {
  const { id, verdict, snapshot, authorExclusion, contextClean, policy } = receipt;
  const verdictIsPass = passed(receipt, target.stage);
  return {
    current: structural.fresh && verdictIsPass,
    stage: target.stage,
    unit: target.unitId,
    receipt: { id, verdict, snapshot, authorExclusion, contextClean, policy },
    observedDigest,
    digestMatches: observedDigest !== null && boundDigest(receipt) === observedDigest,
    verdictIsPass,
    structural,
  };
}

/** The kit would call such a receipt fresh, although what the link points to can change unseen. */
const unlessStray = (freshness: Freshness, { strayLinks }: Binding): Freshness =>
  freshness.fresh && strayLinks.length > 0
    ? stale('stale-artifact-content', describeStrayLinks(strayLinks), strayLinks)
    : freshness;

async function verifyAsKit(subject: Subject, request: VerifyRequest): Promise<Verification> {
  const { target } = subject;
  const { snapshot, binding } = await buildAsKit(subject, request);
  const { text, problem } = await readProgress(subject);
  if (problem !== null) throw new SnapshotError(problem);
  const receipts = parseReceipts(text ?? '', { asKit: true }).filter(({ stage }) => stage === target.stage);
  const receipt =
    request.receipt === undefined
      ? receipts.at(-1)
      : receipts.find((candidate) => candidate.id === request.receipt || candidate.snapshot === request.receipt);
  if (receipt === undefined) return notFound(target, receipts);

  const history = await readHistory(subject, receipt);
  const moved = await history.changedAmong(binding.paths);
  const freshness = judgeFreshness({
    receipt,
    snapshot,
    policy: request.policy ?? DEFAULT_POLICY,
    commitDate: history.commit?.commitDate ?? null,
    moved,
    exemption: await findExemption(subject, text ?? '', { snapshot, moved, revision: snapshot.artifactRevisionId }),
  });
  return checked(target, receipt, canonicalDigest(snapshot), unlessStray(freshness, binding));
}

async function verifyAsSensor(subject: Subject): Promise<Verification> {
  const { target } = subject;
  const { reading, observation, receipts } = await sense(subject, { alwaysCompare: true });
  if (observation.kind === 'refused') throw new SnapshotError(observation.problem);
  const { label, reason, ticksOnly, observedDigest } = reading;
  const sensor = { label, reason, ticksOnly };
  const receipt = newest(receipts, target.stage);
  if (receipt === null) return { ...notFound(target, receipts), sensor };
  const structural =
    observation.kind === 'built' && observation.check
      ? unlessStray(observation.check.freshness, observation.binding)
      : stale('stale-parent', NO_PARENT);
  return { ...checked(target, receipt, observedDigest, structural), current: label === 'current', sensor };
}

/** Holds a unit's receipt against today's files. Rejects as `buildSnapshot` does, even when there is no receipt. */
export async function verifySnapshot(request: VerifyRequest): Promise<Verification> {
  if (request.asSensor) refuseBesideSensor({ policy: request.policy, receipt: request.receipt });
  return withSubject(request, (subject) =>
    request.asSensor ? verifyAsSensor(subject) : verifyAsKit(subject, request),
  );
}
