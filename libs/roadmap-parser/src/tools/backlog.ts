import { reporter, type Diagnostic } from '../diagnostics.js';
import { scan } from '../markdown/scan.js';
import { createRelationReader, type Relation } from '../relations/read-relations.js';
import type { RelationOptions } from '../relations/words.js';
import { plain, sanitize, withoutLeadingZeros } from '../text.js';
import { readKeyRelations } from './key-relations.js';
import { damage, frontMatterOf, linesOf, unreadableFile, type Box } from './source.js';
import { lineOfKey, listOf, readDependencies, readFields, textOf } from './yaml.js';

export type { Box };

/** What Backlog.md's config says, with its defaults. */
export interface BacklogConfig {
  /** From not begun to finished. */
  statuses: string[];
  /** From the most urgent down. */
  priorities: string[];
  prefix: string;
  /** The backlog's folder, which only a config at the root names. */
  directory: string | null;
  diagnostics: Diagnostic[];
}

const CONFIG_KEYS = ['statuses', 'priorities', 'task_prefix', 'backlog_directory', 'backlogdirectory'];

export function parseBacklogConfig(text: string, file: string): BacklogConfig {
  const diagnostics: Diagnostic[] = [];
  const lines = linesOf(text);
  const fields = readFields(lines, CONFIG_KEYS, file, diagnostics) ?? {};
  const list = (key: string, otherwise: string[]) => {
    const names = listOf(fields[key]);
    if (!names) diagnostics.push(unreadableFile(file, lineOfKey(lines, key), `'${key}' is not a list of names`));
    return names?.length ? names : otherwise;
  };
  return {
    statuses: list('statuses', ['To Do', 'In Progress', 'Done']),
    priorities: list('priorities', ['high', 'medium', 'low']),
    prefix: textOf(fields['task_prefix']) ?? 'task',
    directory: textOf(fields['backlog_directory'] ?? fields['backlogdirectory']),
    diagnostics,
  };
}

/** An id as Backlog.md prints it: in capitals, and with a prefix. */
export function printedId(id: string, prefix: string): string {
  return (/^[A-Za-z]+-/.test(id) ? id : `${prefix}-${id}`).toUpperCase();
}

/** What all spellings of one id share: `task-003`, `TASK-3` and `3` give `TASK-3`. */
export function comparableId(id: string, prefix: string): string {
  return withoutLeadingZeros(printedId(id, prefix));
}

/** A task file. Fields that it lacks, or all of them when it cannot be read, are null or empty. */
export interface BacklogTask {
  id: string | null;
  title: string | null;
  status: string | null;
  statusLine: number | null;
  assignees: string[];
  labels: string[];
  milestone: string | null;
  /** The id of the task that it is a subtask of. */
  parent: string | null;
  /** From `dependencies`, and from keys like it, such as `blocked_by`. */
  dependencies: string[];
  /** Finds where its title, its other keys and its body may name other tasks. This is most of the work. */
  relations(): Relation[];
  priority: string | null;
  /** Its place in a manual order. */
  ordinal: number | null;
  criteria: Box[];
  /** It has a Definition of Done, which is a second list of boxes. */
  hasDefinitionOfDone: boolean;
  /** The last line of its body that gives a reason for a halt, such as `Blocked: need the API key`. */
  reason: string | null;
  diagnostics: Diagnostic[];
}

const TASK_KEYS = [
  'id',
  'title',
  'status',
  'assignee',
  'dependencies',
  'priority',
  'ordinal',
  'labels',
  'milestone',
  'parent_task_id',
];

/** The other keys that Backlog.md writes itself. None of them names a task. */
const OTHER_KEYS = ['created_date', 'updated_date', 'reporter', 'references', 'documentation'];

