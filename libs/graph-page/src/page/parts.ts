// The pieces that the overview and the explanations share.
import { cardsAt, type Board, type Card } from '../board.js';
import type { Look } from '../graph.js';
import { captionOf } from '../title.js';
import { markup, type Content, type Markup } from './markup.js';

/** The id of the unit at a place, as a button if the page has it, and its title if the id says too little. */
export type Refer = (place: number) => Content;

export function createRefer(board: Board, listed: readonly Card[]): Refer {
  const onPage = new Set(listed);
  return (place) =>
    cardsAt(board, [place]).map((card) => {
      const caption = captionOf(card);
      return [
        onPage.has(card)
          ? markup`<button type="button" class="ref" data-unit="u${place}">${card.id}</button>`
          : markup`<b>${card.id}</b>`,
        caption !== '' && markup` <span class="caption">${caption}</span>`,
      ];
    });
}

export const badge = ({ mark, label, hue }: Look): Markup => markup`<span class="badge ${hue}">${mark} ${label}</span>`;

export const tag = (text: string): Markup => markup` <span class="tag">${text}</span>`;

/** An address that a browser would only open. */
export const isWebAddress = (url: string): boolean => /^https?:\/\//i.test(url);

/** It opens beside the page, so that the reader keeps the place in a list. */
export const link = (text: string, url: string | null): Content =>
  url !== null && isWebAddress(url) ? markup`<a href="${url}" target="_blank" rel="noreferrer">${text}</a>` : text;

export const small = (content: Content): Markup => markup`<small>${content}</small>`;

/** A longer one is a sentence, and is set as prose. */
const LONG_COMMAND = 60;

export const commandLine = (command: string): Markup =>
  markup`<div class="command${command.length > LONG_COMMAND && markup` long`}"><code>${command}</code><button type="button" class="copy" aria-description="${command}" aria-live="polite">Copy</button></div>`;

/** Past this, a list would make the page slow to open. */
const MAX_ITEMS = 1000;

/** A list under a heading, or nothing if it is empty. The script folds one that is long. */
export function section<T>(title: string, kind: string, items: readonly T[], render: (item: T) => Content): Content {
  const rows = items.slice(0, MAX_ITEMS).map((item) => markup`<li>${render(item)}</li>`);
  const rest = items.length > MAX_ITEMS && small(`The last ${items.length - MAX_ITEMS} are not on this page.`);
  return (
    items.length > 0 &&
    markup`<section class="${kind}"><h3>${title} <span class="count">${items.length}</span></h3><ol>${rows}</ol>${rest}</section>`
  );
}
