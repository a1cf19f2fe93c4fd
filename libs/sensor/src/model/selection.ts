// Choosing units by name, or by what the plan says about them.
import { present, unique } from '../util/collections.js';
import type { UnitFacts } from './unit-facts.js';
import { unitsNamed } from './unit-names.js';
import type { Unit } from './unit.js';

export interface Selection {
  only: readonly string[];
  skip: readonly string[];
}

const FIELDS = new Map<string, (unit: Unit) => readonly (string | undefined)[]>([
  ['label', ({ labels = [] }) => labels],
  ['milestone', ({ milestone, milestoneId }) => [milestone, milestoneId]],
  ['assignee', ({ assignees = [] }) => assignees],
  ['priority', ({ priority }) => [priority?.name]],
  ['project', ({ projects = [] }) => projects],
]);

const comparable = (value: string) => value.trim().replace(/^@/, '').toLowerCase();

function parse(term: string) {
  const [, field = '', value = ''] = /^(\w+):(.*)$/s.exec(term) ?? [];
  const valuesOf = FIELDS.get(field.toLowerCase());
  return valuesOf && { field: field.toLowerCase(), value: comparable(value), valuesOf };
}

/** Whether a term is a selector such as `label:api`, and not a unit's name. */
export const isSelector = (term: string): boolean => parse(term) !== undefined;

/** The units that one term of a list means. */
export function unitsMatching<U extends UnitFacts>(units: readonly U[], term: string): U[] {
  const selector = parse(term);
  if (!selector) return unitsNamed(units, term);
  return units.filter(({ unit }) =>
    selector.valuesOf(unit).some((value) => value !== undefined && comparable(value) === selector.value),
  );
}

/** The selectors of the same kind as a term that do match some unit. */
export function knownSelectors(units: readonly UnitFacts[], term: string): string[] {
  const selector = parse(term);
  const values = selector ? units.flatMap(({ unit }) => selector.valuesOf(unit)).filter(present) : [];
  return unique(values).map((value) => `${selector?.field}:${value}`);
}
