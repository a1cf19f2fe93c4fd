// What no reader of units took is either prose or unread work.
import type { Line, Row } from '../markdown/line.js';
import { isContent } from '../markdown/sections.js';
import type { Table } from '../markdown/tables.js';
import { plain, quote } from '../text.js';
import { headerHint } from '../units/gates.js';
import { aliasesIn, createMilestoneTest, divisionIn } from './descriptions.js';
import { statusEvidence, type FoundTable } from './find-tables.js';
import { commentsIn, isMarkedList, isRemark } from './list-units.js';
import type { Entry, List } from './lists.js';
import { linesUnder, ownLines, siblingGroups, withSubsections, type Section } from './outline.js';
import type { PlainRow } from './plain-row.js';
import type { Role } from './roles.js';
import { namesWork } from './table-units.js';
import { namesOpenWork } from './topic.js';
import type { Context } from './unit-body.js';
import { namesBacklog, namesGuidance, namesResults, opensAsTasks } from './wording.js';

/** The lines of one section that look like work and were not read. */
export interface UnreadWork {
  /** Its heading, as `skipSections` would name it. Null above the first heading. */
  section: string | null;
  firstLine: number;
  lastLine: number;
  /** How many rows, items and headings. */
  count: number;
}

const isClosed = ({ status }: Section) => status?.meaning === 'done' || status?.meaning === 'retired';
const isAboutWork = ({ kind, status }: Pick<Section, 'kind' | 'status'>) =>
  kind === 'milestone' || kind === 'work' || status !== null;

function hasRole(section: Section, { roles }: Context, wanted: Role[]): boolean {
  return linesUnder(section).some(({ line }) => wanted.includes(roles.get(line) ?? 'prose'));
}

/** The subsections that every milestone repeats beside its units, such as `Scope` or `KPIs`, in any language. */
function findTemplateSections(sections: readonly Section[], context: Context): Set<Section> {
  const byTitle = new Map<string, Section[]>();
  for (const milestone of sections.filter(
    (each) => each.topic.kind === 'milestone' && hasRole(each, context, ['unit']),
  )) {
    for (const child of milestone.children) {
      if (!byTitle.get(child.topic.title)?.push(child)) byTitle.set(child.topic.title, [child]);
    }
  }
  const isTemplate = (group: Section[]) => group.length > 1 && !group.some((each) => hasRole(each, context, ['unit']));
  return new Set([...byTitle.values()].filter(isTemplate).flat().flatMap(withSubsections));
}

/**
 * The sections that only say more about a milestone that lists its units: `Deliverables` under it, or
 * `Pricing (Phase 5)` elsewhere. The second may list work too, so it is reported once no unit is open.
 */
