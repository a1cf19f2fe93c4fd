import type { Blocker } from '@workflow-status/envelope-schema';
import { position } from '../diagnostics.js';
import type { Sighting } from '../facts.js';

export const unitBlocker = (kind: Blocker['kind'], id: string, detail: string): Blocker => ({
  kind,
  id,
  scope: 'unit',
  detail,
});

export const runBlocker = (id: string, detail: string): Blocker => ({ kind: 'substrate', id, scope: 'run', detail });

/** `docs/features/ROADMAP.md:7`, with the branch when that copy is not the checkout's. */
export const cite = ({ row, branch }: Sighting): string => `${position(row)}${branch === null ? '' : ` on ${branch}`}`;
