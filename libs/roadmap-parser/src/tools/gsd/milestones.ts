import type { Line } from '../../markdown/line.js';

/** A stretch of the roadmap under a milestone's heading, or inside `<details>`. */
export interface Milestone {
  /** In lower case. Null when the heading or summary gives none. */
  version: string | null;
  shipped: boolean;
  /** It is inside `<details>`. */
  folded: boolean;
}

export function versionIn(text: string): string | null {
  return /\bv\d+(?:\.\d+)+/i.exec(text)?.[0].toLowerCase() ?? null;
}

export function saysShipped(text: string): boolean {
  return /✅|\b(?:shipped|archived)\b/i.test(text) && !/🚧|🔄|\bin progress\b|\bnot\b/i.test(text);
}

const milestoneOf = (text: string, folded: boolean): Milestone => ({
  version: versionIn(text),
  shipped: saysShipped(text),
  folded,
});

/** The innermost milestone around each line, at the line's index. */
export function milestonesByLine(lines: readonly Line[]): (Milestone | null)[] {
  let headed: { level: number; milestone: Milestone }[] = [];
  let folded: Milestone | null = null;
  return lines.map((line) => {
    if (line.kind === 'heading' && !/^phase \S*\d/.test(line.name)) {
      headed = headed.filter(({ level }) => level < line.level);
      if (line.level <= 3 && versionIn(line.text)) {
        headed.push({ level: line.level, milestone: milestoneOf(line.text, false) });
      }
    } else if (line.kind === 'text') {
      if (/<details\b|<summary\b/i.test(line.text)) folded = milestoneOf(line.text, true);
      if (/<\/details>/i.test(line.text)) folded = null;
    }
    return folded ?? headed.at(-1)?.milestone ?? null;
  });
}

/** The version being worked on: the one in `STATE.md`, else the one that the roadmap marks as under way. */
export function currentVersion(roadmap: string, state: string): string | null {
  const stated = /^milestone:[ \t"']*v?(\d+(?:\.\d+)+)/im.exec(state)?.[1];
  const number = stated ?? /(?:🚧|🔄) *\*\*v(\d+(?:\.\d+)+)/.exec(roadmap)?.[1];
  return number === undefined ? null : `v${number}`;
}
