import type { Conventions } from '../model/conventions.js';
import type { DialectModule, PlanProblem } from '../model/dialect.js';
import type { Documents } from '../model/readers.js';
import { DIALECTS } from './list.js';
import { plain } from './plain/index.js';

export interface Detection {
  /** The kinds of plan that are there, in the order of preference. With no plan file, the one that answers for a missing plan and then those that the forge may hold. */
  modules: [DialectModule, ...DialectModule[]];
  /** Where they were found, unless one was asked for. */
  foundIn?: Documents;
  /** No plan file of any kind is there. */
  missing: boolean;
}

/** Every path that shows some plan to be there. */
export const ALL_MARKERS: readonly string[] = [...new Set(DIALECTS.flatMap(({ markers }) => markers))];

export function noPlan({ roadmap, readyLabel }: Conventions): PlanProblem {
  const file = roadmap ?? 'ROADMAP.md';
  const issues =
    roadmap === null ? `, or give issues the label ${readyLabel} (if they have it, name the forge with --forge)` : '';
  const remedy = `Write ${file}, with a checklist or a table such as | ID | Task | Status | Depends on |${issues}`;
  return { file, message: `no roadmap. ${remedy}. Looked for ${roadmap ?? ALL_MARKERS.join(', ')}`, missing: true };
}

async function detectAt(documents: Documents, conventions: Conventions): Promise<DialectModule[]> {
  const candidates = DIALECTS.filter(({ hasRows }) => hasRows || conventions.roadmap === null);
  const found = await Promise.all(candidates.map((dialect) => dialect.detect(documents, conventions)));
  return candidates.filter((_, index) => found[index]);
}

/** The dialect that was asked for, else those whose plans are at the first of the places that has any. */
export async function detectDialects(places: readonly Documents[], conventions: Conventions): Promise<Detection> {
  const asked = DIALECTS.find(({ name }) => name === conventions.dialect);
  if (asked) return { modules: [asked], missing: false };
  for (const documents of places) {
    const [first, ...rest] = await detectAt(documents, conventions);
    // Dialects with the same markers are ways to read one plan.
    const others = rest.filter(({ markers }) => markers !== first?.markers);
    if (first) return { modules: [first, ...others], foundIn: documents, missing: false };
  }
  const onForge = conventions.roadmap === null ? DIALECTS.filter(({ forgeQuery }) => forgeQuery) : [];
  return { modules: [plain, ...onForge], missing: true };
}
