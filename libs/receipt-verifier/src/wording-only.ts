import { normalise, splitLines, valueAt } from './receipts.js';
import type { Snapshot } from './snapshot.js';
import type { Subject } from './subject.js';
import type { Stage } from './vocabulary.js';

/** A record that an edit after the review changed only the wording. */
interface Determination {
  id: string | null;
  artifactRevision: string | null;
  acceptanceFingerprint: string | null;
  intentUnchanged: boolean;
}

function lastDetermination(progress: string, stage: Stage): Determination | null {
  const lines = splitLines(progress);
  const start = lines.findLastIndex((line) => line.startsWith(`## Wording-only determination v1 — ${stage}`));
  if (start < 0) return null;
  const end = lines.findIndex((line, index) => index > start && line.startsWith('## '));
  const text = lines.slice(start + 1, end < 0 ? undefined : end).join('\n');
  const field = (label: string): string | null => {
    const match = new RegExp(`(?:^|- |·)[ \\t]*${label}:`, 'm').exec(text);
    return match && normalise(valueAt(text, match.index + match[0].length));
  };
  return {
    id: field('Determination'),
    artifactRevision: field('Artifact revision'),
    acceptanceFingerprint: field('Acceptance fingerprint'),
    intentUnchanged: /^(?:yes|true)$/i.test(field('Intent and authority unchanged') ?? ''),
  };
}

/** Describes the determination that excuses the moved artifacts at `revision`, or gives null when none does. */
export async function findExemption(
  { git, place, target }: Subject,
  progress: string,
  { snapshot, moved, revision }: { snapshot: Snapshot; moved: readonly string[]; revision: string },
): Promise<string | null> {
  const movedRows = snapshot.artifacts.filter(({ path }) => moved.includes(path));
  if (movedRows.length === 0 || movedRows.some(({ kind }) => kind === 'acceptance')) return null;
  const determination = lastDetermination(progress, target.stage);
  if (!determination?.intentUnchanged || determination.artifactRevision !== revision) return null;
  const blob = await git.blobId(place, `${target.dir}/ACCEPTANCE.md`);
  if (blob === null || blob !== determination.acceptanceFingerprint) return null;
  return `wording-only determination ${determination.id ?? '(unnamed)'} recorded at ${revision}; the acceptance fingerprint and bound authorities are unmoved`;
}
