import { mapLines, scan } from '../markdown/scan.js';
import { levelTwo, sections } from '../markdown/sections.js';

/** The text with every task's box open and all else untouched, to tell whether two versions differ only in ticks. */
export function untick(text: string): string {
  const ticked = scan(text, '').lines.filter((line) => line.kind === 'item' && line.box !== null && line.box !== ' ');
  const numbers = new Set(ticked.map(({ line }) => line));
  return mapLines(text, (source, number) =>
    numbers.has(number) ? source.replace(/^([^[]*)\[[^\]]{1,4}\]/, '$1[ ]') : source,
  );
}

/** A `SPEC.md` without `## Findings`, `## Log` and trailing white space: the part that a review must not change. */
export function withoutReviewSections(specText: string): string {
  const document = scan(specText, '');
  const written = ['findings', 'log'].flatMap((name) => sections(document, levelTwo(name)));
  // A fence left open in the log would take every later section with it, and hide changes to them.
  const dropped = new Set(document.unclosed ? [] : written.flatMap(({ heading, lines }) => [heading, ...lines]));
  const sources = new Map<number, string>();
  mapLines(specText, (source, number) => {
    if (source.trim() !== '') sources.set(number, source.trimEnd());
    return source;
  });
  return document.lines
    .flatMap((line) => (dropped.has(line) ? [] : (sources.get(line.line) ?? '')))
    .join('\n')
    .trimEnd();
}
