import type { Diagnostic } from '@workflow-status/envelope-schema';
import { markForPeople, sanitize } from '@workflow-status/roadmap-parser';
import { comparableId, printedId, type BacklogTask } from '@workflow-status/roadmap-parser/backlog';
import { diagnostic } from '../../model/diagnostics.js';
import type { Listing } from '../../model/dialect.js';
import type { Documents } from '../../model/readers.js';
import { USUAL_PRIORITY, type Unit } from '../../model/unit.js';
import { compareText, formatList } from '../../util/words.js';
import { openTexts, readOpenTasks } from '../open-tasks.js';
import {
  isError,
  listingOf,
  makeUnit,
  parseFiles,
  taskGroups,
  unlisted,
  unsafeName,
  type Described,
  type Parsed,
} from '../own-files.js';
import type { Board } from './board.js';
import type { Meaning } from './statuses.js';

export interface Task {
  archived: boolean;
  hasDefinitionOfDone: boolean;
  /** Backlog.md's order: by priority, then by hand, then by number. */
  rank: [urgency: number, ordinal: number, id: string];
}

const LIVE = 'tasks';
const COMPLETED = 'completed';
const ARCHIVE = 'archive/tasks';

/** A task's file, and what its name says. */
interface TaskFile {
  file: string;
  shelf: string;
  id: string;
  title: string;
}

function taskFile({ dir, prefix }: Board, shelf: string, name: string): TaskFile[] {
  if (!name.toLowerCase().startsWith(`${prefix.toLowerCase()}-`) || !/^[^/]*\.md$/i.test(name)) return [];
  const [id = '', ...title] = name.slice(0, -'.md'.length).split(' - ');
  return [{ file: `${dir}/${shelf}/${name}`, shelf, id: printedId(id.trim(), prefix), title: title.join(' - ') }];
}

async function filesOn(documents: Documents, board: Board, shelf: string): Promise<TaskFile[]> {
  const entries = await documents.list(`${board.dir}/${shelf}`);
  return entries.flatMap(({ name, type }) => (type === 'directory' ? [] : taskFile(board, shelf, name)));
}

function unknownStatus(file: string, { status, statusLine }: BacklogTask, { statuses }: Board): Diagnostic {
  const word = sanitize(status ?? '');
  const isListed = statuses.some((each) => each.toLowerCase() === status?.toLowerCase());
  const found = status === null ? 'there is no status' : `the status '${word}' is not in the config`;
  const message = isListed
    ? `the status '${word}' follows the finished one, and may mean "done", "parked" or "retired"; say which in ` +
      `.workflow-status.json: {"statuses": {${JSON.stringify(word)}: "done"}}`
    : `${found}; use one of: ${sanitize(statuses.join(', '))}`;
  return { code: 'unknown-status', severity: 'error', file, line: statusLine, message };
}

function standingOf(meaning: Meaning | null): Pick<Unit, 'status' | 'shelved'> {
  if (meaning === 'parked' || meaning === 'retired') return { status: 'planned', shelved: meaning };
  return { status: meaning === 'built' ? 'done' : (meaning ?? 'planned'), shelved: null };
}

/** What a task's file says about who may take it, and when. */
function detailsOf(id: string, task: BacklogTask, board: Board): Partial<Unit<Task>> {
  return {
    dependsOn: task.dependencies,
    // Backlog.md numbers a subtask after its parent: TASK-7.1.
    parent: task.parent ?? /^(.+)\.\d+$/.exec(id)?.[1],
    assignees: task.assignees.map((name) => sanitize(name).replace(/^@/, '')),
    labels: task.labels.map(sanitize),
    priority: task.priority === null ? undefined : board.priorityOf(task.priority),
    ...(task.milestone !== null && board.milestoneOf(task.milestone)),
    ...readOpenTasks(openTexts(task.criteria), markForPeople(task.title ?? '')),
  };
}

