import { readTask, type Task } from '../cells/box.js';
import { splitAtBrackets } from '../cells/brackets.js';
import { cleanCell, SYMBOL } from '../cells/clean.js';
import { labelWithRepo } from '../cells/dependencies.js';
import { readKeyword } from '../cells/keyword.js';
import { readList } from '../cells/list.js';
import { readStatus, type StatusLexicon, type StatusReading } from '../cells/status.js';
import type { Report } from '../diagnostics.js';
import type { Line } from '../markdown/line.js';
import { readPullRequest } from '../units/pull-request.js';
import { isStruck, readNames } from './names.js';
import { setAsideIfStruck, type PlainRow } from './plain-row.js';
import { isLegendHeading } from './table-units.js';

/** A checkbox that is under no other, with all that is nested under it. */
interface Entry {
  box: Task;
  indent: number;
  line: number;
  heading: string;
  tasks: Task[];
  /** Its wrapped lines, and the bullets under it that have no box. */
  details: string[];
}

const DEPENDS = /^(?:(?:depends on|blocked by)\b:?|(?:depends|deps|dependencies|requires|needs|after):) ?/i;
const BEYOND_A_BOX = new Set(['in-progress', 'done', 'unmerged', 'parked', 'retired']);
const MENTIONS = /^(?:requires|needs|after) /i;
const CLAUSE_END = / [—–-] |[;\n]|\. |[,:] (?=depends on|blocked by)/i;

/** Drawn as a checkbox, and not as an emoji or a word in brackets, which prose has too. */
const isCheckbox = ({ mark }: Task) => /^[ -~☐☑]$/.test(mark);

function toEntries(lines: readonly Line[]): Entry[] {
  const entries: Entry[] = [];
  let heading = '';
  let open: Entry | null = null;
  let isWrapped = false;
  for (const line of lines) {
    if (line.kind === 'heading') [heading, open] = [line.name, null];
    if (line.kind === 'item' || line.kind === 'text') {
      const box = readTask(line);
      const quoted = /^(?:> ?)+( *)/.exec(line.text)?.[1];
      const indent = quoted?.length ?? line.indent;
      const isNested = open && (indent >= open.indent + 2 || (isWrapped && line.kind === 'text' && !box));
      if (open && isNested && box) open.tasks.push(box);
      else if (open && isNested) open.details.push(line.text);
      else if (box) entries.push((open = { box, indent, line: line.line, heading, tasks: [], details: [] }));
      else open = null;
    }
    isWrapped = line.kind === 'item' || line.kind === 'text';
  }
  return entries;
}

/** What brackets and punctuation set off. The first is the text before any of them. */
function clausesOf(text: string): string[] {
  return splitAtBrackets(cleanCell(text, labelWithRepo))
    .flatMap((stretch) => stretch.text.split(CLAUSE_END))
    .map((clause) => clause.trim())
    .filter(Boolean);
}

/** A dependency's own notes stay with it, as in `depends on 03 (soft), 04`. */
function dependsOnIn(texts: string[]): string {
  const outer = texts.flatMap((text) =>
    cleanCell(text, labelWithRepo).split(/ [—–-] |\n|\. |[,:;] (?=depends on|blocked by)/i),
  );
  const parts = outer.flatMap((part) =>
    DEPENDS.test(part) ? part : splitAtBrackets(part).map(({ text }) => text.trim()),
  );
  const found = parts.filter((part) => DEPENDS.test(part));
  // A label with nothing after it heads a list that is not read, which must not pass for no dependencies.
  return found.map((part) => part.replace(DEPENDS, '') || '?').join('; ');
}

/** Whether a note is nothing but a status that a box cannot show. `(future)` or `(review)` is as likely a description. */
function givesStatus(note: string, lexicon: StatusLexicon): boolean {
  const { meaning, doubt, word } = readKeyword(note, lexicon);
  const isMarkInProse = word.search(SYMBOL) === 0 && /[a-z]/i.test(note);
  const isDescription = /^(?:active|review|removed|deployed|delivered)$/.test(word);
  return doubt === null && !isMarkInProse && !isDescription && BEYOND_A_BOX.has(meaning ?? '');
}

function statusOf({ box, tasks }: Entry, notes: string[], lexicon: StatusLexicon): StatusReading {
  const drawn = box.mark.search(SYMBOL) === 0 ? box.mark : `[${box.mark}]`;
  const brief = notes.filter((note) => note.split(' ').length <= 3 && !DEPENDS.test(note));
  const said =
    brief.find((note) => givesStatus(note, lexicon)) ??
    box.text.match(SYMBOL)?.find((mark) => mark === '🚧' || mark === '⏸');
  const remarks = brief.map((note) => `(${note})`).join(' ');
  const cell =
    box.state === 'ticked' && remarks
      ? `${drawn} done ${remarks}`
      : `${drawn} ${box.state === 'ticked' ? '' : (said ?? '')}`;
  const status = readStatus(cell.trim(), 'feature', lexicon);
  const isBegun = status.status === 'planned' && tasks.some(({ state }) => state === 'ticked');
  return { ...status, status: isBegun ? 'in-progress' : status.status };
}

function toUnit(entry: Entry, file: string, lexicon: StatusLexicon, report: Report): PlainRow {
  const { box, tasks, details, heading, line } = entry;
  const notes = clausesOf(box.text).slice(1);
  const dependsOn = dependsOnIn([box.text, ...details]);
  const { entries, unreadable } = readList(dependsOn);
  const mentioned = [...notes, ...details.flatMap(clausesOf)].filter((clause) => MENTIONS.test(clause));
  const names = readNames(box.text.replace(/, (?=depends on|blocked by)/i, ' — '), '');
  const done = tasks.filter(({ state }) => state === 'ticked').length;
  if (box.state === 'ticked' && done < tasks.length) {
    report(
      'open-subtask',
      line,
      `${names.id} is ticked and counts as done, but has open tasks; tick them or untick it`,
    );
  }
  return {
    form: 'box',
    ...names,
    ...setAsideIfStruck(statusOf(entry, notes, lexicon), isStruck(box.text)),
    deps: entries,
    depsCell: dependsOn,
    unreadableDeps: unreadable,
    mentions: mentioned.flatMap((clause) => readList(clause.replace(MENTIONS, '')).entries),
    tasks: { done, total: tasks.length },
    pr: readPullRequest({ status: '', pr: '', issue: '', summary: box.text }),
    issues: [],
    issueRepo: null,
    branch: null,
    group: { heading, nouns: [] },
    file,
    line,
  };
}

/** The units of a roadmap that is a checklist. */
export function readChecklistUnits(lines: readonly Line[], file: string, lexicon: StatusLexicon, report: Report) {
  // `- [x] Done` and `- [ ] = not started` explain the boxes.
  const isLegend = ({ box, heading, tasks }: Entry) =>
    isLegendHeading(heading) ||
    (tasks.length === 0 &&
      /^[=:—–-]? ?(?:done|completed?|to ?do|planned|pending|not started|in progress|)$/i.test(box.text));
  const entries = toEntries(lines).filter((entry) => !isLegend(entry));
  const checklists = new Set(entries.filter(({ box }) => isCheckbox(box)).map(({ heading }) => heading));
  return entries
    .filter(({ box, heading }) => (checklists.size > 0 ? checklists.has(heading) : box.state !== 'unclear'))
    .map((entry) => toUnit(entry, file, lexicon, report));
}
