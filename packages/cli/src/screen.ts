import { stripVTControlCharacters } from 'node:util';
import type { Shell } from './command.js';

const ALTERNATE_SCREEN = '\u001b[?1049h';
const NORMAL_SCREEN = '\u001b[?1049l';
const CLEAR = '\u001b[H\u001b[J';

interface Size {
  rows?: number;
  columns?: number;
}

/** Most characters past U+2E7F take two columns. Counting one too many only leaves a row unused. */
const widthOf = (line: string) => stripVTControlCharacters(line).replace(/[\u2e80-\u{10ffff}]/gu, '..').length;

/** The head of a report, where what matters most is, and a footer. Anything more would scroll it away. */
export function frame(report: string, problem: string | null, { rows, columns }: Size): string {
  const heightOf = (line: string) => Math.ceil(widthOf(line) / (columns || Infinity)) || 1;
  const lines = report.trimEnd().split('\n');
  const footer = (hidden: number) =>
    `${hidden > 0 ? `… ${hidden} more lines. ` : ''}${problem === null ? 'Watching; Ctrl-C stops.' : `Problem: ${problem}`}`;
  let room = (rows || Infinity) - heightOf(footer(lines.length));
  const shown = lines.filter((line) => (room -= heightOf(line)) >= 0);
  return [...shown, footer(lines.length - shown.length)].join('\n');
}

/** Redraws the report in place, and leaves the whole of the last one behind. */
export class Screen {
  #report: string | null = null;
  #problem: string | null = null;

  constructor(private readonly shell: Shell) {}

  show(report: string): void {
    const { stdout } = this.shell;
    if (this.#report === null) stdout.on('resize', this.#draw).write(ALTERNATE_SCREEN);
    this.#report = report;
    this.#draw();
  }

  tell(problem: string | null): void {
    this.#problem = problem;
    this.#draw();
  }

  close(): void {
    if (this.#report !== null) this.shell.stdout.off('resize', this.#draw).write(NORMAL_SCREEN + this.#report);
  }

  readonly #draw = (): void => {
    const { stdout } = this.shell;
    if (this.#report !== null) stdout.write(CLEAR + frame(this.#report, this.#problem, stdout));
  };
}
