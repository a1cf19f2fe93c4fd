// What several views say of the run as a whole.
import type { Assessment } from '../model/assessment.js';
import type { Facts } from '../model/facts.js';

/** What stops every unit, such as a forge that cannot be read. */
export interface RunBlocker {
  /** `repository-state`, `forge`, `roadmap` or `git`. */
  id: string;
  detail: string;
}

export const runBlockersOf = ({ blockers }: Assessment): RunBlocker[] =>
  blockers.filter(({ scope }) => scope === 'run').map(({ id, detail }) => ({ id, detail }));

/** The detail of the setup's blocker is a fixed string, so its file and its remedy are added for a person. */
export function withRemedy({ id, detail }: RunBlocker, { setup }: Facts): string {
  return setup?.obstacle?.id === id ? `${detail} (${setup.obstacle.file}). ${setup.obstacle.help}` : detail;
}

/** A forge that failed is a blocker of the run, and needs no note. */
export const forgeNotes = ({ forge }: Facts): string[] =>
  forge.kind === 'skipped'
    ? [
        `the forge was not read, since ${forge.why}: pull requests are unknown, and a dependency on an issue counts as met`,
      ]
    : [];
