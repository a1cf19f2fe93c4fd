import { mermaid, page } from '@workflow-status/graph-page';
import type { Reading } from '../sense.js';
import { choose } from '../settings.js';
import { boardOf } from '../views/board.js';
import { detailsOf, graphOf } from './graph-data.js';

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
  const data = graphOf(reading, board);
  return chosen === 'html' ? page(data, detailsOf(board)) : mermaid(data);
}
