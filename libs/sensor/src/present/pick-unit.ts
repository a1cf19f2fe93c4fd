import { sanitize } from '@workflow-status/roadmap-parser';
import { closest } from 'fastest-levenshtein';
import { unitsNamed } from '../decide/unit/unit-names.js';
import type { AssessedUnit, Assessment } from '../model/assessment.js';
import { OptionError } from '../options/options.js';
import { some } from '../util/words.js';

function nearest(units: readonly AssessedUnit[], name: string): string {
  const ids = new Map(
    units.flatMap(({ id, unit }) => [id, unit.slug].filter(Boolean).map((text) => [text.toLowerCase(), id] as const)),
  );
  const texts = [...ids.keys()];
  const wanted = name.toLowerCase();
  return ids.get(texts.find((text) => text.includes(wanted)) ?? closest(wanted, texts)) ?? '';
}

/** The one unit that a user's word names. @throws OptionError, with the closest id. */
export function pickUnit({ units, facts }: Assessment, name: string): AssessedUnit {
  const [unit, ...others] = unitsNamed(units, name);
  if (unit && others.length === 0) return unit;
  const quoted = sanitize(name);
  if (unit)
    throw new OptionError(`'${quoted}' names several units: ${some([unit, ...others].map(({ id }) => sanitize(id)))}`);
  const hint =
    units.length > 0
      ? `. Did you mean ${sanitize(nearest(units, quoted))}?`
      : `: ${facts.planProblem?.message ?? 'the roadmap has no rows'}`;
  throw new OptionError(`no unit is named '${quoted}'${hint}`);
}

/** The unit of this checkout. @throws OptionError */
export function unitHere({ checkedOut, facts }: Assessment): AssessedUnit {
  if (checkedOut) return checkedOut;
  const branch = facts.git.branches[0]?.name;
  throw new OptionError(`this checkout${branch ? `, on ${sanitize(branch)},` : ''} belongs to no unit: name one`);
}
