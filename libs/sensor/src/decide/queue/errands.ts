// What needs a person.
import type { Need } from '../../model/action.js';
import type { PlanFacts } from '../../model/facts.js';
import { holdSentence } from '../../model/hold.js';
import type { Checking, Errand } from '../../model/queue.js';
import { CONFIG_FILE } from '../../options/config-file.js';
import { groupBy } from '../../util/collections.js';
import { count, formatList } from '../../util/words.js';
import { isSetAside, type DecidedUnit } from '../subject.js';
import type { Team } from './team.js';
import { urgentWithoutFix } from './work.js';

const dateOf = ({ crash, pulls, branch }: DecidedUnit) => (crash?.on ?? pulls.stranded ?? branch)?.date ?? null;

/** What a unit's first hold needs. @param fallback What is needed if that hold needs nobody. */
export function errandFor(unit: DecidedUnit, fallback: Need | null = null): Errand[] {
  const [hold] = unit.verdict.holds;
  const need = hold?.need ?? fallback;
  return hold && need ? [{ unit: unit.id, ref: unit.ref, need, why: holdSentence(hold), since: dateOf(unit) }] : [];
}

export function checkingFor(unit: DecidedUnit): Checking[] {
  const [hold] = unit.verdict.holds;
  return hold?.checking ? [{ unit: unit.id, why: holdSentence(hold), since: dateOf(unit) }] : [];
}

const aboutNoUnit = (unit: string | null, need: Need, why: string, since: string | null = null): Errand => ({
  unit,
  ref: null,
  need,
  why,
  since,
});

export function awaitedIssues(units: readonly DecidedUnit[], { busy }: Team): Errand[] {
  const waits = units.flatMap(({ id, merged, dependencies }) =>
    merged ? [] : dependencies.openIssues.map((issue) => ({ issue, id })),
  );
  return [...groupBy(waits, ({ issue }) => issue)]
    .filter(([issue]) => !busy.some(({ unit }) => unit === issue))
    .map(([issue, own]) =>
      aboutNoUnit(issue, 'decide', `issue ${issue} is open, and holds back ${formatList(own.map(({ id }) => id))}`),
    );
}

const ambiguousBranchesOfNoUnit = ({ recovery }: Team) =>
  recovery.rows
    .filter(({ unit, verdict }) => unit === null && verdict === 'AMBIGUOUS')
    .map(({ branch, cause, on }) =>
      aboutNoUnit(null, 'recover', `a person must look at ${branch ?? 'the detached HEAD'}: ${cause}`, on.date),
    );

/** Work that the run has not read keeps the outlook from `done`, until a flag or the config chooses to leave it out. */
function unreadWork({ dialect: read, otherPlans }: PlanFacts): Errand[] {
  return otherPlans
    .filter(({ open }) => open !== 0)
    .map(({ dialect, open }) => {
      const what = open === null ? 'cannot be read' : `has ${count(open, 'open unit')}`;
      const remedy = `Read it with --dialect ${dialect}, or leave it out with "dialect": "${read}" in ${CONFIG_FILE}`;
      return aboutNoUnit(null, 'decide', `there is also a plan for ${dialect}, which ${what}. ${remedy}`);
    });
}

/** Work that may be lost comes first. */
export function errandsOf(team: Team): Errand[] {
  const { units, run } = team;
  const errands = [
    ...ambiguousBranchesOfNoUnit(team),
    ...units.flatMap((unit) => errandFor(unit)),
    ...awaitedIssues(
      units.filter((unit) => !isSetAside(unit)),
      team,
    ),
    ...urgentWithoutFix(team).flatMap(({ issue, verb, why, command }) =>
      command ? [] : aboutNoUnit(`#${issue}`, verb, why),
    ),
    ...run.facts.plans.flatMap(unreadWork),
  ];
  const isUrgent = ({ need }: Errand) => Number(need === 'recover');
  return errands.sort((a, b) => isUrgent(b) - isUrgent(a));
}
