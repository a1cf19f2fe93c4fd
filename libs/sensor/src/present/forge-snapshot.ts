import type { ForgeResult } from '@workflow-status/forge-client';
import { whySkipped } from '../model/facts.js';
import type { Reading } from '../model/reading.js';
import { OptionError } from '../options/options.js';

/** What the forge said in this reading. As JSON, the snapshot replays the run through `forgeFile`. @throws OptionError */
export function forgeSnapshot({
  assessment: {
    facts: { forge },
  },
}: Pick<Reading, 'assessment'>): ForgeResult {
  if (forge.kind === 'skipped') throw new OptionError(`there is no forge to print, since ${whySkipped(forge)}`);
  return forge.kind === 'read' ? { ok: true, snapshot: forge.snapshot } : forge.failure;
}
