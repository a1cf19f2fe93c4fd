import type { Line } from '../markdown/line.js';
import { fullIdInLink, reduceLinks } from '../markdown/links.js';
import { plain } from '../text.js';

/** The value of a `**Depends on**:` line, without emphasis and link targets. */
export interface DependsOn {
  line: number;
  text: string;
}

/** Every line with that label, bold or not. A label with nothing after it takes the list that follows. */
export function dependsOnLines(lines: readonly Line[], name = 'depends on'): DependsOn[] {
  const label = new RegExp(`^[*_]{0,2}${name}[*_]{0,2} ?:[*_]{0,2}`, 'i');
  return lines.flatMap(({ kind, line, text }, at) => {
    if ((kind !== 'text' && kind !== 'item') || !label.test(text)) return [];
    const value = text.replace(label, '').trim() || listAfter(lines, at).join(', ');
    return {
      line,
      text: plain(reduceLinks(value.replace(/~~[^~]*~~/g, ''), (name, url) => fullIdInLink(name, url) ?? name)),
    };
  });
}

function listAfter(lines: readonly Line[], label: number): string[] {
  const owner = lines[label];
  const items: string[] = [];
  for (let at = label + 1; at < lines.length; at++) {
    const line = lines[at];
    if (line?.kind === 'blank' && items.length === 0) continue;
    if (line?.kind !== 'item' || (owner?.kind === 'item' && line.indent <= owner.indent)) break;
    items.push(line.text);
  }
  return items;
}

/** Whether the value says that there is no dependency, whatever it goes on to explain. */
export function saysNone(text: string): boolean {
  return /^(?:(?:none|nothing|n\/a|no dependencies)(?![\w-])(?! (?:but|except))|[—–-]*$)/i.test(withoutRemarks(text));
}

/** The value less what is in parentheses. */
export function withoutRemarks(text: string): string {
  const once = (outer: string) => outer.replace(/\([^()]*\)/g, ' ');
  return once(once(text)).trim();
}

/** Takes the entries that name a unit of another plan, such as `ui:5`, out of the value. */
export function splitOtherPlans(text: string): { own: string; others: string[] } {
  const entries = withoutRemarks(text)
    .split(/[,;&+]| and /i)
    .map((entry) => entry.trim());
  const others = entries.filter((entry) => /^[\w./-]+:#?\w[\w.-]*$/.test(entry));
  return { own: others.length === 0 ? text : entries.filter((entry) => !others.includes(entry)).join(', '), others };
}
