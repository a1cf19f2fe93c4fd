import type { ConfigEntry } from '../backend.js';

const ESCAPES: Record<string, string | undefined> = { n: '\n', t: '\t', b: '\b', '\n': '' };

/** The value that starts at `start`, and where its line ends. */
function parseValue(text: string, start: number): [value: string, end: number] {
  let value = '';
  let spaces = '';
  let quoted = false;
  let inComment = false;
  let at = start;
  for (; at < text.length && text[at] !== '\n'; at++) {
    const char = text.charAt(at);
    inComment ||= !quoted && (char === '#' || char === ';');
    if (inComment) continue;
    if (!quoted && (char === ' ' || char === '\t')) {
      if (value !== '') spaces += char;
      continue;
    }
    value += spaces;
    spaces = '';
    if (char === '"') quoted = !quoted;
    else value += char === '\\' ? (ESCAPES[text.charAt(++at)] ?? text.charAt(at)) : char;
  }
  return [value, at];
}

/**
 * The entries of one file in git's configuration syntax. nodegit can look a key up but not list them: its
 * `ConfigIterator.next` is bound wrongly. libgit2 has already refused a file that is malformed.
 */
export function parseConfig(source: string): ConfigEntry[] {
  const text = source.replaceAll('\r\n', '\n');
  const token = /\s+|[#;].*|\[([\w.-]+)(?:[ \t]+"((?:[^"\\\n]|\\.)*)")?\]|([a-z][\w-]*)[ \t]*(=)?/iy;
  const entries: ConfigEntry[] = [];
  let section = '';
  for (let match; (match = token.exec(text));) {
    const [, name, subsection, variable, equals] = match;
    if (name) {
      section = name.toLowerCase() + (subsection === undefined ? '' : `.${subsection.replace(/\\(.)/g, '$1')}`);
    } else if (variable) {
      const [value, end] = equals ? parseValue(text, token.lastIndex) : ['true', token.lastIndex];
      entries.push([`${section}.${variable.toLowerCase()}`, value]);
      token.lastIndex = end;
    }
  }
  return entries;
}
