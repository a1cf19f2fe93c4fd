const escaped = (text: string) => text.replace(/[^\w ]/g, '\\$&');

/** `one` matches a character that `*` and `?` may stand for. The brackets of `test (push)` are text. */
function sourceOf(glob: string, one: string): string {
  const token = /\\(.)|\[(!?)([^\]]+)\]|\{([^{}]*)\}|\*\*|[^\w ]/g;
  return glob.replace(token, (sign: string, literal?: string, not?: string, set?: string, choices?: string) => {
    if (set !== undefined) return `[${not ? '^' : ''}${set.split('-').map(escaped).join('-')}]`;
    if (choices === undefined) return { '**': '.*', '*': `${one}*`, '?': one }[sign] ?? escaped(literal ?? sign);
    const sources = choices.split(',').map((choice) => sourceOf(choice, one));
    return `(?:${sources.join('|')})`;
  });
}

function matches(glob: string, text: string, one: string): boolean {
  try {
    return glob === text || new RegExp(`^${sourceOf(glob, one)}$`).test(text);
  } catch {
    // Such as the range in `build [2026-01]`, which can only have been meant as text.
    return false;
  }
}

/** In the pattern of a required check, `*` runs over slashes. */
export function matchesCheck(glob: string, context: string): boolean {
  return matches(glob, context, '.');
}

/** Patterns of protected files are separated by `;` and ignore case, and `*` stops at a dot or a slash. */
export function matchesFile(patterns: string, file: string): boolean {
  return patterns.split(';').some((glob) => matches(glob.trim().toLowerCase(), file.toLowerCase(), '[^./]'));
}
