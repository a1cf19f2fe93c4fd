import type { Unit } from './assessment.js';

/** The units that a name can mean: an id, a number (a feature's before a fix's; `#n` is an issue), a slug or a branch. */
export function unitsNamed(units: readonly Unit[], name: string): Unit[] {
  const wanted = name.trim().toLowerCase();
  const [, issueMark, digits] = /^(#|fix-)?(\d+)$/.exec(wanted) ?? [];
  const numbered = (kind: string) => (unit: Unit) =>
    unit.facts.source.row.kind === kind && unit.facts.source.row.number === Number(digits);
  const tests: ((unit: Unit) => boolean)[] = [
    ({ id }) => id.toLowerCase() === wanted,
    ...(issueMark ? [] : [numbered('feature')]),
    numbered('fix'),
    ({
      facts: {
        source: { row },
      },
    }) => row.slug !== '' && [row.slug, `${row.number}-${row.slug}`].some((text) => text.toLowerCase() === wanted),
    ({ facts }) => facts.branch?.toLowerCase() === wanted,
  ];
  return tests.map((test) => units.filter(test)).find((found) => found.length > 0) ?? [];
}
