import type { Pull } from '@workflow-status/forge-client';
import type { BranchState } from '../../model/branch.js';
import { comparableName } from '../../model/unit-names.js';
import type { Unit } from '../../model/unit.js';
import { groupBy, once, present, unique } from '../../util/collections.js';
import { begins } from '../branches/branch-evidence.js';
import { branchNamer, excludedBranches, isAtLeast, letteredKeyOf } from '../branches/branch-names.js';
import type { Claim } from '../branches/claim-branches.js';
import type { Run } from '../run.js';
import type { FoundUnit } from '../units/find-units.js';

/** A pull request from a fork is ours only if `origin` names that fork. */
export const isOurs = ({ originRepo }: Run, { fromFork, headRepo }: Pull): boolean =>
  !fromFork || (present(headRepo) && headRepo === originRepo);

/** Finds the unit whose lettered key or id a title starts with. */
export function titleMatcher(units: readonly Unit[]): (title: string) => Unit | undefined {
  // One plain word, such as `search`, starts many titles that are not about that unit.
  const namesOf = (unit: Unit) =>
    unique([letteredKeyOf(unit), /^\w+-/.test(unit.id) ? unit.id : null].filter(present).map(comparableName));
  const byName = once(() =>
    groupBy(
      units.flatMap((unit) => namesOf(unit).map((name) => ({ name, unit }))),
      ({ name }) => name,
    ),
  );
  return (title) => {
    const word = /^(?:\[?(?:wip|draft)[\]:]\s*)?[[(]?([\w-]+(?:\.\w+)*)/i.exec(title.trim())?.[1] ?? '';
    const [match, twin] = byName().get(comparableName(word)) ?? [];
    return twin ? undefined : match?.unit;
  };
}

/**
 * The pull requests from each unit's branches. One whose branch is gone goes by its name alone. One from a fork can
 * have any branch name, so it is never matched by one.
 */
export function pullsByUnit(
  run: Run,
  units: readonly Pick<FoundUnit, 'unit' | 'claims'>[],
  branches: readonly BranchState[],
  pulls: readonly Pull[],
): Map<Unit, Pull[]> {
  const isExcluded = excludedBranches(units.map(({ unit }) => unit));
  const named = pulls.filter((pull) => pull.headRef !== null && isOurs(run, pull) && !isExcluded(pull.headRef));
  if (named.length === 0) return new Map();
  const building = new Set(
    units.flatMap(({ claims }) => claims.flatMap(({ branch, change }) => (change && begins(change) ? branch : []))),
  );
  // A pull request that builds one unit does no more than propose the others that it creates.
  const isBuilt = ({ branch, change }: Claim) => !building.has(branch) || change?.before !== null || begins(change);
  const claimed = units.flatMap(({ unit, claims }) => claims.filter(isBuilt).map(({ branch }) => ({ unit, branch })));
  const owners = groupBy(claimed, ({ branch }) => (branch.isDefault ? null : branch.name));
  const examined = new Set(branches.filter(({ commits }) => commits.length > 0).map(({ name }) => name));
  const namer = branchNamer(
    run,
    units.map(({ unit }) => unit),
  );
  const sharesRepository = run.prefix !== '';

  function unitsOf(head: string): Unit[] {
    const known = owners.get(head)?.map(({ unit }) => unit);
    if (known || examined.has(head)) return known ?? [];
    const match = namer(head);
    // The number may have been the other unit's then, and no merge base is left to tell.
    if (match?.namesake) return [];
    // Beside other projects, a number alone does not make a pull request ours.
    return match && isAtLeast(match, sharesRepository ? 'similar' : 'number') ? [match.unit] : [];
  }
  const pairs = named.flatMap((pull) => unitsOf(pull.headRef ?? '').map((unit) => ({ unit, pull })));
  return new Map([...groupBy(pairs, ({ unit }) => unit)].map(([unit, own]) => [unit, own.map(({ pull }) => pull)]));
}
