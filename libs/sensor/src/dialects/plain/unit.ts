// A row or a checkbox of the roadmap, as a unit.
import { normalName, readStatusNote, type PlainRow } from '@workflow-status/roadmap-parser';
import type { Sides } from '../../model/dialect.js';
import type { Defect, Unit, UnitKeys } from '../../model/unit.js';
import { once, unique } from '../../util/collections.js';
import { readOpenTasks } from '../open-tasks.js';
import { priorityOf } from '../priority.js';

export type PlainUnit = Unit<PlainRow>;

function defectOf({ statusDoubt, unknownStatus, statusCell }: PlainRow): Defect | null {
  if (statusDoubt) return { why: `has a status that is in doubt ('${statusCell}')`, remedy: 'write one status' };
  if (!unknownStatus) return null;
  return {
    why: statusCell === '' ? 'has no status' : `has a status that is not understood ('${statusCell}')`,
    remedy: 'write one such as planned or done, or give its meaning under "statuses" in .workflow-status.json',
  };
}

const AS_LISTED = { idea: 'an idea', defined: 'defined', planned: 'planned' };

function statusReason({ form, status, statusWord, shelved, tasks }: PlainRow): string {
  if (form === 'row') return `its row says ${statusWord || 'nothing'}`;
  if (shelved !== null) return 'it is set aside';
  if (status === 'done') return form === 'box' ? 'its box is ticked' : 'it is marked as done';
  if (status !== 'in-progress') return form === 'box' ? 'its box is open' : `it is listed as ${AS_LISTED[status]}`;
  return tasks.done > 0 ? 'some of its tasks are ticked' : 'it is marked as begun';
}

export const keysOf = ({ id, key }: PlainRow): UnitKeys => ({ id, identity: normalName(id), key });

/** @param folder Where its own documents are, when the team has said so. */
export function toUnit(row: PlainRow, folder: string | null): PlainUnit {
  const { id, key, slug, title, tasks } = row;
  const calledComplete = row.status === 'done' && tasks.done < tasks.total;
  const status = calledComplete ? 'in-progress' : row.status;
  const source = { file: row.file, line: row.line };
  return {
    id,
    identity: keysOf(row).identity,
    kind: 'feature',
    key,
    slug,
    title,
    source,
    paths: folder === null ? [] : [folder],
    status,
    statusReason: calledComplete ? `${statusReason(row)}, but a task of it is open` : statusReason(row),
    calledComplete,
    proves: status === 'done' && row.provesMerge ? 'merged' : null,
    shelved: row.shelved,
    defect: defectOf(row),
    dependsOn: row.deps,
    relations: row.relations,
    unreadDependencies: row.unreadableDeps,
    tasks: tasks.total === 0 ? [] : [{ id: null, ...tasks, closed: tasks.done === tasks.total, source }],
    ...readOpenTasks(row.openTasks, row.forPeople),
    note: (row.shelved && readStatusNote(row.statusCell).note) ?? undefined,
    parent: row.parent ?? undefined,
    assignees: row.assignees.map((name) => name.replace(/^@/, '')),
    labels: row.labels,
    milestone: row.milestone ?? undefined,
    priority: row.priority === null ? undefined : priorityOf(row.priority),
    projects: row.projects,
    branchName: `feat/${id}`,
    branches: row.branch === null ? [] : [row.branch],
    pr: row.pr,
    issues: row.issues,
    own: row,
  };
}

/** Lists a note such as `after Sign in` among a unit's dependencies where it names a unit, which `after lunch` does not. */
export function withNamedMentions(units: PlainUnit[], all: readonly PlainRow[]): PlainUnit[] {
  const names = once(() => new Set(all.flatMap(({ id, key, title }) => [id, key ?? id, title].map(normalName))));
  return units.map((unit) => {
    const named = unit.own.mentions.filter((text) => names().has(normalName(text)));
    return named.length === 0 ? unit : { ...unit, dependsOn: unique([...unit.dependsOn, ...named]) };
  });
}

/** Dependencies are resolved from rows, so a unit that was put together from several copies needs a row to match. */
export function recombine(unit: PlainUnit, sides: Sides<PlainUnit>): PlainUnit {
  const { id, key, keyInCell, slug, title, name, group, parent } = sides.name.own;
  const { deps, depsCell, unreadableDeps, relations } = sides.dependencies.own;
  const { shelved, foldedInto } = sides.shelving.own;
  const own = {
    ...sides.status.own,
    ...{ id, key, keyInCell, slug, title, name, group, parent },
    ...{ deps, depsCell, unreadableDeps, relations, shelved, foldedInto },
    ...{ file: unit.source.file, line: unit.source.line ?? sides.status.own.line },
  };
  return { ...unit, own };
}
