import MarkdownIt from 'markdown-it';
import { clip } from './words.js';

const MAX_SOURCE = 2000;
const MAX_TITLE = 160;

// With HTML off, `List<T>` stays what it is.
const markdown = new MarkdownIt({ html: false });

/** What a reader sees of inline Markdown, less what is struck through. */
export function plainTitle(source: string): string {
  const [line] = markdown.parseInline(source.slice(0, MAX_SOURCE).replace(/<br\s*\/?>/gi, ' '), {});
  let struck = 0;
  const words = (line?.children ?? []).map(({ type, nesting, tag, content }) => {
    if (tag === 's') struck += nesting;
    return struck > 0 ? '' : type.endsWith('break') ? ' ' : content;
  });
  return clip(words.join(''), MAX_TITLE);
}
