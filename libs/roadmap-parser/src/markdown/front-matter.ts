import { before, trimAny } from '../text.js';

export interface FrontMatter {
  values: Map<string, string>;
  /** The number of lines that it takes, delimiters included. */
  length: number;
}

const ENTRY = /^([A-Za-z][\w-]*):(.*)$/s;

/** Flat `key: value` lines between two `---`. Anything else there means that the dashes were horizontal rules. */
export function readFrontMatter(sources: readonly string[]): FrontMatter {
  const values = new Map<string, string>();
  if (sources[0]?.trimEnd() !== '---') return { values, length: 0 };
  for (const [index, source] of sources.entries()) {
    if (index === 0) continue;
    if (source.trimEnd() === '---') return { values, length: values.size > 0 ? index + 1 : 0 };
    const [, key, value = ''] = ENTRY.exec(source) ?? [];
    if (key !== undefined) values.set(key.toLowerCase(), trimAny(before(value, /\s#/).trim(), `"'`));
    else if (!/^(?:$|[#\s-])/.test(source) || /^\s*(?:\||[-*+] \[.\])/.test(source)) break;
  }
  return { values: new Map(), length: 0 };
}
