import type { UnitStatus } from '@workflow-status/envelope-schema';
import { comparableId } from '@workflow-status/roadmap-parser/backlog';
import type { Wording, Work } from '../../model/action.js';
import type { Dialect, Linked } from '../../model/dialect.js';
import type { Document, Documents } from '../../model/readers.js';
import { countTasks, type Unit } from '../../model/unit.js';
import { formatList } from '../../util/words.js';
import { linkByName } from '../link-by-name.js';
import { ignoreUnknownDepsOfMergedUnits } from '../own-files.js';
import { readBoard, type Board } from './board.js';
import { listChangedTasks, listTasks, type Task } from './tasks.js';

function work(unit: Unit<Task>, status: UnitStatus): Work | null {
  if (status === 'done') return null;
  const { done, total } = countTasks(unit);
  const clauses = [
    status === 'in-progress' ? 'is under way' : 'is ready to build',
    ...(done > 0 ? [`with ${done} of ${total} criteria met`] : []),
    ...(unit.own.assignees.length > 0 ? [`assigned to ${formatList(unit.own.assignees)}`] : []),
  ];
  return { verb: 'build', why: clauses.join(', ') };
}

function wording({ id, source }: Unit<Task>, { finished }: Board): Wording {
  // The rest of the file's name is the task's title, which is free text.
  const [, start] = /^([\w./-]+) - [^/]*$/.exec(source.file) ?? [];
  const status = /^[\p{L}\p{N} _-]+$/u.test(finished) ? `"${finished}"` : "the last one in the backlog's config";
  const subject = start === undefined ? id : `${id} (${start} - *.md)`;
  return {
    commands: {},
    sentence: { subject, record: { done: `tick its acceptance criteria, set its status to ${status}` } },
  };
}

/** A dependency on an archived task is missing, as Backlog.md has it, and not dropped. */
function link(units: readonly Unit<Task>[], { prefix }: Board): Linked {
  const named = units.map((unit) => (unit.shelved === 'retired' ? { ...unit, id: unit.source.file } : unit));
  return ignoreUnknownDepsOfMergedUnits(units, linkByName(named, { normalise: (id) => comparableId(id, prefix) }));
}

/** `tasks/task-007-export` is the branch of TASK-7, and `task-7.1-form` is not. */
function branchMatcher(units: readonly Unit<Task>[], { prefix }: Board): (branch: string) => number | null {
  const indexes = new Map(units.map(({ identity }, index) => [identity, index]));
  return (branch) => {
    const id = /(?:^|\/)([a-z]+-\d+(?:\.\d+)*)(?:[-_][^/]*)?$/i.exec(branch)?.[1];
    return id === undefined ? null : (indexes.get(comparableId(id, prefix)) ?? null);
  };
}

export async function openBacklog(checkout: Documents, config: Document | null): Promise<Dialect<Task>> {
  const board = await readBoard(checkout, config);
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
