// What the body of an issue says about other issues.
import { createRelationReader, scan, type Line, type RelationWords } from '@workflow-status/roadmap-parser';

export interface Reference {
  /** `owner/name` in lower case, when the text names a repository. */
  repo: string | null;
  number: number;
}

export interface Body {
  dependsOn: Reference[];
  blocks: Reference[];
  parent: Reference[];
  /** What it says it is blocked by, where that names no issue. */
  unread: string[];
}

type Meaning = Exclude<keyof Body, 'unread'>;

const REFERENCE = /(?<![\w&/.-])([\w.-]+\/[\w.-]+)?#(\d{1,9})\b/g;
const ADDRESS = /<?https?:\/\/[^\s<>]{0,200}?\/([\w.-]+\/[\w.-]+)\/(?:issues|pulls?)\/(\d{1,9})\b[\w/#?=&-]*>?/g;
const LINK = /\[[^\][]*\]\((\S+#\d+)\)/g;
/** Code that is more than one reference, and text that is struck out. */
const NOT_MEANT = /`(?![\w./-]*#\d+`)[^`]*`|`(?=[\w./-]*#\d)([^`]*)`|~~[^~]+~~/g;
const STARTS_WITH_REFERENCE = /^(?:(?:issues?|prs?|both) )?[\w./-]*#\d/i;
const NOTHING = /^\W*(?:$|(?:none|nothing|no|not|n\/?a)\b)/i;
const PARENT = /^(?:parent(?: issue| prd| epic)?|part of)\b:? ?/i;
const BLOCKED = /^blocked (?:by|on)\b/i;
const LONGEST_LABEL_WORDS = 3;

const referencesIn = (text: string): Reference[] =>
  [...text.matchAll(REFERENCE)].map(([, repo, number]) => ({
    repo: repo?.toLowerCase() ?? null,
    number: Number(number),
  }));

/** In `#4 (auth), #5 and #6, but see #7`, all but the last. */
const listedIn = (text: string): Reference[] =>
  text
    .split(/[,;&+] ?| and |(?<=#\d+)\.? (?=[\w./-]*#\d)/)
    .filter((entry) => STARTS_WITH_REFERENCE.test(entry.trim()))
    .flatMap((entry) => referencesIn(entry).slice(0, 1));

/** A line without its markup, and with every link to an issue written as `owner/name#4`. */
const plainText = ({ text }: Line) =>
  text
    .replace(NOT_MEANT, '$1')
    .replace(ADDRESS, '$1#$2')
    .replace(LINK, '$1')
    .replace(/\*+|(?<!\w)_+|_+(?!\w)|^[^\p{L}\p{N}#]+/gu, '')
    .trim();

function isProse(line: Line): boolean {
  if (line.kind === 'text') return line.indent < 4;
  return ['heading', 'item', 'row', 'front-matter'].includes(line.kind);
}

export function bodyReader(relations: RelationWords): (body: string) => Body {
  const reader = createRelationReader('', { relations });

  /** `before` and `enables` tell a story as often as they give an order, and would hold another issue. */
  const isMeant = (kind: string, words: string): kind is Meaning =>
    kind === 'dependsOn' || (kind === 'blocks' && /block|required/i.test(words));

  /** What the lines under a heading or a label such as `Blocked by:` list. */
  function meaningOfLabel(label: string): Meaning | null {
    if (label.split(' ').length > LONGEST_LABEL_WORDS || referencesIn(label).length > 0) return null;
    if (PARENT.test(label)) return 'parent';
    const { kind, firm } = reader.meaningOf(label);
    return isMeant(kind, label) && (firm || !label.includes(' ')) ? kind : null;
  }

  function readSentences(text: string, body: Body): void {
    if (PARENT.test(text)) body.parent.push(...listedIn(text.replace(PARENT, '')));
    const line: Line = { kind: 'text', line: 1, indent: 0, text };
    for (const { kind, words, firm, text: names } of reader.lines([line], 'prose')) {
      if (!isMeant(kind, words) || NOTHING.test(names.replace('#', 'number'))) continue;
      const listed = listedIn(names);
      // `Blocked by the rewrite in #4` counts at the start of a line, and is prose anywhere else.
      const leads = firm && text.startsWith(words);
      const found = listed.length === 0 && leads ? referencesIn(text) : listed;
      body[kind].push(...found);
      if (found.length === 0 && leads && BLOCKED.test(text)) body.unread.push(names);
    }
  }

  return (markdown) => {
    const body: Body = { dependsOn: [], blocks: [], parent: [], unread: [] };
    let section: { meaning: Meaning; label: string; isHeading: boolean; entries: number } | null = null;
    for (const line of scan(markdown, '').lines.filter(isProse)) {
      const text = plainText(line);
      const isHeading = line.kind === 'heading';
      const isLabel = isHeading || /^\*\*[^*]+\*\*$|:[*_]*$/.test(line.text) || /^blocked by$/i.test(text);
      const meaning = isLabel ? meaningOfLabel(text) : null;
      if (isHeading || meaning || (isLabel && line.text.startsWith('**'))) {
        section = meaning && { meaning, label: text, isHeading, entries: 0 };
        if (section) continue;
      }
      // A section lists its first line, its items, and the lines that start with a reference.
      const isEntry = section?.entries === 0 || line.kind !== 'text' || STARTS_WITH_REFERENCE.test(text);
      if (!section || !isEntry) {
        if (!section?.isHeading) section = null;
        readSentences(text, body);
        continue;
      }
      section.entries++;
      if (NOTHING.test(text.replace('#', 'number'))) continue;
      const found = STARTS_WITH_REFERENCE.test(text) ? listedIn(text) : referencesIn(text);
      body[section.meaning].push(...found);
      if (found.length === 0 && line.kind !== 'row' && BLOCKED.test(section.label)) body.unread.push(text);
    }
    return body;
  };
}
