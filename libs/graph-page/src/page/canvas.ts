// The picture: a button for each unit, over one SVG for each of the two views.
import type { Card } from '../board.js';
import type { Explanation } from '../details.js';
import { groupBy } from '../lists.js';
import { CARD, COLUMN_WIDTH, type Layout } from '../layout.js';
import { captionOf, plainTitle } from '../title.js';
import { markup, type Markup } from './markup.js';

/** `all` is the view with the merged units, or null when there is none to unfold. */
export interface Views {
  open: Layout;
  all: Layout | null;
}

/** From far away, `BACK-239` is `239`. */
const KEY_PREFIX = /^[A-Za-z]+-(?=\d)/;

const headingOf = ({ merged, wave }: Card) => (merged ? 'Merged' : wave === null ? 'Unscheduled' : `Wave ${wave}`);

function unitButton(card: Card, why: string | undefined, undrawn = false): Markup {
  const { index, id, key = id, aliases = [], detail, look, merged, critical, next } = card;
  const [plain, caption] = [plainTitle(card.title), captionOf(card)];
  const title = plain === id ? '' : plain;
  const kinds = { merged, critical, next, undrawn, captioned: caption !== '' };
  const classes = ['unit', look.hue, ...Object.entries(kinds).flatMap(([kind, is]) => (is ? kind : []))];
  const name = [id, look.label, next && 'next', critical && 'on the critical path', title].filter(Boolean).join(', ');
  return markup`<button type="button" id="u${index}" class="${classes.join(' ')}" tabindex="-1" aria-pressed="false" \
title="${name}" data-id="${id}" data-key="${key}" data-aliases="${aliases.join(' ')}">\
<span class="id" data-mark="${look.mark}">${id}</span><span class="title">${title}</span>\
<span class="line"><span class="standing">${look.mark} ${look.label}</span><span class="detail">${detail}</span></span>\
<span class="why">${card.waitsOn.length > 0 && why}</span><span class="short" data-mark="${look.mark}"><span>${key.replace(KEY_PREFIX, '')}</span></span>\
<span class="flags">${next && markup`<span class="flag next">next</span>`}${critical && markup`<span class="flag">critical</span>`}</span></button>\n`;
}

function bands({ drawing: { cards, columns }, height }: Layout): Markup[] {
  return [...groupBy(cards, headingOf)].map(([heading, members]) => {
    const places = members.map((card) => columns.get(card) ?? 0);
    const [left, right] = [Math.min(...places) * COLUMN_WIDTH, (Math.max(...places) + 1) * COLUMN_WIDTH];
    const wave = members[0]?.wave ?? null;
    return markup`<g class="band"><rect x="${left + 16}" y="4" width="${right - left - 32}" height="${height - 12}" rx="14"/>\
<text class="long" x="${left + 32}" y="30">${heading}</text><text class="brief" x="${left + 32}" y="40">${wave ?? heading}</text></g>`;
  });
}

function picture(name: keyof Views, layout: Layout): Markup {
  const { width, height, paths } = layout;
  // The critical path is drawn last, and so on top.
  const arrows = [...paths]
    .sort(([a], [b]) => Number(a.critical) - Number(b.critical))
    .map(([{ from, to, critical, span }, path]) => {
      const kind = critical ? 'critical' : span < 1 ? 'back' : from.merged ? 'met' : '';
      return markup`<path class="arrow ${kind}" data-from="u${from.index}" data-to="u${to.index}" d="${path}"/>\n`;
    });
  return markup`<svg id="view-${name}" width="${width}" height="${height}" aria-hidden="true">${bands(layout)}\n${arrows}</svg>`;
}

const heads = (): Markup[] =>
  ['plain', 'critical', 'back', 'lit'].map(
    (kind) =>
      markup`<marker id="head-${kind}" markerUnits="userSpaceOnUse" markerWidth="10" markerHeight="10" refX="8" refY="5" orient="auto"><path d="M0 0L10 5L0 10z"/></marker>`,
  );

/** A narrow screen shows the same buttons as a list, and so they come under headings. Only a search shows `undrawn`. */
export function canvas({ open, all }: Views, undrawn: readonly Card[], explanations: readonly Explanation[]): Markup {
  const groups = [...groupBy((all ?? open).drawing.cards, headingOf)].map(
    ([heading, cards]) => markup`<section class="${cards[0]?.merged && 'merged'}"><h3>${heading}</h3>
${cards.map((card) => unitButton(card, explanations[card.index]?.why))}</section>`,
  );
  const others = undrawn.map((card) => unitButton(card, explanations[card.index]?.why, true));
  return markup`<div id="canvas"><svg class="defs" aria-hidden="true"><defs>${heads()}</defs></svg>
${picture('open', open)}${all && picture('all', all)}
${groups}${others.length > 0 && markup`<section class="undrawn"><h3>Not drawn</h3>${others}</section>`}</div>`;
}

/** The content security policy allows no `style` attribute, so positions are rules. */
export function placementRules({ open, all }: Views): string {
  const rules = (scope: string, layout: Layout | null) =>
    [...(layout?.corners ?? [])].map(([{ index }, { x, y }]) => `${scope}#u${index}{left:${x}px;top:${y}px}`).join('');
  return `#canvas{--card-width:${CARD.width}px;--card-height:${CARD.height}px}\n${rules('', open)}\n${rules('.unfolded ', all)}\n`;
}
