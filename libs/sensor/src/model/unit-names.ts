import type { BranchState } from './branch.js';
import { splitFullId } from './plan-names.js';
import type { Unit } from './unit.js';

/** The form in which names are compared: capitals and leading zeros make no difference. */
export const comparableName = (name: string) => name.toLowerCase().replace(/(?<!\d)0+(?=\d)/g, '');

interface Named {
  unit: Unit;
  planName?: string;
  branches?: readonly BranchState[];
}

/** The units that a name can mean: an id, a key (a feature's before a fix's; `#n` is an issue), a slug, a branch or a title. */
function unitsInOnePlan<U extends Named>(units: readonly U[], name: string): U[] {
  const wanted = name.trim().toLowerCase();
  const loose = comparableName(wanted);
  const issue = /^(?:#|fix-)(\d+)$/.exec(loose)?.[1];
  const hasKey =
    (kind: string, key: string) =>
    ({ unit }: U) =>
      unit.kind === kind && comparableName(unit.key ?? '') === key;
  const tests: ((candidate: U) => boolean)[] = [
    ({ unit }) => unit.id.toLowerCase() === wanted,
    hasKey('feature', loose),
    hasKey('fix', issue ?? loose),
    ({ unit: { id, key, slug } }) =>
      comparableName(id) === loose ||
      (slug !== '' && (slug.toLowerCase() === wanted || comparableName(`${key}-${slug}`) === loose)),
    ({ branches = [] }) => branches.some((branch) => !branch.isDefault && branch.name?.toLowerCase() === wanted),
    ({ unit }) => unit.title.toLowerCase() === wanted,
    // `2` for TASK-2.
    ({ unit }) => /^[a-z]+-(\d[\d.]*)$/.exec(comparableName(unit.key ?? ''))?.[1] === loose,
  ];
  return wanted === '' ? [] : (tests.map((test) => units.filter(test)).find((found) => found.length > 0) ?? []);
}

/** The same, where the name may start with that of a plan: `api:5`. */
export function unitsNamed<U extends Named>(units: readonly U[], name: string): U[] {
  const full = splitFullId(name);
  const inPlan = full ? units.filter(({ planName }) => planName?.toLowerCase() === full.plan) : [];
  return full && inPlan.length > 0 ? unitsInOnePlan(inPlan, full.unit) : unitsInOnePlan(units, name);
}
