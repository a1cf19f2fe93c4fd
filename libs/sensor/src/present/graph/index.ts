import { mermaid, page } from '@workflow-status/graph-page';
import type { Reading } from '../../model/reading.js';
import { choose } from '../../options/settings.js';
import { graphOf } from './graph-data.js';
import { detailsOf } from './page-details.js';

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
  const data = graphOf(reading);
  return chosen === 'html' ? page(data, detailsOf(reading)) : mermaid(data);
}
