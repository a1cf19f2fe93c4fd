import type { Diagnostic } from '@workflow-status/envelope-schema';
import { countBoxes } from '@workflow-status/roadmap-parser';
import type { Documents } from '../../model/readers.js';
import { present } from '../../util/collections.js';
import { readOpenTasks } from '../open-tasks.js';
import type { PlainUnit } from './unit.js';

/** The first of these that has a box lists the unit's tasks. */
const TASK_FILES = ['TASKS.md', 'SPEC.md'];

/** A unit with the tasks in its folder, if it has one, after those that the roadmap nests under it. */
export async function withFolderTasks(
  unit: PlainUnit,
  documents: Documents,
): Promise<{ unit: PlainUnit; diagnostics: Diagnostic[] }> {
  const files = unit.paths.flatMap((folder) => TASK_FILES.map((name) => `${folder}/${name}`));
  if (files.length === 0) return { unit, diagnostics: [] };
  const lists = (await documents.readAll(files))
    .filter(present)
    .map(({ file, text }) => ({ file, ...countBoxes(text, file) }));
  const problems = files.map((file) => documents.problem(file)).filter(present);
  const used = lists.filter(({ total }) => total > 0).slice(0, 1);
  const openTasks = [...unit.own.openTasks, ...used.flatMap((list) => list.openTasks)];
  const tasks = used.map(({ file, done, total }) => ({
    id: null,
    done,
    total,
    closed: done === total,
    source: { file, line: null },
  }));
  const unread = [
    ...problems.filter(({ severity }) => severity === 'error'),
    ...lists.filter(({ unreadable }) => unreadable),
  ];
  return {
    unit: {
      ...unit,
      ...readOpenTasks(openTasks, unit.own.forPeople),
      tasks: [...unit.tasks, ...tasks],
      unreadable: unread.map(({ file }) => file),
    },
    diagnostics: [...problems, ...lists.flatMap(({ diagnostics }) => diagnostics)],
  };
}
