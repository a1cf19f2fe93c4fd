import type { DependencyCell } from '../cells/dependencies.js';
import { byLine, type Diagnostic } from '../diagnostics.js';
import type { Heading } from '../markdown/line.js';
import { mentionedIssues } from '../markdown/links.js';
import { scan, type ScannedDocument } from '../markdown/scan.js';
import { isContent, levelTwo, linesUnder, listEntries, sections, unfence } from '../markdown/sections.js';
import { readTables } from '../markdown/tables.js';
import { specFindings, type FindingsLedger } from '../review/parse-findings.js';
import { fromFirstWord, plain } from '../text.js';
import { readSize, type Size } from '../units/size.js';
import { readDependsOn } from './depends-on.js';

/** One row of `## Amendments`. */
export interface Amendment {
  /** The issues that it links. */
  issues: number[];
  dated: boolean;
  /** It says that the user or the owner approved it. */
  approved: boolean;
  line: number;
}

/** What a unit's `SPEC.md` says, apart from its phases. */
export interface Spec {
  /** It is the one document of a lane unit: it has `## Tasks`, and `## Progress log` or `## Log`. */
  laneDoc: boolean;
  /** Its design status is `designed`. */
  designed: boolean;
  /** From `## Size`, else from `scope:` in the front matter. */
  size: Size | null;
  /** The name under `## Branch`. */
  branch: string | null;
  /** Its `## Depends on` section, which is where a fix whose row has no such column lists its dependencies. */
  dependsOn?: (DependencyCell & { line: number }) | null;
  /** Its triaged steps have a `Steps:` line. */
  triaged: boolean;
  headings: Heading[];
  amendments: Amendment[];
  /** Null unless it has a `## Findings` section, which then replaces `review-findings.md`. */
  findings: FindingsLedger | null;
  /** The scan, to pass to `parsePhases`. */
  document: ScannedDocument;
  /** Includes those of `findings`. */
  diagnostics: Diagnostic[];
}

/** What a field says: the text after the colon of `## Name: value`, then the lines under that heading or `## Name`. */
function fieldLines(document: ScannedDocument, name: string): string[] {
  const isField = (heading: Heading) =>
    heading.level > 1 && heading.name.startsWith(name) && (heading.name[name.length] ?? ':') === ':';
  const section = document.headings.some(isField) ? sections(document, isField)[0] : undefined;
  if (!section) return [];
  const { heading, lines } = section;
  const body = lines
    .map(unfence)
    .filter(isContent)
    .map(({ text }) => text);
  return heading.name === name ? body : [heading.text.slice(heading.text.indexOf(':') + 1), ...body];
}

function isDesigned(first = ''): boolean {
  // A slash or a pipe after the word is a template's list of choices.
  return /^designed(?![a-z0-9-]| ?[|/])/i.test(fromFirstWord(plain(first)));
}

function readBranch(lines: string[]): string | null {
  if (lines.length === 0) return null;
  const isName = (text: string) => /^\w[\w./+#@-]*$/.test(text) && !/^(?:n\/a|none|tbd)$/i.test(text);
  // In "Cut from `main` as `feat/07-csv`", the name with a slash is the unit's.
  const spans = lines.flatMap((text) => text.split('`').filter((_, index) => index % 2 === 1));
  const named = spans.filter((span) => isName(span) && span.includes('/') && !/^(?:origin|upstream|docs)\//.test(span));
  const alone = plain(lines[0] ?? '');
  return named[0] ?? (isName(alone) ? alone : null);
}

function isTriaged(document: ScannedDocument): boolean {
  return linesUnder(document, ({ name }) => name === 'triaged steps')
    .map(unfence)
    .some((line) => isContent(line) && /^steps:/i.test(plain(line.text)));
}

function readAmendments(document: ScannedDocument): Amendment[] {
  const lines = linesUnder(document, ({ level, name }) => level > 1 && name === 'amendments');
  if (lines.length === 0) return [];
  const items = listEntries(lines).map(({ item, text }) => ({ text, line: item.line }));
  const rows = readTables(lines, (names) => names.includes('authority')).flatMap((table) => table.rows);
  return [...items, ...rows]
    .sort((a, b) => a.line - b.line)
    .map(({ text, line }) => ({
      issues: mentionedIssues(text),
      dated: /\d{4}-\d\d-\d\d/.test(text),
      approved: /(?<!\bnot |\bnot yet )\b(?:approved by user|(?:user|owner)-approved)/i.test(plain(text)),
      line,
    }));
}

/** Reads a unit's `SPEC.md` in one scan. `closureState` and `parsePhases` work from the result. */
export function parseSpec(text: string, file: string): Spec {
  const document = scan(text, file);
  const has = (name: string) => document.headings.some(levelTwo(name));
  const findings = specFindings(document);
  return {
    laneDoc: has('tasks') && (has('progress log') || has('log')),
    designed: isDesigned(fieldLines(document, 'design status')[0]),
    size: readSize(fieldLines(document, 'size')[0] ?? '') ?? readSize(document.frontMatter.get('scope') ?? ''),
    branch: readBranch(fieldLines(document, 'branch')),
    dependsOn: readDependsOn(document),
    triaged: isTriaged(document),
    headings: document.headings,
    amendments: readAmendments(document),
    findings,
    document,
    diagnostics: byLine([...document.diagnostics, ...(findings?.diagnostics ?? [])]),
  };
}
