import { flatten } from '../words.js';

/** HTML that may go into a page as it is. Any plain string is text. */
export interface Markup {
  readonly html: string;
}

export type Content = Markup | string | number | null | undefined | false | readonly Content[];

function serialise(content: Content): string {
  if (content === null || content === undefined || content === false) return '';
  if (typeof content === 'object') return 'html' in content ? content.html : content.map(serialise).join('');
  return flatten(String(content)).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A template tag that escapes its values, for text and for quoted attributes. */
export function markup(strings: TemplateStringsArray, ...values: Content[]): Markup {
  return { html: strings.map((text, at) => text + serialise(values[at])).join('') };
}
