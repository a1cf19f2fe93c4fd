import { scan } from '../markdown/scan.js';
import { isContent } from '../markdown/sections.js';
import { plain } from '../text.js';

const DATE = /(?<!\d)\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])(?!\d)/;

/**
 * The `YYYY-MM-DD` of a ship report or product audit: the one in its name (a path will do), else on its `Run date:`
 * line or in its `PRODUCT AUDIT` title. Null when it gives none.
 */
export function reportDate(fileName: string, text: string | null): string | null {
  const named = DATE.exec(fileName.slice(fileName.lastIndexOf('/') + 1))?.[0];
  if (named !== undefined || text === null) return named ?? null;
  const dated = scan(text, fileName).lines.find((line) =>
    line.kind === 'heading'
      ? line.name.startsWith('product audit') && DATE.test(line.text)
      : isContent(line) && /^run date ?:/i.test(plain(line.text)),
  );
  return DATE.exec(dated?.text ?? '')?.[0] ?? null;
}
