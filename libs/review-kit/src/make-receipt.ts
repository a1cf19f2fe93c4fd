import path from 'node:path';
import { MAX_DOCUMENT_BYTES, readRegularFile } from '@workflow-status/git-reader';
import { normaliseArtifactPath } from './artifact-path.js';
import { readTree } from './fingerprint.js';
import { DELIVERY } from './judge.js';
import { findTop, openProject, type ProjectOptions } from './project.js';
import { parseReviewOutput } from './review-output.js';
import { isCount, sha256 } from './values.js';
import { BACKENDS, choose, ReviewKitError, type Backend } from './vocabulary.js';

/** A finished review, and how it was run. */
export interface ReceiptOptions extends ProjectOptions {
  /** The reviewer's whole output. A function is called only once the other options are accepted. */
  output: string | (() => Promise<string>);
  /** `codex` (the default) or `agy`. */
  backend?: string;
  /** The reviewed file, relative to `cwd`. Without one, the review was of the uncommitted changes. */
  artifact?: string;
  /** What `artifact` is: `plan` (the default), or for agy `diff`. */
  kind?: string;
  /** Without a model, a receipt never attests. */
  model?: string;
  /** codex only. */
  effort?: string;
  /** codex only. */
  tier?: string;
  /** agy only: the file of facts that the reviewer was given. Without facts, its receipt is ungrounded. */
  factsFile?: string;
  /** agy code reviews only: `inline` (the default) or `fed`. */
  delivery?: string;
  /** Whole seconds. Defaults to 0. */
  durationS?: number;
  /** The run had relaxed guards. */
  probe?: boolean;
  /** `YYYY-MM-DDTHH:MM:SSZ`. Nothing reads it, so it is null unless given. */
  timestamp?: string;
}

/** A line of the store, with its keys in the order in which the kit writes them. */
export interface ReviewReceipt {
  schema: 1;
  artifact: 'code' | 'plan' | 'diff';
  fresh: true;
  fingerprint: string;
  backend: Backend;
  verdict: string;
  grounded: boolean;
  factsHash: string | null;
  /** Null, as no wrapper of the kit wrote this receipt. */
  wrapperVersion: null;
  timestamp: string | null;
  probe: boolean;
  durationS: number;
  blocking: number;
  artifactPath?: string;
  posture: { model: string | null; effort?: string; tier?: string | null };
  delivery?: string;
}

function demand(condition: boolean, problem: string): void {
  if (!condition) throw new ReviewKitError('usage', problem);
}

function checkOptions(backend: Backend, options: ReceiptOptions): void {
  const { artifact, kind, model, effort, tier, factsFile, delivery, durationS = 0, timestamp } = options;
  const isCodex = backend === 'codex';
  demand(![model, effort, tier].includes(''), 'the model, the effort and the tier cannot be empty');
  demand(isCodex || (effort ?? tier) === undefined, 'only a codex receipt has an effort or a tier');
  demand(!isCodex || (factsFile ?? delivery) === undefined, 'only an agy receipt has facts or a delivery');
  demand(kind === undefined || artifact !== undefined, 'a kind needs an artifact');
  demand(delivery === undefined || artifact === undefined, 'only a review of the uncommitted changes has a delivery');
  demand(delivery === undefined || DELIVERY.test(delivery), 'the delivery must be a word such as inline or fed');
  demand(isCount(durationS), 'the duration must be a whole number of seconds, 0 or more');
  demand(
    timestamp === undefined || /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$/.test(timestamp),
    'the timestamp must be in UTC, such as 2026-07-03T12:00:00Z',
  );
}

function readBytes(what: string, cwd: string, file: string): Buffer {
  const read = readRegularFile(path.resolve(cwd, file), MAX_DOCUMENT_BYTES);
  if (read.kind === 'file') return read.bytes;
  const cause = read.kind === 'absent' ? 'it does not exist' : read.detail;
  throw new ReviewKitError('usage', `${what} ${JSON.stringify(file)} cannot be read: ${cause}`);
}

/** The kit passes the facts through a shell variable, which drops the final line feeds. */
function hashFacts({ cwd = '.', factsFile }: ReceiptOptions): string | null {
  if (factsFile === undefined) return null;
  const bytes = readBytes('the facts file', cwd, factsFile);
  const length = bytes.findLastIndex((byte) => byte !== 0x0a) + 1;
  return length === 0 ? null : sha256(bytes.subarray(0, length));
}

type Reviewed = Pick<ReviewReceipt, 'artifact' | 'fingerprint' | 'artifactPath'>;

async function identify(backend: Backend, options: ReceiptOptions): Promise<Reviewed> {
  const { artifact: file, cwd = '.', kind = 'plan' } = options;
  if (file === undefined) {
    const { fingerprint, warnings } = await readTree(await openProject(options));
    if (fingerprint === null) throw new ReviewKitError('usage', warnings.join('; '));
    return { artifact: 'code', fingerprint };
  }
  return {
    artifact: choose(`the kind of a ${backend} artifact`, kind, backend === 'agy' ? ['plan', 'diff'] : ['plan']),
    artifactPath: normaliseArtifactPath(file, cwd, await findTop(options)),
    fingerprint: sha256(readBytes('the artifact', cwd, file)),
  };
}

/**
 * The receipt for a review that has been run, to be appended as one line of JSON. Starts no reviewer and writes
 * nothing. Rejects with a `ReviewKitError` of code `usage` or `no-verdict`, or with git-reader's `GitError`.
 */
export async function makeReceipt(options: ReceiptOptions): Promise<ReviewReceipt> {
  const backend = choose('the backend', options.backend ?? 'codex', BACKENDS);
  checkOptions(backend, options);
  const factsHash = hashFacts(options);
  // Taken before a piped reviewer has finished, so an edit made during the review is not covered.
  const { artifact, fingerprint, artifactPath } = await identify(backend, options);
  const review = parseReviewOutput(
    backend,
    typeof options.output === 'string' ? options.output : await options.output(),
  );
  if (!review.ok) throw new ReviewKitError('no-verdict', review.problem);

  const { model = null, effort, tier = null, delivery = 'inline' } = options;
  return {
    schema: 1,
    artifact,
    fresh: true,
    fingerprint,
    backend,
    verdict: review.verdict,
    grounded: backend === 'codex' || factsHash !== null,
    factsHash,
    wrapperVersion: null,
    timestamp: options.timestamp ?? null,
    probe: options.probe ?? false,
    durationS: options.durationS ?? 0,
    blocking: review.blocking,
    ...(artifactPath === undefined ? {} : { artifactPath }),
    posture: backend === 'codex' ? { model, ...(effort === undefined ? {} : { effort }), tier } : { model },
    ...(backend === 'agy' && artifact === 'code' ? { delivery } : {}),
  };
}
