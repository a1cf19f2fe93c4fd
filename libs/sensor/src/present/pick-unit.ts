import { sanitize } from '@workflow-status/roadmap-parser';
import { closest } from 'fastest-levenshtein';
import { checkedOutUnit, unitAt, type AssessedUnit, type Assessment } from '../model/assessment.js';
import { brokenPlanFor, isSelector, knownSelectors, namesPlanOrProject, unitsMatching } from '../model/selection.js';
import type { UnitFacts } from '../model/unit-facts.js';
import { unitsNamed } from '../model/unit-names.js';
import { OptionError } from '../options/options.js';
import { namesIn } from '../options/settings.js';
import { unique } from '../util/collections.js';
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

/** For a name or a selector that means no unit, with the closest one that does. */
export function noMatchError({ units: all, facts }: Assessment, term: string): OptionError {
  const units = all.map((unit) => unit.facts);
  const quoted = sanitize(term);
  const broken = facts.plans.length > 1 ? brokenPlanFor(facts, term)?.problem : null;
  if (broken) return new OptionError(`no unit matches '${quoted}': ${broken.message}`);
  if (isSelector(term)) {
    const known = knownSelectors(units, term).map(sanitize);
    return new OptionError(
      `no unit matches '${quoted}'${known.length > 0 ? `. Did you mean ${closest(quoted, known)}?` : ': the plan gives no unit such a field'}`,
    );
  }
  const hint =
    units.length > 0
      ? `. Did you mean ${sanitize(nearest(units, quoted))}?`
      : `: ${facts.plans[0].problem?.message ?? 'the roadmap has no rows'}`;
  return new OptionError(`no unit is named '${quoted}'${hint}`);
}

/** The one unit that a user's word names. @throws OptionError */
export function pickUnit(assessment: Assessment, name: string): AssessedUnit {
  const [unit, ...others] = unitsNamed(
    assessment.units.map(({ facts }) => facts),
    name,
  );
  if (!unit) throw noMatchError(assessment, name);
  if (others.length === 0) return unitAt(assessment, unit.ref);
  throw new OptionError(
    `'${sanitize(name)}' names several units: ${formatList([unit, ...others].map(({ id }) => sanitize(id)))}`,
  );
}

/** The units of a list of names and selectors, with commas. A selector leaves out retired units, and may name a plan or project with none. @throws OptionError */
export function pickUnits(assessment: Assessment, list: string): AssessedUnit[] {
  const wanted = assessment.units.map(({ facts }) => facts).filter(({ unit }) => unit.shelved !== 'retired');
  const terms = namesIn(list);
  const units = (terms.length > 0 ? terms : [list]).flatMap((term) => {
    if (!isSelector(term)) return pickUnit(assessment, term);
    const matching = unitsMatching(wanted, term);
    if (matching.length === 0 && !namesPlanOrProject(assessment.facts, term)) throw noMatchError(assessment, term);
    return matching.map(({ ref }) => unitAt(assessment, ref));
  });
  return unique(units);
}

/** The unit of this checkout. @throws OptionError */
export function unitHere(assessment: Assessment): AssessedUnit {
  const unit = checkedOutUnit(assessment);
  if (unit) return unit;
  const branch = checkoutOf(assessment)?.name;
  throw new OptionError(`this checkout${branch ? `, on ${sanitize(branch)},` : ''} belongs to no unit: name one`);
}
