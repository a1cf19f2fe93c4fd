// What the side panel shows: the plan at first, and a unit's explanation once one is picked.
import { sanitize } from '@workflow-status/roadmap-parser';
import { groupBy } from '../../collections.js';
import type { ChainLink, Explanation, ExplanationStep, Fact } from '../../explain/explanation.js';
import { sourceText } from '../../explain/source-text.js';
import type { Plan } from '../../plan/plan.js';
import { idsOf, type Card } from '../../views/board.js';
import { LOOKS } from '../../views/looks.js';
import type { Standing } from '../../views/standing.js';
import { elide } from '../../views/text.js';
import { some } from '../../words.js';
import { markup, type Content, type Markup } from './markup.js';

/** A unit's id, as a button where it names one unit of the picture. */
export type Refer = (id: string) => Markup;

export function createRefer(drawn: readonly Card[]): Refer {
  const byId = groupBy(drawn, ({ unit }) => unit.id);
  return (id) => {
    const [card, twin] = byId.get(id) ?? [];
    return card && !twin
      ? markup`<button type="button" class="ref" data-unit="u${card.index}">${sanitize(id)}</button>`
      : markup`<b>${sanitize(id)}</b>`;
  };
}

export function badge(standing: Standing): Markup {
  const { mark, label, hue } = LOOKS[standing];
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

function stepItem({ command, branch, detail, ready }: ExplanationStep): Content {
  const later = !ready && markup` <span class="tag">later</span>`;
  if (command === null) return [detail, later];
  const where = branch === null || detail.endsWith(branch) ? '' : `, on ${branch}`;
  return [markup`<code>${command}</code>`, later, small(detail + where)];
}

function factItem({ text, source }: Fact): Content {
  const where = sourceText(source);
  const { url } = source;
  const linked = url !== null && /^https?:\/\//i.test(url);
  return [text, small(linked ? markup`<a href="${url}" rel="noreferrer">${where}</a>` : where)];
}

export function explanationPanel(card: Card, explanation: Explanation, refer: Refer): Markup {
  const { id, title, status, standing, why, chain, steps, notes } = explanation;
  const [own, ...awaited] = chain;
  const causes = awaited.filter(({ root_cause }) => root_cause);
  const between = awaited.filter(({ root_cause }) => !root_cause);
  const linkItem = (link: ChainLink) => markup`${refer(link.id)} ${badge(link.standing)}${small(link.why)}`;
  return markup`<template id="about-u${card.index}"><h2>${sanitize(id)}</h2><p class="muted">${sanitize(title)}</p>
<p>${badge(standing)} <span class="tag">${status}</span>${card.wave !== null && markup` <span class="tag">wave ${card.wave}</span>`}</p>
<p>It ${why}.</p>${[
    list('Root causes', 'plain', causes, linkItem),
    list('What to do', 'steps', steps, stepItem),
    list('Facts', 'plain', own?.facts ?? [], factItem),
    list('It also waits for', 'plain', between, linkItem),
    list('Awaited by', 'inline', idsOf(card.awaitedBy), refer),
    list('Notes', 'plain muted', notes, String),
  ]}</template>\n`;
}

export function planPanel(plan: Plan, refer: Refer): Markup {
  const { units, critical_path: path, overlaps, unscheduled, run_blockers: blockers, notes } = plan;
  const startable = plan.startable.toSorted((a, b) => (b.unblocks ?? 0) - (a.unblocks ?? 0));
  const forPeople = units.filter(({ standing }) => standing === 'needs-input' || standing === 'awaiting-merge');
  return markup`<template id="about-plan"><h2>The plan</h2><p class="muted">Pick a unit to see why it is where it is.</p>${[
    list('The run is blocked', 'plain', blockers, ({ id, detail }) => [markup`<b>${id}</b>`, small(detail)]),
    list('Startable now', 'plain', startable, ({ id, command, unblocks }) => [
      refer(id),
      unblocks !== null && unblocks > 0 && markup` <span class="tag">unblocks ${unblocks}</span>`,
      small(markup`<code>${command}</code>`),
    ]),
    list('Waiting for a person', 'plain', forPeople, ({ id, why }) => [refer(id), small(why)]),
    list('Overlapping branches', 'plain', overlaps, ({ branches, files }) => [
      some(branches.map(({ branch }) => branch)),
      small(some(files)),
    ]),
    list('Critical path', 'inline path', path.length > 1 ? path : [], refer),
    list('Unscheduled', 'plain', unscheduled, ({ id, detail }) => [refer(id), small(detail)]),
    list('Notes', 'plain muted', notes, String),
  ]}</template>\n`;
}