/** Backlog.md accepts `@ana` without quotes, with which no YAML value may start. */
function withQuotedNames(line: string): string {
  if (!line.includes('@')) return line;
  return /^(?:assignee|labels):\s*\[/i.test(line)
    ? line.replace(/(?<=[[,] {0,9})@[^,\]'"]*/g, "'$&'")
    : line.replace(/^(assignee:\s*|\s*- +)(@[^'"]*)$/i, "$1'$2'");
}

/** The numbers of the lines between the `AC` markers or, in older files, under the heading. */
function criteriaLines(lines: readonly string[]): number[] {
  const marked: number[] = [];
  const headed: number[] = [];
  let underHeading = false;
  let between: string | null = null;
  for (const [at, line] of lines.entries()) {
    const [, name, edge] = (line.startsWith('<!--') && /^<!-- ([A-Z_:]+):(BEGIN|END) -->/.exec(line)) || [];
    // Notes and descriptions have markers too, and may quote a whole task between them.
    if (edge === 'BEGIN') between ??= name ?? null;
    else if (edge === 'END' && name === between) between = null;
    else if (between === 'AC') marked.push(at + 1);
    else if (between !== null) continue;
    else if (line.startsWith('## ')) underHeading = /^## acceptance criteria\s*$/i.test(line);
    else if (underHeading) headed.push(at + 1);
  }
  return marked.length > 0 ? marked : headed;
}

function readCriteria(lines: readonly string[], file: string, diagnostics: Diagnostic[]): Box[] {
  return criteriaLines(lines).flatMap((line) => {
    const source = lines[line - 1] ?? '';
    const [, mark, text = ''] = /^- \[([ x])\] (?:#\d+ )?(.+)/.exec(source) ?? [];
    if (mark !== undefined) return { line, text: text.trim(), done: mark === 'x' };
    if (/^[-*+] ?\[.?\] +\S/.test(source)) {
      const message = "Backlog.md does not count this criterion; start it with '- [ ]' or '- [x]'";
      reporter(file, diagnostics)('stray-task', line, message);
    }
    return [];
  });
}

const REASON = /^(?:- )?[*_]{0,2}(?:blocked|blocker|on hold|paused|reason)\b[^:]{0,40}:[*_]{0,2} \S/i;

/** An id such as `TASK-7`, a unit of another plan such as `ui:5`, or a link. */
const MAY_NAME_TASK = /[a-z][^a-z\d]{1,4}\d|\w: ?[#\w]*[\d-]|\w:[#\w]|\]\(/i;

export function parseBacklogTask(text: string, file: string, options?: RelationOptions): BacklogTask {
  const diagnostics = damage(text, file);
  const lines = linesOf(text);
  const head = frontMatterOf(lines)?.map(withQuotedNames);
  if (!head && diagnostics.length === 0) {
    diagnostics.push(unreadableFile(file, 1, "a task starts with its 'id' and 'status' between two lines of ---"));
  }
  const fields = (head && readFields(head, TASK_KEYS, file, diagnostics)) ?? {};
  const ordinal = Number(textOf(fields['ordinal']) ?? NaN);
  const keys = readKeyRelations(head ?? [], [...TASK_KEYS, ...OTHER_KEYS], file, options);
  const bodyStart = head?.length ?? 0;
  const criteria = readCriteria(lines, file, diagnostics);
  const reason = lines.slice(bodyStart).findLast((line) => REASON.test(line));
  function readRelations(): Relation[] {
    const reader = createRelationReader(file, options);
    const body = scan(text, file).lines.filter(({ line }) => line > bodyStart);
    const title = reader.title(textOf(fields['title']) ?? '', lineOfKey(lines, 'title') ?? 1);
    return [...title, ...keys.relations, ...reader.lines(body, 'prose', MAY_NAME_TASK)];
  }
  let relations: Relation[] | undefined;
  return {
    id: textOf(fields['id']),
    title: textOf(fields['title']),
    status: textOf(fields['status']),
    statusLine: lineOfKey(head ?? [], 'status'),
    assignees: listOf(fields['assignee']) ?? [],
    labels: listOf(fields['labels']) ?? [],
    milestone: textOf(fields['milestone']),
    parent: textOf(fields['parent_task_id']),
    dependencies: [...readDependencies(fields, 'dependencies', { lines, file }, diagnostics), ...keys.dependsOn],
    relations: () => (relations ??= readRelations()),
    priority: textOf(fields['priority']),
    ordinal: Number.isFinite(ordinal) ? ordinal : null,
    criteria,
    hasDefinitionOfDone: lines.includes('<!-- DOD:BEGIN -->'),
    reason: reason ? sanitize(plain(reason.replace(/^- /, ''))) : null,
    diagnostics,
  };
}

/** The id and the title in the front matter of a file in `milestones/`. */
export function parseBacklogMilestone(text: string): { id: string | null; title: string | null } {
  const fields = readFields(frontMatterOf(linesOf(text)) ?? [], ['id', 'title'], '', []) ?? {};
  return { id: textOf(fields['id']), title: textOf(fields['title']) };
}
