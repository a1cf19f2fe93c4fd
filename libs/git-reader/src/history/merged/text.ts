// Whether one version of a text has the edits that a branch made to another, among edits of its own.

export type Lines = readonly string[];

/** The lines that became more frequent, and less. */
export interface Edits {
  added: Set<string>;
  removed: Set<string>;
}

function countsOf(lines: Lines): Map<string, number> {
  const counts = new Map<string, number>();
  for (const line of lines) counts.set(line, (counts.get(line) ?? 0) + 1);
  return counts;
}

export function editsBetween(before: Lines, after: Lines): Edits {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const middle = (lines: Lines) => countsOf(lines.slice(head, lines.length - tail));
  const [older, newer] = [middle(before), middle(after)];
  const gains = (from: typeof older, to: typeof older) =>
    new Set([...to].filter(([line, count]) => count > (from.get(line) ?? 0)).map(([line]) => line));
  return { added: gains(older, newer), removed: gains(newer, older) };
}

/** Cuts a text after each anchor. A passage is known by the anchor before it, and ends with the next. */
function passages(lines: Lines, isAnchor: (line: string) => boolean): Map<string | null, Lines> {
  let passage: string[] = [];
  const all = new Map<string | null, Lines>([[null, passage]]);
  for (const line of lines) {
    passage.push(line);
    if (isAnchor(line)) all.set(line, (passage = []));
  }
  return all;
}

const isSame = (a: Lines, b: Lines): boolean => a.length === b.length && a.every((line, at) => line === b[at]);

const isSubsequence = (some: Lines, all: Lines): boolean =>
  all.reduce((found, line) => (line === some[found] ? found + 1 : found), 0) === some.length;

function passageHasEdits(base: Lines, ours: Lines, theirs: Lines): boolean {
  if (isSame(ours, base) || isSame(ours, theirs)) return true;
  // Both sides edited it, as with two neighbouring rows of a table.
  const { added, removed } = editsBetween(base, ours);
  const beyondOurs = editsBetween(ours, theirs).added;
  if ([...removed].some((line) => beyondOurs.has(line))) return false;
  // A line that they reworded is not one that they deleted.
  if (added.size === 0) return removed.size > 0 && theirs.length < base.length;
  const edited = ours.filter((line) => added.has(line) || removed.has(line));
  return isSubsequence(edited, theirs);
}

/** Lines that all three texts have exactly once fix the place of an edit, so the same edit elsewhere does not count. */
export function hasEdits(base: Lines, ours: Lines, theirs: Lines): boolean {
  const counts = [base, ours, theirs].map(countsOf);
  const cut = (lines: Lines) => passages(lines, (line) => counts.every((count) => count.get(line) === 1));
  const [inBase, inTheirs] = [cut(base), cut(theirs)];
  return [...cut(ours)].every(([anchor, passage]) =>
    passageHasEdits(inBase.get(anchor) ?? [], passage, inTheirs.get(anchor) ?? []),
  );
}

/**
 * Makes a branch's edits in another version, whose lines may have been sorted since. Null unless the branch only reworded
 * lines, and both that version and the base have each of them exactly once.
 */
export function withRewordings(base: Lines, ours: Lines, other: Lines): Lines | null {
  if (base.length !== ours.length) return null;
  const reworded = new Map(base.flatMap((line, at) => (line === ours[at] ? [] : [[line, ours[at]] as const])));
  const counts = [base, other].map(countsOf);
  const isKnown = (line: string) => counts.every((count) => count.get(line) === 1) && !ours.includes(line);
  return [...reworded.keys()].every(isKnown) ? other.map((line) => reworded.get(line) ?? line) : null;
}

/** Whether `theirs` has an edit that the branch made in a draft and then took back, and so lacks the taking back. */
export function hasWithdrawnEdits(base: Lines, drafts: readonly Edits[], ours: Lines, theirs: Lines): boolean {
  const [inBase, inOurs, inTheirs] = [new Set(base), new Set(ours), new Set(theirs)];
  return drafts.some(
    ({ added, removed }) =>
      [...added].some((line) => !inBase.has(line) && !inOurs.has(line) && inTheirs.has(line)) ||
      [...removed].some((line) => inBase.has(line) && inOurs.has(line) && !inTheirs.has(line)),
  );
}
