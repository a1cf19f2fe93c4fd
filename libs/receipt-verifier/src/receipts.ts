import { asDigest, asId, asRevision, failVerdict, passVerdict, STAGES, type Stage } from './vocabulary.js';

/** One block of `progress.md`. A field is its text as written, without backticks, or null when its label is absent. */
export interface Receipt {
  /** The stage that the heading names. */
  stage: Stage | 'unknown';
  /** The line of the heading, from 1. */
  line: number;
  id: string | null;
  snapshot: string | null;
  verdict: string | null;
  unit: string | null;
  unitKind: string | null;
  /** The `Stage` field, which may contradict the heading. */
  declaredStage: string | null;
  parent: string | null;
  sourceRevision: string | null;
  artifactRevision: string | null;
  reviewer: string | null;
  author: string | null;
  authorExclusion: string | null;
  contextClean: string | null;
  policy: string | null;
  startedAt: string | null;
  finishedAt: string | null;
}

/** How `parseReceipts` reads a block. */
export interface ParseOptions {
  /** Take a field from anywhere up to the next receipt, as the kit does, and not only from the block's own bullets. */
  asKit?: boolean;
}

const HEADING = '## Pre-execution review receipt v1 — ';
const TIMELINE = '- Started/finished:';

export const splitLines = (progress: string): string[] => progress.replace(/^\uFEFF/, '').split(/\r?\n/);

/** The text from an offset up to the end of its line or the next `·`. */
export function valueAt(text: string, offset: number): string {
  const [value = ''] = text.slice(offset).trimStart().split(/[\n·]/, 1);
  return value.replaceAll('`', '').trim();
}

function readTimeline(lines: readonly string[]): Pick<Receipt, 'startedAt' | 'finishedAt'> {
  const line = lines.find((candidate) => candidate.trimStart().startsWith(TIMELINE));
  const token = firstWord(line?.trimStart().slice(TIMELINE.length) ?? null) ?? '';
  const slash = token.lastIndexOf('/');
  return slash > 0 && slash < token.length - 1
    ? { startedAt: token.slice(0, slash), finishedAt: token.slice(slash + 1) }
    : { startedAt: null, finishedAt: null };
}

function readFields(lines: readonly string[]): Omit<Receipt, 'stage' | 'line'> {
  const text = lines.join('\n');
  const field = (label: string): string | null => {
    const at = text.indexOf(`${label}:`);
    return at < 0 ? null : valueAt(text, at + label.length + 1);
  };
  return {
    id: field('Review'),
    snapshot: field('Snapshot'),
    verdict: field('Verdict'),
    unit: field('Unit'),
    unitKind: field('Unit kind'),
    declaredStage: field('Stage'),
    parent: field('Parent SPEC snapshot') ?? field('Parent'),
    sourceRevision: field('Source revision'),
    artifactRevision: field('Artifact revision'),
    reviewer: field('Reviewer'),
    author: field('Author'),
    authorExclusion: field('Author exclusion'),
    contextClean: field('Context clean'),
    policy: field('Policy'),
    ...readTimeline(lines),
  };
}

/** The first run of bullets, with their indented continuations, that comes before any further heading. */
function ownLines(body: readonly string[]): string[] {
  const start = body.findIndex((line) => line.startsWith('- ') || line.startsWith('#'));
  if (start < 0) return [];
  const end = body.findIndex((line, index) => index >= start && !/^(?:- |[ \t]+\S)/.test(line));
  return body.slice(start, end < 0 ? undefined : end);
}

/** True for what is left when writing stopped just after a heading. */
const isCutOff = (body: readonly string[]): boolean => body.every((line) => /^(?:-|[`~]+\w*)?$/.test(line.trim()));

/**
 * The receipt blocks of a `progress.md`, oldest first. A heading with no bullets of its own is left out, because
 * receipts are often headed twice, unless the file ends with it: then it is a half-written receipt with no fields.
 */
export function parseReceipts(progress: string, { asKit = false }: ParseOptions = {}): Receipt[] {
  const lines = splitLines(progress);
  const starts = lines.flatMap((line, index) => (line.startsWith(HEADING) ? [index] : []));
  return starts.flatMap((start, position) => {
    const [heading = '', ...body] = lines.slice(start, starts[position + 1]);
    const fieldLines = asKit ? [heading, ...body] : ownLines(body);
    if (fieldLines.length === 0 && !(position === starts.length - 1 && isCutOff(body))) return [];
    const stage = STAGES.find((name) => heading.startsWith(name, HEADING.length)) ?? ('unknown' as const);
    return [{ stage, line: start + 1, ...readFields(fieldLines) }];
  });
}

/** A field as it is compared: with no `sha256:` prefix, and null for each way of writing "none". */
export function normalise(field: string | null): string | null {
  const value = field?.replace(/^sha256:/, '').trim() ?? '';
  return /^(?:null|none|n\/a|na|—|-|)$/i.test(value) ? null : value;
}

export const firstWord = (text: string | null): string | null => text?.match(/\S+/)?.[0] ?? null;
export const boundDigest = (receipt: Receipt): string | null => asDigest(normalise(receipt.snapshot));
export const parentDigest = (receipt: Receipt): string | null => asDigest(normalise(receipt.parent));
export const reviewedCommit = (receipt: Receipt): string | null => asRevision(normalise(receipt.sourceRevision));

/** Reviewers add remarks after the artifact revision, so only its first word counts. */
export const revisionLabel = (receipt: Receipt): string | null => asId(firstWord(normalise(receipt.artifactRevision)));

export const passed = (receipt: Receipt, stage: Stage): boolean =>
  receipt.stage === stage && receipt.verdict === passVerdict(stage);

export const newest = (receipts: readonly Receipt[], stage: Stage): Receipt | null =>
  receipts.findLast((receipt) => receipt.stage === stage) ?? null;

export function countCycles(receipts: readonly Receipt[]): Record<Stage, number> {
  const count = (stage: Stage): number =>
    receipts
      .slice(receipts.findLastIndex((receipt) => passed(receipt, stage)) + 1)
      .filter((receipt) => receipt.stage === stage && receipt.verdict === failVerdict(stage)).length;
  return { spec: count('spec'), plan: count('plan') };
}

/** For each stage, how many reviews have failed since the last one that passed. */
export const reviewLoopCycles = (progress: string): Record<Stage, number> => countCycles(parseReceipts(progress));
