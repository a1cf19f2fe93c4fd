// Copies of a unit are merged part by part against the merge base: the side that changed a part gives it.
import type { Dialect, Sides } from '../../model/dialect.js';
import { differIn, statusRank, type Part, type Unit } from '../../model/unit.js';

type Side = 'near' | 'onDefault';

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

/** Where both changed a part, the near copy gives status and tasks, and the default branch the rest. */
export function chooseSides({ near, onDefault, base, files }: Versions): Sides<Side> {
  const doneOnDefault = onDefault.status === 'done';
  if (near === onDefault && !files.onDefault) return allFrom(doneOnDefault && !files.near ? 'onDefault' : 'near');
  const versions = { near, onDefault };
  const changed = (side: Side, part: Part) =>
    base === null || differIn(part, base, versions[side]) || (part === 'tasks' && files[side]);
  function giver(part: Part, whenBoth: Side): Side {
    if (!changed('onDefault', part)) return 'near';
    if (!changed('near', part)) return 'onDefault';
    return part === 'tasks' || differIn(part, near, onDefault) ? whenBoth : 'near';
  }

  // With no merge base, a copy that is behind has more likely missed progress than undone it.
  const behind = base === null && statusRank(near.status) < statusRank(onDefault.status);
  const progress: Side = doneOnDefault || behind ? 'onDefault' : 'near';
  const reopenedHere = changed('near', 'status') && !changed('onDefault', 'status');
  const finished = doneOnDefault && !reopenedHere;
  const shelving = giver('shelving', 'onDefault');
  return {
    name: giver('name', 'onDefault'),
    // Shelving is written in the place of a status.
    status: versions[shelving].shelved ? shelving : finished ? 'onDefault' : giver('status', progress),
    shelving,
    dependencies: giver('dependencies', 'onDefault'),
    tasks: giver('tasks', finished ? 'onDefault' : reopenedHere ? 'near' : progress),
  };
}

/** @param link The pull request that either copy links. */
export function combineUnit(dialect: Dialect, sides: Sides<Unit>, link: Unit['pr']): Unit {
  const { name, status, shelving, dependencies, tasks } = sides;
  if ([name, status, shelving, dependencies].every((side) => side === tasks) && (tasks.pr ?? null) === link)
    return tasks;
  const unit: Unit = {
    ...tasks,
    id: name.id,
    identity: name.identity,
    key: name.key,
    slug: name.slug,
    title: name.title,
    branchName: name.branchName,
    status: status.status,
    statusReason: status.statusReason,
    proves: status.proves,
    carriedBy: status.carriedBy,
    pr: status.pr ?? link,
    defect: status.defect ?? name.defect ?? tasks.defect,
    shelved: shelving.shelved,
    dependsOn: dependencies.dependsOn,
    unreadDependencies: dependencies.unreadDependencies,
  };
  return dialect.recombine?.(unit, sides) ?? unit;
}
