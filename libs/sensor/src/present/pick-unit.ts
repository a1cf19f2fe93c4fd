import { closest } from 'fastest-levenshtein';
import { sanitize } from '@workflow-status/roadmap-parser';
import { checkedOutUnit, unitAt, type AssessedUnit, type Assessment } from '../model/assessment.js';
import type { UnitFacts } from '../model/unit-facts.js';
import { unitsNamed } from '../model/unit-names.js';
import { OptionError } from '../options/options.js';
import { formatList } from '../util/words.js';
import { checkoutOf } from './run.js';

function nearest(units: readonly UnitFacts[], name: string): string {
  const ids = new Map(
    units.flatMap(({ id, unit }) => [id, unit.slug].filter(Boolean).map((text) => [text.toLowerCase(), id] as const)),
  );
  const texts = [...ids.keys()];
  const wanted = name.toLowerCase();
  return ids.get(texts.find((text) => text.includes(wanted)) ?? closest(wanted, texts)) ?? '';
}

/** The one unit that a user's word names. @throws OptionError, with the closest id. */
export function pickUnit(assessment: Assessment, name: string): AssessedUnit {
  const units = assessment.units.map(({ facts }) => facts);
  const [unit, ...others] = unitsNamed(units, name);
  if (unit && others.length === 0) return unitAt(assessment, unit.ref);
  const quoted = sanitize(name);
  if (unit)
    throw new OptionError(
      `'${quoted}' names several units: ${formatList([unit, ...others].map(({ id }) => sanitize(id)))}`,
    );
  const hint =
    units.length > 0
      ? `. Did you mean ${sanitize(nearest(units, quoted))}?`
      : `: ${assessment.facts.plans[0].problem?.message ?? 'the roadmap has no rows'}`;
  throw new OptionError(`no unit is named '${quoted}'${hint}`);
}

/** The unit of this checkout. @throws OptionError */
export function unitHere(assessment: Assessment): AssessedUnit {
  const unit = checkedOutUnit(assessment);
  if (unit) return unit;
  const branch = checkoutOf(assessment)?.name;
  throw new OptionError(`this checkout${branch ? `, on ${sanitize(branch)},` : ''} belongs to no unit: name one`);
}
