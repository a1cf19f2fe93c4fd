import { createHash } from 'node:crypto';
import { SCRIPT, STYLES } from '../../generated/assets.js';
import { boardOf, type Board, type Card } from '../board.js';
import { draw, largest, mergedCards, openCards } from '../drawing.js';
import type { Details, Graph, Hue } from '../graph.js';
import { layOut, layoutCost } from '../layout.js';
import { groupBy } from '../lists.js';
import { count } from '../words.js';
import { canvas, placementRules, type Views } from './canvas.js';
import { markup, type Markup } from './markup.js';
import { badge, createRefer, explanationPanel, planPanel } from './panels.js';

// Layout takes more than linear time, and a larger picture cannot be read anyway.
const MAX_OPEN = 500;
const MAX_MERGED = 250;
const MAX_LAYOUT_COST = 4000;

const STATE_HUES: Partial<Record<string, Hue>> = {
  OK: 'green',
  CONTINUE: 'blue',
  NEEDS_INPUT: 'amber',
  BLOCKED: 'red',
};

function viewsOf(board: Board): Views {
  const affordable = (cards: Card[]) => {
    const drawing = draw(board, cards);
    return layoutCost(drawing) <= MAX_LAYOUT_COST ? drawing : null;
  };
  const open = largest(openCards(board), MAX_OPEN, affordable);
  const all = largest(mergedCards(board, open.cards), MAX_MERGED, (merged) => affordable([...open.cards, ...merged]));
  return { open: layOut(open), all: all.cards.length > open.cards.length ? layOut(all) : null };
}

function header({ state, summary, next }: Graph): Markup {
  const { branch } = next;
  const why = branch === null || next.why.endsWith(branch) ? next.why : `${next.why}, on ${branch}`;
  const command =
    next.command === null
      ? markup`<b>Nothing to run</b>`
      : markup`<span class="label">Next</span><code id="next">${next.command}</code><button type="button" id="copy" aria-live="polite">Copy</button>`;
  return markup`<header><div class="lead"><h1 class="${STATE_HUES[state] ?? 'grey'}">${state}</h1>${command}<span class="muted">${why}</span></div>
<p class="muted">${summary}</p></header>`;
}

function toolbar({ cards }: Board, { all }: Views): Markup {
  const merged = cards.filter((card) => card.merged).length;
  return markup`<div class="toolbar"><input id="find" type="search" placeholder="Find a unit" aria-label="Find a unit">\
${all && markup`<label><input id="unfold" type="checkbox" autocomplete="off"> Show ${merged} merged</label>`}\
<span id="found" class="muted" role="status"></span>\
<span class="zoom"><button type="button" id="zoom-out" aria-label="Zoom out">−</button><button type="button" id="zoom-fit">Fit</button><button type="button" id="zoom-in" aria-label="Zoom in">+</button></span></div>`;
}

function legend(board: Board): Markup {
  const byStanding = groupBy(board.cards, ({ standing }) => standing);
  const items = Object.entries(board.graph.looks).map(([standing, look]) => {
    const members = byStanding.get(standing);
    return members !== undefined && markup`<li>${badge(look)} ${members.length}</li>`;
  });
  const path = board.cards.some(({ critical }) => critical) && markup`<li class="key">critical path</li>`;
  return markup`<ul class="legend" aria-label="Units by state">${items}${path}</ul>`;
}

function notice({ cards }: Board, { open, all }: Views): Markup | false {
  const drawn = (all ?? open).corners;
  const left = cards.filter((card) => !drawn.has(card));
  const unmerged = left.filter((card) => !card.merged).length;
  if (left.length === 0) return open.corners.size === 0 && markup`<p class="notice">There is no unmerged unit.</p>`;
  return markup`<p class="notice">The roadmap is too large to draw whole: ${count(unmerged, 'unmerged unit')} and \
${left.length - unmerged} merged are left out. <code>workflow-status plan --json</code> lists every unmerged one.</p>`;
}

const hashOf = (text: string) => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

/** One HTML file that asks for nothing else. */
export function page(graph: Graph, { plan, explain }: Details): string {
  const board = boardOf(graph);
  const views = viewsOf(board);
  const { cards } = (views.all ?? views.open).drawing;
  const refer = createRefer(cards);
  const styles = STYLES + placementRules(views);
  const policy = `default-src 'none'; script-src ${hashOf(SCRIPT)}; style-src ${hashOf(styles)}; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'`;
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${{ html: policy }}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${graph.state} · workflow-status</title>
<style>${{ html: styles }}</style>
</head>
<body>
${header(graph)}
<main>${toolbar(board, views)}${notice(board, views)}
<div id="viewport" role="group" aria-label="Dependency graph. The arrow keys move between units."><div id="sizer">${canvas(views)}</div></div>
${legend(board)}</main>
<aside aria-label="Details" tabindex="-1"><button type="button" id="close" aria-label="Back to the plan" hidden>✕</button><div id="panel" aria-live="polite"></div></aside>
${planPanel(board, plan, refer)}${cards.map((card) => explanationPanel(board, card, explain(card.index), refer))}\
<script>${{ html: SCRIPT }}</script>
</body>
</html>
`.html;
}
