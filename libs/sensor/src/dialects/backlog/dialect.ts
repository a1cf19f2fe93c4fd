import type { UnitStatus } from '@workflow-status/envelope-schema';
import { comparableId } from '@workflow-status/roadmap-parser/backlog';
import type { Wording, Work } from '../../model/action.js';
import type { Conventions } from '../../model/conventions.js';
import type { Dialect, Linked } from '../../model/dialect.js';
import type { Document, Documents } from '../../model/readers.js';
import { countTasks, type Unit } from '../../model/unit.js';
import { linkByName } from '../link-by-name.js';
import { readBoard, type Board } from './board.js';
import { listChangedTasks, listTasks, type Task } from './tasks.js';

function work(unit: Unit<Task>, status: UnitStatus): Work | null {
  if (status === 'done') return null;
  if (status === 'idea') return { verb: 'design', why: 'needs a design' };
  if (status === 'defined') return { verb: 'plan', why: 'needs a plan' };
  const { done, total } = countTasks(unit);
  const why = status === 'in-progress' ? 'is under way' : 'is ready to build';
  return { verb: 'build', why: done > 0 ? `${why}, with ${done} of ${total} criteria met` : why };
}

/** Backlog.md tells agents never to edit a task's file, but to use its own command. */
function wording({ id, source, tasks, own }: Unit<Task>, { statuses, meaningOf }: Board): Wording {
  function edit(meaning: UnitStatus, flags = ''): string {
    const status = statuses.find((each) => meaningOf(each) === meaning) ?? '';
    return `backlog task edit ${id}${flags} -s ${/^[\p{L}\p{N} _-]+$/u.test(status) ? `"${status}"` : 'STATUS'}`;
  }
  const checks = `${tasks.length > 0 ? ' --check-ac N' : ''}${own.hasDefinitionOfDone ? ' --check-dod N' : ''}`;
  const planned = `set its status (${edit('planned')})`;
  const record = {
    defined: planned,
    planned,
    done: `${checks && 'tick each item that is met, '}set its status (${edit('done', checks)})`,
  };
  // The rest of the file's name is the task's title, which is free text.
  const [, start] = /^([\w./-]+) - [^/]*$/.exec(source.file) ?? [];
  return { commands: {}, sentence: { subject: start === undefined ? id : `${id} (${start} - *.md)`, record } };
}

/** A dependency on an archived task is missing, as Backlog.md has it, and not dropped. */
function link(units: readonly Unit<Task>[], { prefix }: Board): Linked {
  const normalise = (id: string) => comparableId(id, prefix);
  const byIdentity = new Map(units.map((unit) => [unit.identity, unit]));
  function whyMissing(name: string): string | null {
    const namesake = byIdentity.get(normalise(name));
    if (namesake) return namesake.own.archived ? 'archived' : null;
    const renamed = byIdentity.get(normalise(name.replace(/^[a-z]+-/i, '')));
    return renamed ? `perhaps ${renamed.id} under a former prefix` : null;
  }
  return linkByName(
    units.map((unit) => (unit.own.archived ? { ...unit, id: unit.source.file } : unit)),
    // In a task's text a bare number is seldom a task.
    { normalise, whyMissing, nameIn: (words) => (/^[a-z]+[- ]\d/i.test(words) ? words.replace(' ', '-') : null) },
  );
}

/** `tasks/task-007-export` is the branch of TASK-7, and `task-7.1-form` is not. */
function branchMatcher(units: readonly Unit<Task>[], { prefix }: Board): (branch: string) => number | null {
  const indexes = new Map(units.map(({ identity }, index) => [identity, index]));
  return (branch) => {
    const id = /(?:^|\/)([a-z]+-\d+(?:\.\d+)*)(?:[-_][^/]*)?$/i.exec(branch)?.[1];
    return id === undefined ? null : (indexes.get(comparableId(id, prefix)) ?? null);
  };
}

export async function openBacklog(
  checkout: Documents,
  config: Document | null,
  conventions: Conventions,
): Promise<Dialect<Task>> {
  const board = await readBoard(checkout, config, conventions);
  return {
    name: 'backlog',
    planPaths: [board.dir, 'backlog.config.yml'],
    policies: { directDependenciesOnly: true },
    list: async (documents) =>
      board.problem ? { units: [], diagnostics: [], problem: board.problem } : listTasks(documents, board),
    listChanged: (documents, paths) => listChangedTasks(documents, board, paths),
    link: (units) => link(units, board),
    branchMatcher: (units) => branchMatcher(units, board),
    work,
    wording: (unit) => wording(unit, board),
  };
}
