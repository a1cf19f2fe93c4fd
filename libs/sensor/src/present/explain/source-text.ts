import { present } from '../../util/collections.js';
import { position } from '../../model/diagnostics.js';
import { shortSha } from '../../util/words.js';
import type { FactSource } from './explanation.js';

/** `docs/features/ROADMAP.md:7 on feat/07-csv`, `feat/07-csv at 1a2b3c4` or `PR #13 at 1a2b3c4`. */
export function sourceText({ file, line, branch, commit, pr }: FactSource): string {
  if (file !== null) return `${position({ file, line })}${branch === null ? '' : ` on ${branch}`}`;
  return [pr === null ? branch : `PR #${pr}`, commit && shortSha(commit)].filter(present).join(' at ');
}