function describeTask(
  named: TaskFile,
  { content: task, diagnostics }: Parsed<BacklogTask>,
  board: Board,
): Described<Task> {
  const { file, shelf } = named;
  const id = task?.id ? printedId(task.id, board.prefix) : named.id;
  const identity = comparableId(id, board.prefix);
  const written = task?.status ?? '';
  const meaning = shelf === COMPLETED ? 'done' : shelf === ARCHIVE ? 'retired' : board.meaningOf(written);
  const damaged = diagnostics.some((found) => isError(found) && found.code !== 'unreadable-dependency');
  const isFinished = shelf === COMPLETED || (meaning === 'done' && !damaged);
  const problems = [...unsafeName(id, file), ...diagnostics];
  if (task && meaning === null && !damaged) problems.push(unknownStatus(file, task, board));

  const reason = shelf === LIVE ? `its status is '${sanitize(written)}'` : `its file is in ${shelf}/`;
  const details = task && detailsOf(id, task, board);
  // Backlog.md lists a task with no priority after one of medium priority.
  const urgency = details?.priority?.rank ?? USUAL_PRIORITY + 0.5;
  const sortableId = identity.replace(/\d+/g, (digits) => digits.padStart(9, '0'));
  return makeUnit(
    {
      id,
      identity,
      key: id,
      title: sanitize(task?.title ?? named.title) || id,
      source: { file, line: null },
      paths: [file],
      ...standingOf(meaning),
      ...details,
      note: (meaning === 'parked' && task?.reason) || undefined,
      statusReason: reason,
      proves: isFinished ? 'merged' : null,
      relations: isFinished ? undefined : task?.relations(),
      tasks: taskGroups(task?.criteria ?? [], { file, line: task?.criteria[0]?.line ?? null }),
      branchName: `tasks/${id.toLowerCase()}`,
      own: {
        archived: shelf === ARCHIVE,
        hasDefinitionOfDone: task?.hasDefinitionOfDone ?? false,
        rank: [urgency, task?.ordinal ?? Number.MAX_VALUE, sortableId],
      },
    },
    shelf === ARCHIVE ? [] : problems,
  );
}

function byRank({ unit: a }: Described<Task>, { unit: b }: Described<Task>): number {
  const [first, second] = [a.own.rank, b.own.rank];
  return first[0] - second[0] || first[1] - second[1] || compareText(first[2], second[2]);
}

/** An archived task is known by its name alone, and only until Backlog.md gives its number to another. */
async function readTasks(documents: Documents, board: Board, files: TaskFile[], archived: TaskFile[]) {
  const names = files.map(({ file }) => file);
  const parsed = await parseFiles(documents, names, board.parseTask);
  const tasks = files.flatMap((named) => {
    const found = parsed(named.file);
    return found.content || found.diagnostics.length > 0 ? describeTask(named, found, board) : [];
  });
  const taken = new Set(tasks.map(({ unit }) => unit.identity));
  const dropped = new Map(archived.map((named) => [comparableId(named.id, board.prefix), named]));
  return [
    ...tasks.sort(byRank),
    ...[...dropped].flatMap(([identity, named]) =>
      taken.has(identity) ? [] : describeTask(named, { content: null, diagnostics: [] }, board),
    ),
  ];
}

/** What looks like a task, and is not one to `backlog task list`. */
async function overlooked(documents: Documents, board: Board): Promise<Diagnostic[]> {
  const file = `${board.dir}/${LIVE}`;
  const names = (await documents.list(file)).flatMap(({ name, type }) => {
    if (type === 'directory') return name.startsWith('.') ? [] : `${name}/`;
    return /^[a-z]+-\d.*\.md$/i.test(name) && taskFile(board, LIVE, name).length === 0 ? name : [];
  });
  const expected = `a task is a file directly in this folder, named '${sanitize(board.prefix)}-7 - Title.md'`;
  const message = `not read: ${formatList(names.map(sanitize))}; ${expected}`;
  return names.length === 0 ? [] : [diagnostic('unread-task', file, null, message)];
}

export async function listTasks(documents: Documents, board: Board): Promise<Listing<Task>> {
  const on = (shelf: string) => filesOn(documents, board, shelf);
  const [live, completed, archived] = await Promise.all([on(LIVE), on(COMPLETED), on(ARCHIVE)]);
  const tasks = await readTasks(documents, board, [...live, ...completed], archived);
  const problem = unlisted(documents, [`${board.dir}/${LIVE}`, `${board.dir}/${COMPLETED}`]);
  return { ...listingOf(tasks, await overlooked(documents, board)), problem };
}

export async function listChangedTasks(
  documents: Documents,
  board: Board,
  paths: readonly string[],
): Promise<Listing<Task>> {
  const among = (shelf: string) => {
    const start = `${board.dir}/${shelf}/`;
    return paths.flatMap((path) => (path.startsWith(start) ? taskFile(board, shelf, path.slice(start.length)) : []));
  };
  const [live, moved] = [[LIVE, COMPLETED].flatMap(among), among(ARCHIVE)];
  const identityOf = ({ id }: TaskFile) => comparableId(id, board.prefix);
  const touched = new Set([...live, ...moved].map(identityOf));
  if (touched.size === 0) return listingOf([]);
  const twinsOn = async (shelf: string) =>
    (await filesOn(documents, board, shelf)).filter((named) => touched.has(identityOf(named)));
  // An archived task counts only while no other has its number.
  const files = moved.length === 0 ? live : (await Promise.all([LIVE, COMPLETED].map(twinsOn))).flat();
  return listingOf(await readTasks(documents, board, files, await twinsOn(ARCHIVE)));
}
