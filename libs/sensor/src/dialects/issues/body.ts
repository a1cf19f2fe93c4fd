// What the body of an issue says about other issues, in a sentence or in a section.
import {
  createRelationReader,
  scan,
  type Line,
  type RelationReader,
  type RelationWords,
} from '@workflow-status/roadmap-parser';
import { listedIn, plainText, referencesIn, startsWithReference, type Reference } from './references.js';

type Meaning = 'dependsOn' | 'blocks' | 'parent';

export interface Body extends Record<Meaning, Reference[]> {
  /** What it says it is blocked by, where that names no issue. */
  unread: string[];
}

/** Some words that relate the issue to others, and the text that they introduce. */
interface Statement {
  meaning: Meaning;
  words: string;
  text: string;
}

/** The lines under a heading, or under a label such as `Blocked by:`. */
interface Section extends Omit<Statement, 'text'> {
  isHeading: boolean;
  isEmpty: boolean;
}

const PARENT = /^(?:parent(?: issue| prd| epic)?|epic|part of|sub-?issue of)\b:? ?/i;
const BLOCKED = /^blocked (?:by|on)\b/i;
const NOTHING = /^[^\p{L}\p{N}]*(?:$|(?:none|nothing|n\/?a)\b|no(?![\w-]))/iu;
/** An entry of a section that is no dependency. */
const ASIDE = /^(?:see|relate[ds]|independent|parallel|soft|optional|used by|enables)\b/i;
const LABEL = /^\*\*[^*]+\*\*$|:[*_]*$|^blocked by$/i;
/** The rest of `Blocked by (hard)` or `Dependencies and risks`. */
const LABEL_TAIL = / ?[(/&:].*| and .*/;
const WRAPPED_LIST = /(,| and) *\r?\n *(?=#\d)/g;

/** Text that is indented by four spaces is code. */
const isProse = (line: Line) =>
  line.kind === 'text' ? line.indent < 4 : ['heading', 'item', 'row', 'front-matter'].includes(line.kind);

/** `before` and `enables` tell a story as often as they give an order, and would hold another issue. */
const isMeant = (kind: string, words: string): kind is Meaning =>
  kind === 'dependsOn' || (kind === 'blocks' && !/^(?:before|enables)/i.test(words));

/** `Dependencies` and `Requires` start a list of issues. `What it needs` and `Update the dependencies` do not. */
function sectionUnder(label: string, isHeading: boolean, reader: RelationReader): Section | null {
  const words = label.replace(LABEL_TAIL, '');
  const { kind, firm } = reader.meaningOf(words);
  if (words.replace(PARENT, '') === '') return { meaning: 'parent', words, isHeading, isEmpty: true };
  return isMeant(kind, words) && words.split(' ').length <= (firm ? 2 : 1)
    ? { meaning: kind, words, isHeading, isEmpty: true }
    : null;
}

function* sentencesIn(line: string, reader: RelationReader): Generator<Statement> {
  const parent = line.replace(PARENT, '');
  if (parent !== line && startsWithReference(parent)) yield { meaning: 'parent', words: '', text: parent };
  const needs = reader.lines([{ kind: 'text', line: 1, indent: 0, text: line }], 'prose');
  for (const [at, { kind, words, firm, text }] of needs.entries()) {
    if (kind !== 'dependsOn') continue;
    // `Blocked by the rewrite in #4` counts at the start of a line, and is prose anywhere else.
    if (at === 0 && firm && line.startsWith(words))
      yield { meaning: kind, words, text: line.slice(words.length).trim() };
    else if (startsWithReference(text)) yield { meaning: kind, words, text };
  }
  for (const { kind, words, text } of reader.note(line, 1))
    if (kind === 'blocks' && isMeant(kind, words) && startsWithReference(text)) yield { meaning: kind, words, text };
}

/** Under a heading, only a bold line starts something else. */
const endsSection = (section: Section | null, { text }: Line) =>
  section !== null && !section.isEmpty && (!section.isHeading || text.startsWith('**'));

/** A section lists its first line, its items and rows, and the lines that start with a reference. */
function entryOf(section: Section | null, { kind }: Line, text: string): Statement[] | null {
  if (!section || !(section.isEmpty || kind !== 'text' || startsWithReference(text))) return null;
  const isHeader = kind === 'row' && referencesIn(text).length === 0;
  return isHeader || ASIDE.test(text) ? [] : [{ meaning: section.meaning, words: section.words, text }];
}

function* statementsIn(markdown: string, reader: RelationReader): Generator<Statement> {
  let section: Section | null = null;
  for (const line of scan(markdown.replace(WRAPPED_LIST, '$1 '), '').lines.filter(isProse)) {
    const text = plainText(line.kind === 'row' ? line.cells.join(': ') : line.text);
    if (text === '') continue;
    const isHeading = line.kind === 'heading';
    const isLabel = (isHeading || LABEL.test(line.text)) && referencesIn(text).length === 0;
    const opened = isLabel ? sectionUnder(text, isHeading, reader) : null;
    if (opened || isHeading || (isLabel && endsSection(section, line))) section = opened;
    // An introduction such as `These must merge first:` is no entry.
    if (opened || (isLabel && text.endsWith(':'))) continue;

    const entry = entryOf(section, line, text);
    // An entry's own words win, as in `Blocks: #7` under `## Dependencies`.
    const own = entry && startsWithReference(text) ? [] : [...sentencesIn(text, reader)];
    yield* own.length > 0 ? own : (entry ?? []);
    if (section && entry) section.isEmpty = false;
    else if (!section?.isHeading) section = null;
  }
}

/** `Dependencies: lodash` holds nothing. `Blocked by: legal` and `Depends on: 4` do. */
const isUnread = ({ meaning, words, text }: Statement) =>
  meaning === 'dependsOn' && listedIn(text).length === 0 && (BLOCKED.test(words) || /^[\d, ]+$/.test(text));

export function bodyReader(relations: RelationWords): (markdown: string) => Body {
  const reader = createRelationReader('', { relations });
  return (markdown) => {
    const statements = [...statementsIn(markdown, reader)].filter(({ text }) => !NOTHING.test(text));
    const named = (meaning: Meaning) =>
      statements.flatMap((each) => (each.meaning === meaning ? listedIn(each.text) : []));
    return {
      dependsOn: named('dependsOn'),
      blocks: named('blocks'),
      parent: named('parent').slice(0, 1),
      unread: statements.filter(isUnread).map(({ text }) => text),
    };
  };
}
