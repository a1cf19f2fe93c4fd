import { linesWithEndings, scan } from '../markdown/scan.js';
import { levelTwo, sections } from '../markdown/sections.js';

/** The text with every task's box open and all else untouched, to tell whether two versions differ only in ticks. */
export function untick(text: string): string {
  const { lines } = scan(text, '');
  return linesWithEndings(text)
    .map((source, index) => {
      const line = lines[index];
      if (line?.kind !== 'item' || line.box === null || line.box === ' ') return source;
      return source.replace(/^([^[]*)\[[^\]]{1,4}\]/, '$1[ ]');
    })
    .join('');
}

/** A `SPEC.md` without `## Findings`, `## Log` and trailing white space: the part that a review must not change. */
export function withoutReviewSections(specText: string): string {
  const document = scan(specText, '');
  const written = ['findings', 'log'].flatMap((name) => sections(document, levelTwo(name)));
  // A fence left open in the log would take every later section with it, and hide changes to them.
  const dropped = new Set(document.unclosed ? [] : written.flatMap(({ heading, lines }) => [heading, ...lines]));
  const sources = linesWithEndings(specText);
  return document.lines
    .flatMap((line, index) => (dropped.has(line) ? [] : (sources[index] ?? '').trimEnd()))
    .join('\n')
    .trimEnd();
}
