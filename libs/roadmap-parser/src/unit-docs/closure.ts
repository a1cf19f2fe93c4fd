import { isTicked, type Heading, type Line } from '../markdown/line.js';
import { scan } from '../markdown/scan.js';
import { isContent, linesUnder, listEntries, unfence } from '../markdown/sections.js';
import { readTables } from '../markdown/tables.js';
import { flatten, plain } from '../text.js';
import type { Spec } from './parse-spec.js';

/** Whether a feature's capability closure is filled in, missing altogether, or has a gap. */
export type ClosureState = 'present' | 'absent-legacy' | 'blocked';

interface ClosureRow {
  text: string;
  /** Its box is open, or one of its cells is empty. */
  unfilled: boolean;
}

const isClosure = ({ name }: Heading) => name.includes('capability closure');
const isCriteria = ({ name }: Heading) => name.includes('acceptance criteria') && !name.includes('capability closure');
const tablesIn = (lines: Line[]) => readTables(lines, () => false);

function closureRows(lines: Line[]): ClosureRow[] {
  const items = listEntries(lines, ({ box }) => box !== null)
    .filter(({ item }) => item.box !== null)
    .map(({ item, text }) => ({ text, unfilled: !isTicked(item) }));
  const rows = tablesIn(lines).flatMap(({ names, rows }) =>
    rows.map(({ text, cells }) => ({ text, unfilled: cells.includes('') || cells.length < names.length })),
  );
  // Filled rows often keep the template's alternative.
  return [...items, ...rows].map(({ text, unfilled }) => ({
    text: flatten(text).replace(/\| ?`?n\/a: <reason>`?/gi, ''),
    unfilled,
  }));
}

function isNotApplicable({ text }: ClosureRow): boolean {
  return /\bn\/a ?[:—–-] ?["'“(_]?[\p{L}\d#]/iu.test(plain(text));
}

function isBlank({ text, unfilled }: ClosureRow): boolean {
  const outsideCode = text.replace(/`[^`]*`/g, 'code').replaceAll('*', '');
  const hasPlaceholder = /<(?!br ?\/?>|https?:)[^<>\s][^<>]*>/.test(outsideCode);
  const hasEmptyLabel = /\b(?:UI|API|test): ?(?:$|[·|;,]|(?:UI|API|test):)/i.test(outsideCode.trimEnd());
  return unfilled || hasPlaceholder || hasEmptyLabel;
}

function criterionIds(text: string): number[] {
  return Array.from(text.matchAll(/\b(?:AC-?|A:)(\d{1,9})(?!\d)/g), (match) => Number(match[1]));
}

/** The criteria that the lines define, by id or by their number in a list. Null when they list none at all. */
function listedCriteria(lines: Line[]): Set<number> | null {
  const ids = new Set<number>();
  for (const line of lines) {
    if (isContent(line) || line.kind === 'heading') for (const id of criterionIds(line.text)) ids.add(id);
    if (line.kind === 'item' && /^\d/.test(line.marker)) ids.add(parseInt(line.marker, 10));
  }
  const hasList = lines.some(({ kind }) => kind === 'item') || tablesIn(lines).some(({ rows }) => rows.length > 0);
  return hasList || ids.size > 0 ? ids : null;
}

/** Checks the `Capability closure` section of a feature against its criteria, there and in its `ACCEPTANCE.md`. */
export function closureState({ document }: Spec, acceptanceText: string | null): ClosureState {
  if (!document.headings.some(isClosure)) return 'absent-legacy';
  const ownCriteria = new Set(linesUnder(document, isCriteria));
  const closureLines = new Set(linesUnder(document, isClosure));
  // Either section may sit inside the other, and a line belongs to the inner one.
  const closureIsInner = document.headings.some((heading) => isClosure(heading) && ownCriteria.has(heading));
  for (const line of closureIsInner ? closureLines : ownCriteria)
    (closureIsInner ? ownCriteria : closureLines).delete(line);

  const rows = closureRows([...closureLines].map(unfence));
  const criteria = listedCriteria([...ownCriteria, ...scan(acceptanceText ?? '', '').lines].map(unfence));
  if (rows.length === 0 || !criteria) return 'blocked';
  const hasGap = (row: ClosureRow) => isBlank(row) || criterionIds(row.text).some((id) => !criteria.has(id));
  return rows.some((row) => !isNotApplicable(row) && hasGap(row)) ? 'blocked' : 'present';
}
