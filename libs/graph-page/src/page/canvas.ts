// The picture: a button for each unit, over one SVG for each of the two views.
import type { Card } from '../board.js';
import { groupBy } from '../lists.js';
import { CARD, COLUMN_WIDTH, type Layout } from '../layout.js';
import { markup, type Markup } from './markup.js';

/** `all` is the view with the merged units, or null when there is none to unfold. */
export interface Views {
  open: Layout;
  all: Layout | null;
}

function unitButton({ index, id, title, standing, look, critical, detail, short }: Card): Markup {
  const { mark, label, hue } = look;
  const classes = ['unit', hue, standing, critical ? 'critical' : ''].join(' ');
  const name = `${id}, ${label}${critical ? ', on the critical path' : ''}${title === '' ? '' : `: ${title}`}`;
  return markup`<button type="button" id="u${index}" class="${classes}" aria-pressed="false" aria-label="${name}" title="${name}">\
<span class="id">${id}</span><span class="title">${title}</span>\
<span class="line"><span class="standing">${mark} ${label}</span><span class="detail">${detail}</span></span>\
<span class="short">${mark} ${short}</span>\
${critical && markup`<span class="flag">critical</span>`}</button>\n`;
}

function bands({ drawing: { cards, columns }, height }: Layout): Markup[] {
  const headingOf = ({ merged, wave }: Card) => (merged ? 'Merged' : wave === null ? 'Unscheduled' : `Wave ${wave}`);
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

export function canvas({ open, all }: Views): Markup {
  // Tab goes down each column, and then to the next.
  const placed = ({ corners }: Layout) => [...corners].sort(([, a], [, b]) => a.x - b.x || a.y - b.y);
  const cards = [...(all ? placed(all).filter(([{ merged }]) => merged) : []), ...placed(open)];
  return markup`<div id="canvas"><svg class="defs" aria-hidden="true"><defs>${heads()}</defs></svg>
${picture('open', open)}${all && picture('all', all)}
${cards.map(([card]) => unitButton(card))}</div>`;
}

/** The content security policy allows no `style` attribute, so positions are rules. */
export function placementRules({ open, all }: Views): string {
  const rules = (scope: string, layout: Layout | null) =>
    [...(layout?.corners ?? [])].map(([{ index }, { x, y }]) => `${scope}#u${index}{left:${x}px;top:${y}px}`).join('');
  return `.unit{width:${CARD.width}px;height:${CARD.height}px}\n${rules('', open)}\n${rules('.unfolded ', all)}\n`;
}
