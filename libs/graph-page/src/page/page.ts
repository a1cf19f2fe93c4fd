import { createHash } from 'node:crypto';
import { SCRIPT, STYLES } from '../../generated/assets.js';
import { boardOf, type Board, type Card } from '../board.js';
import { draw, largest, mergedCards, openCards } from '../drawing.js';
import type { Details } from '../details.js';
import type { Graph } from '../graph.js';
import { layOut, layoutCost } from '../layout.js';
import { groupBy } from '../lists.js';
import { count } from '../words.js';
import { canvas, placementRules, type Views } from './canvas.js';
import { markup, type Markup } from './markup.js';
import { explanationTemplates } from './explanation.js';
import { overview } from './overview.js';
import { badge, commandLine, createRefer } from './parts.js';

// Layout takes more than linear time, and a larger picture cannot be read anyway.
const MAX_OPEN = 500;
const MAX_MERGED = 250;
const MAX_LAYOUT_COST = 4000;
/** Each unit that can be found and explained adds about 3 kB to the page. */
const MAX_LISTED = 2000;

function viewsOf(board: Board): Views {
  const affordable = (cards: Card[]) => {
    const drawing = draw(board, cards);
    return layoutCost(drawing) <= MAX_LAYOUT_COST ? drawing : null;
  };
  const open = largest(openCards(board), MAX_OPEN, affordable);
  const all = largest(mergedCards(board, open.cards), MAX_MERGED, (merged) => affordable([...open.cards, ...merged]));
  return { open: layOut(open), all: all.cards.length > open.cards.length ? layOut(all) : null };
}

/** The units that the picture has no room for, but the search finds. */
function undrawnCards(board: Board, drawn: readonly Card[]): Card[] {
  const shown = new Set(drawn);
  const wanted = [...openCards(board), ...mergedCards(board, drawn)];
  return wanted.filter((card) => !shown.has(card)).slice(0, MAX_LISTED - drawn.length);
}

function lead({ next, blockers }: Graph, { question }: Details): Markup {
  if (question) return markup`<b>A person has to answer first</b>`;
  if (blockers.some(({ remedy }) => remedy === undefined)) return markup`<b>Nothing can run</b>`;
  return next ? markup`<span class="label">Next</span>${commandLine(next.command)}` : markup`<b>Nothing to run</b>`;
}

function header(graph: Graph, details: Details): Markup {
  const { name, commit } = details.repository;
  return markup`<header><div class="about-run"><h1>${name}</h1>\
${commit !== null && markup`<code id="commit" title="commit ${commit}">${commit.slice(0, 7)}</code>`}\
<span id="state" class="badge ${graph.state.hue}">${graph.state.label}</span><p class="muted">${details.summary}</p></div>
<div id="next">${lead(graph, details)}</div></header>`;
}

function toolbar({ cards }: Board, { all }: Views): Markup {
  const mergedOf = (some: readonly Card[]) => some.filter((card) => card.merged).length;
  const [merged, drawn] = [mergedOf(cards), mergedOf(all?.drawing.cards ?? [])];
  return markup`<div class="toolbar"><h2>Units</h2><input id="find" type="search" placeholder="Find a unit" aria-label="Find a unit" autocomplete="off">\
${all && markup`<label><input id="unfold" type="checkbox" autocomplete="off"> Show ${drawn < merged ? `${drawn} of ${merged}` : merged} merged</label>`}\
<span id="found" class="muted" role="status"></span>\
<span class="zoom"><button type="button" id="zoom-out" aria-label="Zoom out">−</button><button type="button" id="zoom-fit">Fit</button><button type="button" id="zoom-in" aria-label="Zoom in">+</button></span></div>`;
}

const KEYS = markup`<ul id="keys" aria-label="Keys"><li><kbd>/</kbd> find</li><li><kbd>←</kbd><kbd>↑</kbd><kbd>↓</kbd><kbd>→</kbd> move</li>\
<li><kbd>Enter</kbd> pick</li><li><kbd>P</kbd> panel</li><li><kbd>Esc</kbd> overview</li><li><kbd>+</kbd><kbd>−</kbd><kbd>0</kbd> zoom</li></ul>`;

function legend(board: Board): Markup {
  const byStanding = groupBy(board.cards, ({ standing }) => standing);
  const items = Object.entries(board.graph.looks).map(([standing, look]) => {
    const members = byStanding.get(standing);
    return members !== undefined && markup`<li>${badge({ ...look, label: `${look.label} ${members.length}` })}</li>`;
  });
  const path = board.cards.some(({ critical }) => critical) && markup`<li class="key">critical path</li>`;
  return markup`<ul class="legend" aria-label="Units by state">${items}${path}</ul>`;
}

function notice({ cards }: Board, { open, all }: Views, listed: number): Markup | false {
  if (cards.length === 0) return markup`<p class="notice">No unit was found.</p>`;
  const drawn = (all ?? open).corners;
  const unmerged = cards.filter((card) => !card.merged && !drawn.has(card)).length;
  const missing = cards.length - listed;
  const sentences = [
    open.corners.size + unmerged === 0 && 'There is no unmerged unit.',
    unmerged > 0 && `The picture has no room for ${count(unmerged, 'unmerged unit')}.`,
    missing > 0
      ? `The search lacks ${count(missing, 'unit')}: ask workflow-status explain.`
      : unmerged > 0 && 'The search finds all.',
  ].filter(Boolean);
  return sentences.length > 0 && markup`<p class="notice">${sentences.join(' ')}</p>`;
}

const hashOf = (text: string) => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

/** One HTML file that asks for nothing else. */
export function page(graph: Graph, details: Details): string {
  const board = boardOf(graph);
  const views = viewsOf(board);
  const { cards } = (views.all ?? views.open).drawing;
  const undrawn = undrawnCards(board, cards);
  const listed = [...cards, ...undrawn];
  const refer = createRefer(board, listed);
  const styles = STYLES + placementRules(views);
  const policy = `default-src 'none'; script-src ${hashOf(SCRIPT)}; style-src ${hashOf(styles)}; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'`;
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${{ html: policy }}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${details.repository.name} · ${graph.state.label}</title>
<style>${{ html: styles }}</style>
</head>
<body>
${header(graph, details)}
<main>${toolbar(board, views)}${notice(board, views, listed.length)}
<div id="viewport" role="group" aria-label="Dependency graph" aria-describedby="keys"><div id="sizer">${canvas(views, undrawn, details.explanations)}</div></div>
<div class="foot">${legend(board)}${KEYS}</div></main>
<aside id="panel" aria-label="Details">${overview(board, details, refer)}
<section id="about" tabindex="0" aria-label="The picked unit" hidden><div class="bar"><h2 id="picked"></h2><button type="button" id="close" aria-label="Back to the overview">✕</button></div><div id="explanation"></div></section>
<section id="results" tabindex="0" aria-label="Search results" hidden></section></aside>
${explanationTemplates(board, listed, details.explanations, refer)}\
<script>${{ html: SCRIPT }}</script>
</body>
</html>
`.html;
}