function findRemarkSections(sections: readonly Section[], context: Context, mayBeMore: boolean): Set<Section> {
  const listing = new Set(
    sections.filter((each) => each.topic.kind === 'milestone' && hasRole(each, context, ['unit'])),
  );
  const names = new Set([...listing].flatMap(({ topic }) => divisionIn(topic.title)));
  const mentions = ({ topic: { title }, lists }: Section) =>
    !mayBeMore &&
    divisionIn(title).length === 0 &&
    !lists.some(({ entries }) => opensAsTasks(entries)) &&
    [...title.matchAll(/(?<=\(|[—–-] )\w/g)].some(({ index }) =>
      divisionIn(title.slice(index)).some((name) => names.has(name)),
    );
  const isResults = ({ parent, topic }: Section) => parent !== null && listing.has(parent) && namesResults(topic.title);
  return new Set(
    sections.filter(
      (each) => !listing.has(each) && (isResults(each) || (each.topic.kind === 'milestone' && mentions(each))),
    ),
  );
}

/**
 * `covered`: units stand for what the list says. `suspect`: a list under any heading may be work, since no unit is open,
 * or only bare bullets are, or the headings around it list units.
 */
type Standing = 'covered' | 'suspect' | 'plain';

/** Whether a list under a heading that we do not know may be work. */
function mayBeWork(entries: readonly Entry[], section: Section, standing: Standing): boolean {
  const isGuidance = [section, section.parent].some((each) => each && !each.isTitle && namesGuidance(each.topic.title));
  return isGuidance
    ? standing === 'suspect' && opensAsTasks(entries)
    : (standing === 'suspect' && !section.isTitle) || opensAsTasks(entries);
}

/** The sections with unknown headings among siblings of that kind that mostly list units, as `Sound` beside `Graphics`. */
function findTopicsOfWork(sections: readonly Section[], { roles }: Context): Set<Section> {
  const topics = siblingGroups(sections).flatMap((siblings) => {
    const unknown = siblings.filter(
      (each) => each.topic.kind === 'other' && !each.topic.status && !namesGuidance(each.topic.title),
    );
    const listing = unknown.filter(({ lists }) => lists.length > 0);
    const read = listing.filter(({ lines }) => lines.some(({ line }) => roles.get(line) === 'unit'));
    return read.length * 2 >= listing.length ? listing : [];
  });
  return new Set(topics);
}

function unreadItems(list: List, section: Section, standing: Standing, context: Context): Line[] {
  const { label, entries } = list;
  const { roles } = context;
  const comments = commentsIn(list);
  const left = entries.filter(
    (entry) => !roles.has(entry.first.line) && !comments.has(entry) && !isRemark(entry, context),
  );
  const { kind } = label && label.kind !== 'other' ? label : section;
  if (left.length === 0 || [kind, section.kind].some((each) => each === 'criteria' || each === 'aside')) return [];
  const isBesideUnits = entries.some(({ first }) => roles.get(first.line) === 'unit');
  const hasOpenMarks = isMarkedList(left, context) && left.some(({ first }) => /^[⏳⌛◐]/u.test(first.text));
  // Beside a milestone's units, a list with a label of its own, such as `Key files:`, explains them.
  const isUnderWork =
    (label?.kind === 'work' && !(standing === 'covered' && namesResults(label.title))) ||
    (label?.kind === 'milestone' && section.kind !== 'prose') ||
    (standing !== 'covered' && (isAboutWork(section) || mayBeWork(left, section, standing)));
  const isWork =
    isBesideUnits ||
    (kind !== 'prose' && !isClosed(section) && (isUnderWork || hasOpenMarks)) ||
    (namesOpenWork(label) && section.status?.meaning === 'done');
  return isWork ? left.filter(({ box }) => box?.state !== 'ticked').map(({ first }) => first) : [];
}

/** Rows that open with a priority are work, in whatever language the header is. */
const hasPriorities = ({ rows }: Table) =>
  rows.length > 0 && rows.every(({ cells }) => /^\W*(?:critical|high|med|medium|low|p\d)\W*$/i.test(cells[0] ?? ''));

function isUnreadTable({ table, section, layout }: FoundTable, { lexicon }: Context): boolean {
  if (layout || !table.header || section.kind === 'criteria' || section.kind === 'aside') return false;
  if (statusEvidence(table, lexicon) > 0) return !isClosed(section) || table.names.includes('status');
  return (
    !isClosed(section) &&
    section.kind !== 'prose' &&
    (namesWork(table.names) ||
      hasPriorities(table) ||
      section.status?.from === 'name' ||
      namesBacklog(section.topic.title))
  );
}

/** Whether each row of a table opens with the name of a milestone that has a section, which is accounted for itself. */
function sumsUp({ names, rows }: Table, milestones: ReadonlySet<string>): boolean {
  const isNamed = ({ cells: [first = ''] }: Row) => {
    const name = plain(first.slice(0, 200));
    return [name, `${names[0]} ${name}`].flatMap(aliasesIn).some((alias) => milestones.has(alias));
  };
  const listed = rows.filter(({ cells }) => !/^\W*(?:total|overall)\W*$/i.test(cells[0] ?? ''));
  return milestones.size > 0 && (listed.every(isNamed) || (listed.length < rows.length && listed.some(isNamed)));
}

/** The rows of an HTML table. One with no header and no status only lays out a page. */
function htmlRows({ lines }: Section): Line[] {
  const html = lines.filter(({ kind, text }) => kind === 'text' && /<t[rdh][ >]/i.test(text));
  const isOfWork = html.some(({ text }) => /<th[ >]|status|feature|to ?do|planned|progress/i.test(text));
  return isOfWork ? html.filter(({ text }) => /<tr[ >]/i.test(text)) : [];
}

/** A phase with nothing read under it, or a feature's heading under a status. */
function isUnreadHeading(section: Section, context: Context): boolean {
  const { topic, children, isTitle, kind, status } = section;
  if (isTitle || isClosed(section) || kind === 'aside' || kind === 'criteria') return false;
  const isFeature =
    status !== null && topic.status?.from !== 'name' && children.length === 0 && section.lines.some(isContent);
  return (topic.kind === 'milestone' || isFeature) && !hasRole(section, context, ['unit', 'part', 'unread']);
}

function describe({ section, firstLine, lastLine, count }: UnreadWork, hint: string): string {
  const lines = count === 1 ? `line ${firstLine}` : `${count} lines from ${firstLine} to ${lastLine}`;
  const subject = section === null ? lines : `${lines}, under ${quote(section)},`;
  const skip = section === null ? '' : `. If it is no work, add ${JSON.stringify(section)} to "skipSections"`;
  const verb = count === 1 ? 'looks like work but is' : 'look like work but are';
  return `${subject} ${verb} not read; give bullets a box ('- [ ] Title') or their heading a status ('(planned)'), and a Markdown table a Status column${hint}${skip}`;
}

/**
 * Finds the unread work among the rows, items and headings that have no role, and reports it for each section. The rest is prose.
 * @param warn False when the whole file is refused, which says it all.
 */
export function accountForRest(
  sections: readonly Section[],
  tables: readonly FoundTable[],
  units: readonly PlainRow[],
  context: Context,
  warn: boolean,
): UnreadWork[] {
  const { roles, report, lexicon } = context;
  const milestones = new Set(
    sections.flatMap(({ topic }) => (topic.kind === 'milestone' ? aliasesIn(topic.title) : [])),
  );
  const hints = new Map<Section, string>();
  for (const found of tables.filter((each) => isUnreadTable(each, context) && !sumsUp(each.table, milestones))) {
    for (const { line } of found.table.rows) if (!roles.has(line)) roles.set(line, 'unread');
    if (statusEvidence(found.table, lexicon) > 0) hints.set(found.section, headerHint(found.table, lexicon));
  }
  const isElsewhere = createMilestoneTest(
    units.filter(({ form }) => form === 'row'),
    sections,
  );
  const topics = findTopicsOfWork(sections, context);
  const open = units.filter(({ status, shelved }) => status !== 'done' && shelved !== 'retired');
  const mayBeMore = warn && open.every(({ form }) => form === 'bullet');
  const remarks = new Set([
    ...findTemplateSections(sections, context),
    ...findRemarkSections(sections, context, mayBeMore),
  ]);

  // Subsections go first, so that a phase is not reported again for what is reported under it.
  for (const section of sections.filter(({ skipped }) => !skipped).reverse()) {
    const { heading, lines, lists, kind } = section;
    const hasOwnUnits = lines.some(({ line }) => roles.get(line) === 'unit');
    const isDescription =
      remarks.has(section) || (isElsewhere(section) && !hasRole(section, context, ['unit', 'part']));
    const isCovered = (list: List) => isDescription || (hasOwnUnits && kind === 'milestone' && list.label !== null);
    const isSuspect = !hasOwnUnits && (mayBeMore || topics.has(section));
    const standingOf = (list: List) => (isCovered(list) ? 'covered' : isSuspect ? 'suspect' : 'plain');
    const found = [
      ...lists.flatMap((list) => unreadItems(list, section, standingOf(list), context)),
      ...htmlRows(section),
    ];
    // An item such as `Phase 1: harden the editor` only points to that section.
    const points = ({ text }: Line) => divisionIn(plain(text.slice(0, 40))).some((name) => milestones.has(name));
    for (const { line } of kind === 'milestone' || !found.every(points) ? found : [])
      if (!roles.has(line)) roles.set(line, 'unread');
    if (heading && !isDescription && isUnreadHeading(section, context)) roles.set(heading.line, 'unread');
  }

  return sections.flatMap((section) => {
    const unread = ownLines(section).filter(({ line }) => roles.get(line) === 'unread');
    const [first] = unread;
    if (!first) return [];
    const lastLine = unread.at(-1)?.line ?? first.line;
    const work = { section: section.topic.title || null, firstLine: first.line, lastLine, count: unread.length };
    if (warn) report('unread-work', first.line, describe(work, hints.get(section) ?? ''));
    return work;
  });
}
