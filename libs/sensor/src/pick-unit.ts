import { sanitize } from '@workflow-status/roadmap-parser';
import { closest } from 'fastest-levenshtein';
import type { Assessment, Unit } from './assessment.js';
import { unitsNamed } from './find-unit.js';
import { OptionError } from './options.js';
import { some } from './words.js';

function nearest(units: readonly Unit[], name: string): string {
  const ids = new Map(
    units.flatMap(({ id, facts }) =>
      [id, facts.source.row.slug].filter(Boolean).map((text) => [text.toLowerCase(), id] as const),
    ),
  );
  const texts = [...ids.keys()];
  const wanted = name.toLowerCase();
  return ids.get(texts.find((text) => text.includes(wanted)) ?? closest(wanted, texts)) ?? '';
}

/** The one unit that a user's word names. @throws OptionError, with the closest id. */
export function pickUnit({ units, facts }: Assessment, name: string): Unit {
  const [unit, ...others] = unitsNamed(units, name);
  if (unit && others.length === 0) return unit;
  const quoted = sanitize(name);
  if (unit)
    throw new OptionError(`'${quoted}' names several units: ${some([unit, ...others].map(({ id }) => sanitize(id)))}`);
  const hint =
    units.length > 0
      ? `. Did you mean ${sanitize(nearest(units, quoted))}?`
      : `: ${facts.roadmapProblem ?? 'the roadmap has no rows'}`;
  throw new OptionError(`no unit is named '${quoted}'${hint}`);
}
