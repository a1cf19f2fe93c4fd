import type { UnitState } from '../../model/assessment.js';

/** Capitals and leading zeros make no difference. */
export const normal = (name: string) => name.toLowerCase().replace(/(?<!\d)0+(?=\d)/g, '');

/** The units that a name can mean: an id, a key (a feature's before a fix's; `#n` is an issue), a slug or a branch. */
export function unitsNamed<U extends UnitState>(units: readonly U[], name: string): U[] {
  const wanted = name.trim().toLowerCase();
  const loose = normal(wanted);
  const issue = /^(?:#|fix-)(\d+)$/.exec(loose)?.[1];
  const hasKey = (kind: string, key: string) => (state: U) =>
    state.unit.kind === kind && normal(state.unit.key ?? '') === key;
  const tests: ((state: U) => boolean)[] = [
    ({ id }) => id.toLowerCase() === wanted,
    hasKey('feature', loose),
    hasKey('fix', issue ?? loose),
    ({ id, unit: { key, slug } }) =>
      normal(id) === loose || (slug !== '' && (slug.toLowerCase() === wanted || normal(`${key}-${slug}`) === loose)),
    ({ facts }) => facts.branches.some((branch) => !branch.isDefault && branch.name?.toLowerCase() === wanted),
    // `2` for TASK-2.
    ({ unit }) => /^[a-z]+-(\d[\d.]*)$/.exec(normal(unit.key ?? ''))?.[1] === loose,
  ];
  return wanted === '' ? [] : (tests.map((test) => units.filter(test)).find((found) => found.length > 0) ?? []);
}
