// Copies of a unit are merged part by part against the merge base: the side that changed a part gives it.
import type { Dialect, Sides } from '../../model/dialect.js';
import { differIn, statusRank, type Part, type Unit } from '../../model/unit.js';

type Side = 'ours' | 'onDefault';

export interface Versions extends Record<Side, Unit> {
  /** Null when each side added the unit, or no merge base is known. */
  base: Unit | null;
  /** Whether each side has changed the unit's own files. */
  files: Record<Side, boolean>;
}

export const allFrom = <T>(side: T): Sides<T> => ({
  name: side,
  status: side,
  shelving: side,
  dependencies: side,
  tasks: side,
});

/** Where both changed a part, our copy gives status and tasks, and the default branch the rest. */
export function chooseSides({ ours, onDefault, base, files }: Versions): Sides<Side> {
  const doneOnDefault = onDefault.status === 'done';

  const versions = { ours, onDefault };
  const changed = (side: Side, part: Part) =>
    base === null || differIn(part, base, versions[side]) || (part === 'tasks' && files[side]);
  function giver(part: Part, whenBoth: Side): Side {
    if (!changed('onDefault', part)) return 'ours';
    if (!changed('ours', part)) return 'onDefault';
    return part === 'tasks' || differIn(part, ours, onDefault) ? whenBoth : 'ours';
  }

  // With no merge base, a copy that is behind has more likely missed progress than undone it.
  const behind = base === null && statusRank(ours.status) < statusRank(onDefault.status);
  const progress: Side = doneOnDefault || behind ? 'onDefault' : 'ours';
  const reopenedHere = changed('ours', 'status') && !changed('onDefault', 'status');
  const finished = doneOnDefault && !reopenedHere;
  const shelving = giver('shelving', 'onDefault');
  return {
    name: giver('name', 'onDefault'),
    // Shelving is written in the place of a status.
    status: versions[shelving].shelved ? shelving : finished ? 'onDefault' : giver('status', progress),
    shelving,
    dependencies: giver('dependencies', 'onDefault'),
    tasks: giver('tasks', finished ? 'onDefault' : reopenedHere ? 'ours' : progress),
  };
}

/** @param link The pull request that either copy links. */
export function combineUnit(dialect: Dialect, sides: Sides<Unit>, link: Unit['pr']): Unit {
  const { name, status, shelving, dependencies, tasks } = sides;

  const unit: Unit = {
    ...tasks,
    id: name.id,
    identity: name.identity,
    key: name.key,
    slug: name.slug,
    title: name.title,
    branchName: name.branchName,
    parent: name.parent,
    assignees: name.assignees,
    labels: name.labels,
    milestone: name.milestone,
    milestoneId: name.milestoneId,
    priority: name.priority,
    projects: name.projects,
    statusFile: status.statusFile,
    note: status.note,
    calledComplete: status.calledComplete,
    status: status.status,
    statusReason: status.statusReason,
    statusFromTasks: status.statusFromTasks,
    stepsMade: status.stepsMade,
    proves: status.proves,
    carriedBy: status.carriedBy,
    pr: status.pr ?? link,
    defect: status.defect ?? name.defect ?? tasks.defect,
    shelved: shelving.shelved,
    dependsOn: dependencies.dependsOn,
    unreadDependencies: dependencies.unreadDependencies,
    relations: dependencies.relations,
  };
  return dialect.recombine?.(unit, sides) ?? unit;
}
