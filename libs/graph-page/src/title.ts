import MarkdownIt from 'markdown-it';
import type { Unit } from './graph.js';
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

const lettersOf = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** The title, where the id alone does not tell what a unit is: for `BACK-239`, but not for `07-csv` or `sign-in`. */
export function captionOf({ id, key = id, title }: Pick<Unit, 'id' | 'key' | 'title'>): string {
  if (!id.endsWith(key)) return '';
  const text = plainTitle(title);
  const name = id.slice(id.lastIndexOf(':') + 1);
  const isSlugOfTitle = /\p{L}$/u.test(name) && lettersOf(text).startsWith(lettersOf(name));
  return isSlugOfTitle || text === name ? '' : text;
}
