import { isObject, parseObject } from './values.js';
import { verdictClass, type Backend } from './vocabulary.js';

/** A reviewer's verdict and its number of blocking findings, or why the review counts as failed. */
export type ReviewOutput = { ok: true; verdict: string; blocking: number } | { ok: false; problem: string };

const CODEX_VERDICTS = ['ship', 'revise', 'rethink'];
const BLOCKING: unknown[] = ['blocker', 'major'];
const SEVERITIES = [...BLOCKING, 'minor', 'nit'];

const failed = (problem: string): ReviewOutput => ({ ok: false, problem });

function readCodexJson(text: string): ReviewOutput {
  const output = parseObject(text);
  if (output === null) return failed('the output starts like JSON but is not one JSON object');
  const verdict = CODEX_VERDICTS.find((word) => word === output['verdict']);
  if (verdict === undefined) return failed(`"verdict" must be one of ${CODEX_VERDICTS.join(', ')}`);
  const { findings } = output;
  if (!Array.isArray(findings)) return failed('the findings cannot be counted: "findings" must be an array');
  const severities = findings.map((finding: unknown) => (isObject(finding) ? finding['severity'] : null));
  const odd = severities.findIndex((severity) => !SEVERITIES.includes(severity));
  if (odd >= 0) {
    return failed(`the findings cannot be counted: number ${odd + 1} needs a "severity" of ${SEVERITIES.join(', ')}`);
  }
  return { ok: true, verdict, blocking: severities.filter((severity) => BLOCKING.includes(severity)).length };
}

function readCodexText(lines: readonly string[]): ReviewOutput {
  const verdict = lines.flatMap((line) => CODEX_VERDICTS.filter((word) => line === `Verdict: ${word}`)).at(-1);
  if (verdict === undefined) return failed(`no line is exactly "Verdict: " and one of ${CODEX_VERDICTS.join(', ')}`);
  return { ok: true, verdict, blocking: lines.filter((line) => /^\[(?:blocker|major)\](?:\s|$)/.test(line)).length };
}

function readAgy(lines: readonly string[]): ReviewOutput {
  const after = (heading: string): string[] => {
    const at = lines.findIndex((line) => line.trimEnd() === heading);
    return at < 0 ? [] : lines.slice(at + 1);
  };
  const answer = after('### Verdict').find((line) => line.trim() !== '') ?? '';
  const verdict = /^(?:SHIP WITH NITS|REWORK|SHIP)(?![\p{L}\p{N}_])/u.exec(answer)?.[0];
  if (verdict === undefined) return failed('no "### Verdict" heading is followed by SHIP, SHIP WITH NITS or REWORK');
  const section = after('### Blocking');
  const end = section.findIndex((line) => line.startsWith('### '));
  const blocking = section.slice(0, end < 0 ? undefined : end).filter((line) => /^\d+[.)]/.test(line)).length;
  return blocking > 0 && verdictClass(verdict) === 'ship'
    ? failed(`the verdict ${verdict} contradicts ${blocking} blocking finding(s)`)
    : { ok: true, verdict, blocking };
}

/** Reads a reviewer's whole output as the kit's wrappers do. Output of codex that starts with `{` is its JSON form. */
export function parseReviewOutput(backend: Backend, output: string): ReviewOutput {
  const text = output.replace(/^\uFEFF/, '');
  const lines = text.split('\n');
  if (backend === 'agy') return readAgy(lines);
  return text.trimStart().startsWith('{') ? readCodexJson(text) : readCodexText(lines.map((line) => line.trimEnd()));
}
