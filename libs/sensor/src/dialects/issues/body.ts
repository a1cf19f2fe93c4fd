// What the body of an issue says about other issues, in a sentence or in a section.
import { createRelationReader, scan, type Line, type RelationWords } from '@workflow-status/roadmap-parser';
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
  references: Reference[];
}

/** The lines under a heading, or under a label such as `Blocked by:`. */
interface Section {
  meaning: Meaning;
  words: string;
  isHeading: boolean;
  isEmpty: boolean;
}

const PARENT = /^(?:parent(?: issue| prd| epic)?|part of|sub-?issue of)\b:? ?/i;
const BLOCKED = /^blocked (?:by|on)\b/i;
const NOTHING = /^[^\p{L}\p{N}]*(?:$|(?:none|nothing|no|n\/?a)\b)/iu;
const LABEL = /^\*\*[^*]+\*\*$|:[*_]*$|^blocked by$/i;

/** Text that is indented by four spaces is code. */
const isProse = (line: Line) =>
  line.kind === 'text' ? line.indent < 4 : ['heading', 'item', 'row', 'front-matter'].includes(line.kind);

/** `before` and `enables` tell a story as often as they give an order, and would hold another issue. */
const isMeant = (kind: string, words: string): kind is Meaning =>
  kind === 'dependsOn' || (kind === 'blocks' && /block|required/i.test(words));

/** A section lists its first line, its items and rows, and the lines that start with a reference. */
const isEntry = ({ isEmpty }: Section, { kind }: Line, text: string) =>
  isEmpty || kind !== 'text' || startsWithReference(text);

function entryOf({ meaning, words }: Section, text: string): Statement {
  return { meaning, words, text, references: startsWithReference(text) ? listedIn(text) : referencesIn(text) };
}

export function bodyReader(relations: RelationWords): (markdown: string) => Body {
  const reader = createRelationReader('', { relations });

  function sectionUnder(words: string, isHeading: boolean): Section | null {
    const { kind, firm } = reader.meaningOf(words);
    const meaning = words.replace(PARENT, '') === '' ? 'parent' : kind;
    // `Dependencies` and `Requires` start a list of issues. `What it needs` and `Update the dependencies` do not.
    const isLabel = meaning === 'parent' || (isMeant(meaning, words) && words.split(' ').length <= (firm ? 2 : 1));
    return isLabel && referencesIn(words).length === 0
      ? { meaning: meaning as Meaning, words, isHeading, isEmpty: true }
      : null;
  }

  function* sentencesIn(line: string): Generator<Statement> {
    if (PARENT.test(line))
      yield { meaning: 'parent', words: '', text: line, references: listedIn(line.replace(PARENT, '')) };
    for (const { kind, words, firm, text } of reader.lines(
      [{ kind: 'text', line: 1, indent: 0, text: line }],
      'prose',
    )) {
      if (!isMeant(kind, words)) continue;
      const listed = listedIn(text);
      if (listed.length > 0) yield { meaning: kind, words, text, references: listed };
      // `Blocked by the rewrite in #4` counts at the start of a line, and is prose anywhere else.
      else if (firm && line.startsWith(words)) yield { meaning: kind, words, text, references: referencesIn(line) };
    }
  }

  function* statementsIn(markdown: string): Generator<Statement> {
    let section: Section | null = null;
    for (const line of scan(markdown, '').lines.filter(isProse)) {
      const text = plainText(line.text);
      if (text === '') continue;
      const isHeading = line.kind === 'heading';
      if (isHeading || (LABEL.test(line.text) && referencesIn(text).length === 0)) {
        const next = sectionUnder(text, isHeading);
        // An introduction such as `These must merge first:` does not end the section of a heading.
        if (next || isHeading || !section?.isHeading || line.text.startsWith('**')) section = next;
        if (!next) yield* sentencesIn(text);
      } else if (section && isEntry(section, line, text)) {
        section.isEmpty = false;
        if (line.kind !== 'row' || referencesIn(text).length > 0) yield entryOf(section, text);
      } else {
        if (!section?.isHeading) section = null;
        yield* sentencesIn(text);
      }
    }
  }

  return (markdown) => {
    const statements = [...statementsIn(markdown)].filter(({ text }) => !NOTHING.test(text));
    const named = (meaning: Meaning) => statements.flatMap((each) => (each.meaning === meaning ? each.references : []));
    return {
      dependsOn: named('dependsOn'),
      blocks: named('blocks'),
      parent: named('parent'),
      unread: statements.flatMap(({ words, text, references }) =>
        references.length === 0 && BLOCKED.test(words) ? text : [],
      ),
    };
  };
}
