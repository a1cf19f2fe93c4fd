import { classify, type Heading, type Item, type Line } from './line.js';
import { withoutComments } from './hidden.js';
import type { ScannedDocument } from './scan.js';

export interface Section {
  heading: Heading;
  /** Up to the next heading of the same or a higher level. */
  lines: Line[];
}

/** The sections whose heading is wanted. One that lies inside another is part of it, not a second section. */
export function sections(document: ScannedDocument, wanted: (heading: Heading) => boolean): Section[] {
  const found: Section[] = [];
  if (!document.headings.some(wanted)) return found;
  let open: Section | null = null;
  for (const line of document.lines) {
    if (line.kind !== 'heading' || (open && line.level > open.heading.level)) open?.lines.push(line);
    else if (wanted(line)) found.push((open = { heading: line, lines: [] }));
    else open = null;
  }
  return found;
}

/** The lines of all the wanted sections. */
export function linesUnder(document: ScannedDocument, wanted: (heading: Heading) => boolean): Line[] {
  return sections(document, wanted).flatMap(({ lines }) => lines);
}

/** A test for `## Name`, given in lower case. */
export function levelTwo(name: string): (heading: Heading) => boolean {
  return (heading) => heading.level === 2 && heading.name === name;
}

/** Whether a reader sees words on the line, outside code. */
export function isContent({ kind }: Line): boolean {
  return kind === 'text' || kind === 'item' || kind === 'row';
}

/** A fenced line, read as if there were no fence. */
export function unfence(line: Line): Line {
  return line.kind === 'fenced' ? classify(line.text, line.line) : line;
}

/**
 * The view in which to look for open work. Once a fence or comment lacks its end, nobody can tell which hidden lines
 * are samples, so all are shown, with their boxes open. Level 1 headings go, since they may be shell comments.
 */
export function revealed(document: ScannedDocument): ScannedDocument {
  if (!document.unclosed) return document;
  const lines = document.lines.map((line): Line => {
    const hidden = line.kind === 'fenced' || line.kind === 'comment';
    const shown = hidden ? classify(withoutComments(line.text).replace('<!-- ', ''), line.line) : line;
    if (shown.kind === 'heading' && shown.level === 1) return classify('', line.line);
    return hidden && shown.kind === 'item' && shown.box !== null ? { ...shown, box: ' ' } : shown;
  });
  return { ...document, lines, headings: lines.filter((line) => line.kind === 'heading') };
}

export interface ListEntry {
  item: Item;
  /** The item's text and that of the lines that continue it. */
  text: string;
}

/** List items with their wrapped lines. A nested item is part of its parent unless it `standsAlone`. */
export function listEntries(lines: readonly Line[], standsAlone: (item: Item) => boolean = () => false): ListEntry[] {
  const entries: ListEntry[] = [];
  let open: ListEntry | null = null;
  let afterBlank = false;
  for (const line of lines) {
    if (line.kind === 'item' && (!open || line.indent < open.item.indent + 2 || standsAlone(line))) {
      open = { item: line, text: line.text };
      entries.push(open);
    } else if (
      open &&
      (line.kind === 'item' || line.kind === 'text') &&
      (!afterBlank || line.indent > open.item.indent)
    ) {
      open.text += ` ${line.text}`;
    } else if (line.kind === 'heading' || isContent(line)) {
      open = null;
    }
    afterBlank = line.kind !== 'item' && line.kind !== 'text';
  }
  return entries;
}
