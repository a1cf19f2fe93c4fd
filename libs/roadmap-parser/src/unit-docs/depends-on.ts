import { readDependencies, type DependencyCell } from '../cells/dependencies.js';
import type { Heading, Line } from '../markdown/line.js';
import type { ScannedDocument } from '../markdown/scan.js';
import { isContent, sections } from '../markdown/sections.js';
import { before } from '../text.js';

const isDependsOn = ({ level, name }: Heading) => level > 1 && /^depends on(?::|$)/.test(name);

/** Each list item and each paragraph, with its wrapped lines. */
function blocksOf(lines: Line[]): string[] {
  const blocks: string[][] = [];
  let wraps = false;
  for (const line of lines) {
    // A wrapped line that starts with a number is the next dependency.
    if (wraps && line.kind === 'text' && !/^\W{0,3}(?:fix\W{1,2})?\d/i.test(line.text)) blocks.at(-1)?.push(line.text);
    else if (isContent(line)) blocks.push([line.text]);
    wraps = isContent(line);
  }
  return blocks.map((block) => block.join(' '));
}

/** A document has room for reasons, as in `None. It stands alone.` and `#48 — it adds the cache, so it goes first`. */
function readBlock(block: string): DependencyCell {
  const whole = readDependencies(block);
  if (whole.unreadable.length === 0) return whole;
  const value = before(block, /[.:]\W{0,2} | [—–-] /);
  // A reason that names a number may be naming another dependency.
  return /(?<![\w.-])(?:fix-)?\d/i.test(block.slice(value.length)) ? whole : readDependencies(value);
}

/** The `## Depends on` of a `SPEC.md`. Each list item or paragraph is read as a Depends on cell. */
export function readDependsOn(document: ScannedDocument): (DependencyCell & { line: number }) | null {
  const found = sections(document, isDependsOn);
  if (!found[0]) return null;
  const cells = found
    .flatMap(({ heading, lines }) => [
      heading.name === 'depends on' ? '' : heading.text.replace(/^[^:]*:/, ''),
      ...blocksOf(lines),
    ])
    .map(readBlock);
  return {
    deps: cells.flatMap(({ deps }) => deps),
    unreadable: cells.flatMap(({ unreadable }) => unreadable),
    line: found[0].heading.line,
  };
}
