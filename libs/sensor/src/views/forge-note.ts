import type { Facts } from '../facts.js';

/** A forge that failed is a blocker of the run, and needs no note. */
export const forgeNotes = ({ forge }: Facts): string[] =>
  forge.kind === 'skipped'
    ? [`the forge was not read (${forge.why}): pull requests are unknown, and a dependency on an issue counts as met`]
    : [];
