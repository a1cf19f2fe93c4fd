const FENCE = /^ {0,3}(`{3,}|~{3,})/;

/** A comment's lines, without those that quote someone else. */
export const ownLines = (body: string): string[] =>
  body.split(/\r\n?|\n/).filter((line) => !line.trimStart().startsWith('>'));

/** Also without fenced lines and code spans, which show a marker rather than set one. */
export function proseLines(body: string): string[] {
  let fence: string | null = null;
  const prose: string[] = [];
  for (const line of ownLines(body)) {
    const run: string | undefined = FENCE.exec(line)?.[1];
    if (fence !== null) {
      if (run?.startsWith(fence) && line.trim() === run) fence = null;
    } else if (run !== undefined) {
      fence = run;
    } else {
      prose.push(line.replace(/`+[^`]*`*/g, (span) => (span.endsWith('`') ? ' ' : span)));
    }
  }
  return prose;
}
