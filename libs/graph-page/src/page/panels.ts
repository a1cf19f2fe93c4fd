// What the side panel shows: the plan at first, and a unit's explanation once one is picked.
import { cardsAt, type Board, type Card } from '../board.js';
import type { Explanation, Fact, Link, Look, Plan, Step } from '../graph.js';
import { elide, groupBy } from '../lists.js';
import { some } from '../words.js';
import { markup, type Content, type Markup } from './markup.js';

/** A unit's id, as a button where it names one unit of the picture. */
export type Refer = (id: string) => Markup;

export function createRefer(drawn: readonly Card[]): Refer {
  const byId = groupBy(drawn, ({ id }) => id);
  return (id) => {
    const [card, twin] = byId.get(id) ?? [];
    return card && !twin
      ? markup`<button type="button" class="ref" data-unit="u${card.index}">${id}</button>`
      : markup`<b>${id}</b>`;
  };
}

export function badge({ mark, label, hue }: Look): Markup {
  return markup`<span class="badge ${hue}">${mark} ${label}</span>`;
}

/** Both ends of a list, so that the page grows with the number of units and not with its square. */
function list<T>(title: string, kind: string, items: readonly T[], render: (item: T) => Content): Markup | false {
  const { head, omitted, tail } = elide(items, 8, 3);
  const rows = (shown: T[]) => shown.map((item) => markup`<li>${render(item)}</li>`);
  const gap = omitted > 0 && markup`<li class="gap">… ${omitted} more</li>`;
  return items.length > 0 && markup`<h3>${title}</h3><ol class="${kind}">${rows(head)}${gap}${rows(tail)}</ol>`;
}

const small = (content: Content) => markup`<small>${content}</small>`;

function stepItem({ command, branch, detail, ready }: Step): Content {
  const later = !ready && markup` <span class="tag">later</span>`;
  if (command === null) return [detail, later];
  const where = branch === null || detail.endsWith(branch) ? '' : `, on ${branch}`;
  return [markup`<code>${command}</code>`, later, small(detail + where)];
}

function factItem({ text, where, url }: Fact): Content {
  const linked = url !== null && /^https?:\/\//i.test(url);
  return [text, small(linked ? markup`<a href="${url}" rel="noreferrer">${where}</a>` : where)];
}

export function explanationPanel(board: Board, card: Card, explanation: Explanation, refer: Refer): Markup {
  const { id, title, look } = card;
  const { status, why, facts, awaited, steps, notes } = explanation;
  const awaitedBy = cardsAt(board, card.awaitedBy).map((other) => other.id);
  const causes = awaited.filter(({ rootCause }) => rootCause);
  const between = awaited.filter(({ rootCause }) => !rootCause);
  const linkItem = (link: Link) => markup`${refer(link.id)} ${badge(link.look)}${small(link.why)}`;
  return markup`<template id="about-u${card.index}"><h2>${id}</h2><p class="muted">${title}</p>
<p>${badge(look)} <span class="tag">${status}</span>${card.wave !== null && markup` <span class="tag">wave ${card.wave}</span>`}</p>
<p>It ${why}.</p>${[
    list('Root causes', 'plain', causes, linkItem),
    list('What to do', 'steps', steps, stepItem),
    list('Facts', 'plain', facts, factItem),
    list('It also waits for', 'plain', between, linkItem),
    list('Awaited by', 'inline', awaitedBy, refer),
    list('Notes', 'plain muted', notes, String),
  ]}</template>\n`;
}

export function planPanel(board: Board, plan: Plan, refer: Refer): Markup {
  const { forPeople, overlaps, unscheduled, notes } = plan;
  const { blockers, criticalPath } = board.graph;
  const path = cardsAt(board, criticalPath).map(({ id }) => id);
  const startable = plan.startable.toSorted((a, b) => (b.unblocks ?? 0) - (a.unblocks ?? 0));
  return markup`<template id="about-plan"><h2>The plan</h2><p class="muted">Pick a unit to see why it is where it is.</p>${[
    list('The run is blocked', 'plain', blockers, ({ id, detail }) => [markup`<b>${id}</b>`, small(detail)]),
    list('Startable now', 'plain', startable, ({ id, command, unblocks }) => [
      refer(id),
      unblocks !== null && unblocks > 0 && markup` <span class="tag">unblocks ${unblocks}</span>`,
      small(markup`<code>${command}</code>`),
    ]),
    list('Waiting for a person', 'plain', forPeople, ({ id, why }) => [refer(id), small(why)]),
    list('Overlapping branches', 'plain', overlaps, ({ branches, files }) => [some(branches), small(some(files))]),
    list('Critical path', 'inline path', path.length > 1 ? path : [], refer),
    list('Unscheduled', 'plain', unscheduled, ({ id, detail }) => [refer(id), small(detail)]),
    list('Notes', 'plain muted', notes, String),
  ]}</template>\n`;
}
