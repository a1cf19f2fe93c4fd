/** A stretch of a cell: what one pair of brackets holds, or the text between two pairs. */
export interface Stretch {
  text: string;
  /** The bracket that opened it, or null outside brackets. */
  bracket: string | null;
}

/** Cuts a cell at its outermost brackets. A bracket with no partner stays in the text, for the grammar to refuse. */
export function splitAtBrackets(text: string): Stretch[] {
  const stretches: Stretch[] = [];
  let from = 0;
  let opened = 0;
  let depth = 0;
  for (const { 0: bracket, index } of text.matchAll(/[()[\]]/g)) {
    if (bracket === '(' || bracket === '[') {
      if (depth++ === 0) opened = index;
    } else if (depth > 0 && --depth === 0) {
      stretches.push(
        { text: text.slice(from, opened), bracket: null },
        { text: text.slice(opened + 1, index), bracket: text.charAt(opened) },
      );
      from = index + 1;
    }
  }
  stretches.push({ text: text.slice(from), bracket: null });
  return stretches;
}
