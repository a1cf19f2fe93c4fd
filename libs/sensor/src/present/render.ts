import type { Reading } from '../model/reading.js';
import { envelopeJson } from './envelope/envelope-json.js';
import { renderReport } from './report/report.js';

export interface RenderOptions {
  /** `full`, the default, is the report and then the envelope in a `json` fence. `line` is the envelope on one line. */
  format?: 'full' | 'summary' | 'json' | 'line';
  color?: boolean;
}

/** The text of a run, ending in a newline. @throws OptionError when the envelope is too large to print. */
export function render(reading: Reading, { format = 'full', color = false }: RenderOptions = {}): string {
  if (format === 'json' || format === 'line') return `${envelopeJson(reading.envelope, format === 'json' ? 2 : 0)}\n`;
  const report = renderReport(reading, color);
  return format === 'summary' ? report : `${report}\n\`\`\`json\n${envelopeJson(reading.envelope, 2)}\n\`\`\`\n`;
}

/** The line for stderr when the envelope fails its own check; otherwise empty. */
export function renderSelfCheck({ selfCheck }: Reading): string {
  return selfCheck.length === 0
    ? ''
    : `workflow-status: the envelope failed its self-check: ${selfCheck.slice(0, 3).join('; ')}\n`;
}
