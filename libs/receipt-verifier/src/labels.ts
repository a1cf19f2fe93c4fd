import { boundDigest, firstWord, newest, normalise, passed, splitLines, type Receipt } from './receipts.js';
import { otherStage, passVerdict, verdictsOf, type ReceiptLabel, type Stage } from './vocabulary.js';

export interface Finding {
  label: ReceiptLabel;
  reason: string | null;
}

export const finding = (label: ReceiptLabel, reason: string): Finding => ({ label, reason });

const DECORATION = /^[#>*`\s-]*(?:verdict:[*`\s]*)?/;

function looksLikeVerdict(line: string, stage: Stage): boolean {
  const text = line.toLowerCase();
  if (text.replace(DECORATION, '').startsWith(passVerdict(stage))) return true;
  return /^ {0,3}#{1,6}\s/.test(text) && text.includes('review receipt') && text.split(/\W/).includes(stage);
}

const isReadiness = (line: string, stage: Stage): boolean =>
  line.startsWith('READINESS — ') && line.includes(` ${stage} READY-FOR-REVIEW`, 'READINESS — '.length + 1);

/** What stands in the place of a stage's receipt, if anything does. `file` is the path of `progress.md`. */
export function labelStandIn(
  stage: Stage,
  file: string,
  progress: string,
  receipts: readonly Receipt[],
): Finding | null {
  const lines = splitLines(progress);
  const prose = lines.findIndex((line) => looksLikeVerdict(line, stage));
  if (prose >= 0) return finding('substitute', `${file}:${prose + 1} speaks of a ${stage} review but is not a receipt`);
  const readiness = lines.findIndex((line) => isReadiness(line, stage));
  if (readiness >= 0) {
    return finding('author-readiness', `${file}:${readiness + 1} is the author's readiness check, not a review`);
  }
  const other = newest(receipts, otherStage(stage));
  return other && passed(other, otherStage(stage))
    ? finding('wrong-stage', `only the ${other.stage} review passed; ${file} has no ${stage} receipt`)
    : null;
}

function findSelfApproval({ contextClean, reviewer, author }: Receipt): string | null {
  if (/^false/i.test(normalise(contextClean) ?? '')) return "says that the reviewer's context was not clean";
  const name = normalise(reviewer)?.toLowerCase();
  return name !== undefined && name === normalise(author)?.toLowerCase() ? 'names the author as the reviewer' : null;
}

/** What is wrong with a receipt on its face, whatever the files hold. */
export function labelOnItsFace(stage: Stage, file: string, receipt: Receipt): Finding | null {
  const { verdict } = receipt;
  const about = (label: ReceiptLabel, fault: string) =>
    finding(label, `the receipt at ${file}:${receipt.line} ${fault}`);
  const other = otherStage(stage);
  if (/^(?:READY-FOR-REVIEW|NEEDS-EVIDENCE|NEEDS-REPLAN)/i.test(verdict ?? '')) {
    return about('author-readiness', "has the author's readiness result where a verdict should be");
  }
  if (verdict === passVerdict(other) || firstWord(receipt.declaredStage)?.toLowerCase() === other) {
    return about('wrong-stage', `is headed ${stage} but records a ${other} review`);
  }
  if (!verdict) return about('missing', 'has no verdict, and may be half-written');
  if (!verdictsOf(stage).includes(verdict)) {
    return about('missing', `has a verdict that is not exactly one of ${verdictsOf(stage).join(', ')}`);
  }
  const isPass = verdict === passVerdict(stage);
  if (boundDigest(receipt) === null) {
    return about(isPass ? 'substitute' : 'missing', 'binds no snapshot digest of 64 lower-case hex digits');
  }
  const selfApproval = isPass ? findSelfApproval(receipt) : null;
  return selfApproval === null ? null : about('self-approved', selfApproval);
}
