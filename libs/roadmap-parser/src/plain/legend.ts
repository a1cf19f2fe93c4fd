// What a roadmap's own legend says that its marks mean, as in `Legend: ✅ done · 🟢 in progress · ⚪ planned`.
import { cleanCell, SYMBOL } from '../cells/clean.js';
import { lexiconKey, readKeyword } from '../cells/keyword.js';
import type { StatusLexicon, StatusWords } from '../cells/status.js';
import type { Line } from '../markdown/line.js';
import { isContent } from '../markdown/sections.js';
import { trimAny } from '../text.js';
import { translate } from './languages.js';

const LONGEST_LINE = 300;
const LONGEST_LEGEND = 12;
const ENTRY = new RegExp(
  `(${SYMBOL.source}|\\[[^\\w ]\\])[ =:—–|-]*([^,;·|()[:—–.]*?)(?=$|[,;·|()[:—–.]| - |${SYMBOL.source})`,
  'gu',
);

const opensLegend = ({ kind, text }: Line) =>
  (kind === 'heading' || kind === 'text') &&
  text.length <= LONGEST_LINE &&
  /^\W*(?:\S+ )?(?:legend|key)\W*$/.test(
    translate(trimAny(text.split(/[:：]/, 1)[0] ?? '', '>*_ ').toLowerCase()).english,
  );

/** The legend's first line, and the list or the table under it. */
function legendLines(lines: readonly Line[]): Line[] {
  const start = lines.findIndex(opensLegend);
  const [first, ...rest] = start < 0 ? [] : lines.slice(start, start + 2 * LONGEST_LEGEND);
  if (!first || (first.kind === 'text' && (first.text.match(SYMBOL)?.length ?? 0) > 1)) return first ? [first] : [];
  const from = rest.findIndex(({ kind }) => kind !== 'blank');
  const end = rest.findIndex(({ kind }, at) => at >= from && (kind === 'blank' || kind === 'heading'));
  return [first, ...rest.slice(from, end < 0 ? undefined : end)].filter(isContent);
}

/** The marks that the legend explains with a known status. The tick, the box and the team's own words keep their meaning. */
export function readLegend(lines: readonly Line[], lexicon: StatusLexicon): StatusWords {
  const words: StatusWords = {};
  for (const line of legendLines(lines).filter(({ text }) => text.length <= LONGEST_LINE)) {
    const box = line.kind === 'item' && line.box !== null ? `[${line.box}] ` : '';
    for (const [, mark = '', text = ''] of cleanCell(box + line.text).matchAll(ENTRY)) {
      const { meaning, doubt } = readKeyword(text, lexicon);
      if (meaning === null || doubt !== null || /^[✅☑✔✓☐]$/u.test(mark) || lexicon.own.has(lexiconKey(mark))) continue;
      if (meaning !== 'pending' && meaning !== 'unmerged' && meaning !== 'not-done' && meaning !== 'stopped')
        words[mark] = meaning;
    }
  }
  return words;
}
