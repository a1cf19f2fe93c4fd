import type { Reading } from '../sense.js';
import { choose } from '../settings.js';
import { boardOf } from '../views/board.js';
import { mermaid } from './mermaid.js';
import { page } from './page/page.js';

/** `mermaid` is a fenced block for Markdown. `html` is one page that works offline. */
export type GraphFormat = 'mermaid' | 'html';

/** How to draw the graph. */
export interface GraphOptions {
  /** Defaults to `mermaid`. */
  format?: GraphFormat;
}

/** The dependency graph, as the text of a file. @throws OptionError */
export function graph(reading: Reading, { format = 'mermaid' }: GraphOptions = {}): string {
  const chosen = choose<GraphFormat>('--format', format, ['mermaid', 'html']);
  const board = boardOf(reading.assessment);
  return chosen === 'html' ? page(reading, board) : mermaid(board);
}
