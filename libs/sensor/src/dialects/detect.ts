import type { Conventions } from '../model/conventions.js';
import type { DialectModule, Listing } from '../model/dialect.js';
import type { Documents } from '../model/readers.js';
import { DIALECTS } from './list.js';

export interface Detection {
  chosen: DialectModule;
  /** Where it was found, unless it was asked for. */
  foundIn?: Documents;
  /** No plan of any kind is there. */
  missing: boolean;
  /** Other plans that are there too. */
  others: DialectModule[];
}

/** Every path that shows some plan to be there. */
export const ALL_MARKERS: readonly string[] = [...new Set(DIALECTS.flatMap(({ markers }) => markers))];

export function noPlan({ roadmap }: Conventions): NonNullable<Listing['problem']> {
  const file = roadmap ?? 'ROADMAP.md';
  const remedy = `Write ${file}, with a checklist or a table such as | ID | Task | Status | Depends on |`;
  return { file, message: `no roadmap: looked for ${roadmap ?? ALL_MARKERS.join(', ')}. ${remedy}`, missing: true };
}

async function detectAt(documents: Documents, conventions: Conventions): Promise<DialectModule[]> {
  const candidates = DIALECTS.filter(({ hasRows }) => hasRows || conventions.roadmap === null);
  const found = await Promise.all(candidates.map((dialect) => dialect.detect(documents, conventions)));
  return candidates.filter((_, index) => found[index]);
}

/** The dialect that was asked for, else the first whose plan is at the first of the places that has any. */
export async function detectDialect(places: readonly Documents[], conventions: Conventions): Promise<Detection> {
  const asked = DIALECTS.find(({ name }) => name === conventions.dialect);
  if (asked) return { chosen: asked, missing: false, others: [] };
  for (const documents of places) {
    const [chosen, ...rest] = await detectAt(documents, conventions);
    // Dialects with the same markers are ways to read one plan.
    if (chosen)
      return {
        chosen,
        foundIn: documents,
        missing: false,
        others: rest.filter(({ markers }) => markers !== chosen.markers),
      };
  }
  const last = DIALECTS.at(-1);
  if (!last) throw new Error('the list of dialects is empty');
  return { chosen: last, missing: true, others: [] };
}
