/** The ways in which dialects differ. Shared code asks for a policy by name, and never which dialect it serves. */
export interface Policies {
  /** Tasks are grouped in phases that are built in order. An interrupted turn is checked against them. */
  tasksInOrder: boolean;
  /** A begun unit that has long been untouched is set aside. */
  goesDormant: boolean;
  /** People also work on the default branch itself, so not every unit has a branch or a pull request. */
  workOnDefaultBranch: boolean;
  /** A merged pull request merges its unit only if the unit's status is `done`. */
  mergeNeedsDoneStatus: boolean;
  /** Each unit has its own branch, and merges after its dependencies. Otherwise one branch may build a whole chain. */
  dependenciesMergeFirst: boolean;
  /** A merged dependency is met, whatever it depends on itself. */
  directDependenciesOnly: boolean;
  /** An idea is not designed until its dependencies are met. */
  designWaits: boolean;
  /** Only committed files count as the default branch's plan. Otherwise a plan that git ignores counts as it is on disk. */
  onlyCommittedPlanCounts: boolean;
  /** Reviews read the local branch, so its commits need only be pushed before the audit of the pull request. */
  reviewsReadBranch: boolean;
  /** The plan can fall behind the code, so work that a commit seems to have done is confirmed before it is built. */
  confirmsShippedWork: boolean;
  /** Within a level, units rank by priority, by what waits for them, and by the files that they share. */
  ranksByImpact: boolean;
  /** A branch that starts with a unit's number is that unit's, unless it adds another unit. */
  numberNamesBranch: boolean;
  /** The plan has no word for begun or built. A unit is built while a pull request for it is open and no draft. */
  statusFromPulls: boolean;
  /** What messages call a unit's entry in the plan. */
  entryNoun: 'row' | 'unit';
  /** Commands are short enough for a cell of the report's table. */
  shortCommands: boolean;
  /** People call a unit by its number alone, so the envelope's summary does too. */
  namesByNumber: boolean;
}

/** For a plan that prescribes no way of working. */
export const DEFAULT_POLICIES: Policies = {
  tasksInOrder: false,
  goesDormant: true,
  workOnDefaultBranch: true,
  mergeNeedsDoneStatus: false,
  dependenciesMergeFirst: false,
  directDependenciesOnly: false,
  designWaits: false,
  onlyCommittedPlanCounts: false,
  reviewsReadBranch: false,
  confirmsShippedWork: true,
  ranksByImpact: true,
  numberNamesBranch: false,
  statusFromPulls: false,
  entryNoun: 'unit',
  shortCommands: false,
  namesByNumber: false,
};
