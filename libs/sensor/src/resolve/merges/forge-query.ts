// What the forge is asked about a plan.
import type { ForgeQuery } from '@workflow-status/forge-client';
import { holdsWork, isLeftover } from '../../model/branch.js';
import type { Linked } from '../../model/dialect.js';
import { withoutPlanWord, withPlanWord } from '../../model/plan-names.js';
import type { Setup } from '../../model/setup.js';
import { isBegun, type Unit } from '../../model/unit.js';
import { present, unique } from '../../util/collections.js';
import { firstDay } from '../../util/commits.js';
import type { Run } from '../run.js';
import type { FoundUnit } from '../units/find-units.js';

/** One page of merged pull requests is plenty to tell that many have merged. */
const MAX_MERGES_COUNTED = 100;

const usualNames = ({ branches = [], branchName, defect }: Unit) =>
  defect ? [] : [branches.find((name) => !name.includes('*')) ?? branchName];

/** The branches whose pull requests matter, even if the branch itself has since been deleted. */
function branchNames({ unit, seemsMerged, claims }: FoundUnit): string[] {
  const branches = claims.map(({ branch }) => branch).filter(({ isDefault }) => !isDefault);
  // Of a merged unit, only a branch that may hold stranded commits is of interest.
  const relevant = seemsMerged ? branches.filter((branch) => holdsWork(branch) && !isLeftover(branch)) : branches;
  return [
    ...relevant.map(({ name }) => name).filter(present),
    ...(!seemsMerged && isBegun(unit.status) ? usualNames(unit) : []),
  ];
}

export interface QuerySubjects {
  run: Run;
  units: readonly FoundUnit[];
  /** Removed rows that other units depend on. */
  former: readonly Unit[];
  linked: Linked;
  setup: Setup | null;
}

export function forgeQuery({ run, units, former, linked, setup }: QuerySubjects): ForgeQuery {
  const unproven = former.filter(({ proves }) => proves !== 'merged');
  const commits = units.flatMap(({ seemsMerged, chosen }) => (!seemsMerged && chosen ? chosen.branch.commits : []));
  const spellings = (name: string) =>
    withoutPlanWord(name, run.branchWord) === null ? [name, withPlanWord(name, run.branchWord)] : name;
  return {
    pulls: unique([...units.map(({ unit }) => unit), ...unproven].map(({ pr }) => pr?.number).filter(present)),
    branches: unique([...units.flatMap(branchNames), ...unproven.flatMap(usualNames)].flatMap(spellings)),
    // All open issues are read only where an agent can be told to do something about one.
    openIssues: run.dialect.issueCommands !== undefined || run.conventions.commands.triage !== undefined,
    issues: unique(linked.links.flatMap(({ issues }) => issues.map(({ number }) => number))),
    closedIssuesSince: setup?.countsIssuesRaised ? firstDay(commits) : null,
    mergedSince: setup?.mergesSince ?? null,
    mergedLimit: MAX_MERGES_COUNTED,
  };
}

/** One query that asks for all that each of these does. */
export function unionOf(queries: readonly ForgeQuery[]): ForgeQuery {
  const [first, second] = queries;
  if (first && !second) return first;
  const earliest = (days: readonly (string | null)[]) => days.filter(present).sort()[0] ?? null;
  return {
    pulls: unique(queries.flatMap(({ pulls }) => pulls)),
    branches: unique(queries.flatMap(({ branches }) => branches)),
    openIssues: queries.some(({ openIssues }) => openIssues),
    planLabel: queries.map(({ planLabel }) => planLabel).find(present),
    issues: unique(queries.flatMap(({ issues = [] }) => issues)),
    closedIssuesSince: earliest(queries.map(({ closedIssuesSince }) => closedIssuesSince)),
    // Here null means since the beginning.
    mergedSince: queries.some(({ mergedSince }) => mergedSince === null)
      ? null
      : earliest(queries.map(({ mergedSince }) => mergedSince)),
    mergedLimit: MAX_MERGES_COUNTED,
  };
}
