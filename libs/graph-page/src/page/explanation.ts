// What the panel shows of a picked unit. Each unit's part is written once, and the script gathers the parts of all that
// the picked one waits for, so that the page grows with the number of units and not with its square.
import { cardsAt, type Board, type Card } from '../board.js';
import type { Explanation, Fact, Step } from '../details.js';
import { groupBy } from '../lists.js';
import { plainTitle } from '../title.js';
import { markup, type Content, type Markup } from './markup.js';
import { link, badge, commandLine, section, small, tag, type Refer } from './parts.js';

const sourceOf = ({ source, url }: Fact): Content => link(source, url);

const factItem = (fact: Fact): Content => [
  fact.text,
  small([sourceOf(fact), fact.branch !== null && markup` on ${fact.branch}`]),
];

/** Where the facts were read: each place once, and each branch once after its files. */
function sourceList(facts: readonly Fact[]): Markup {
  const lines = [...groupBy(facts, ({ branch }) => branch)].map(([branch, read]) => [
    [...new Map(read.map((fact) => [fact.source, fact])).values()].map((fact) => small(sourceOf(fact))),
    branch !== null && markup`<small class="branch">read on ${branch}</small>`,
  ]);
  return markup`<div class="sources">${lines}</div>`;
}

const stepItem = ({ command, detail, ready }: Step): Markup =>
  markup`<li data-list="steps"><p>${detail}${!ready && tag('later')}</p>${command !== null && commandLine(command)}</li>`;

/** A list with a place where the script puts the items of that name. */
const gathered = (title: string, name: string, first: Content = null, last: Content = null): Markup =>
  markup`<section class="${name}"><h3>${title} <span class="count"></span></h3><ol>${first}<template data-gathers="${name}"></template>${last}</ol></section>`;

/** What a unit adds to the explanations of those that wait for it. */
function part(card: Card, { why, rootCause, facts, steps }: Explanation, refer: Refer): Markup {
  return markup`<template class="part" id="part-u${card.index}" data-waits-on="${card.waitsOn.join(' ')}">\
<li data-list="${rootCause ? 'causes' : 'between'}">${refer(card.index)} ${badge(card.look)}<p>${why}</p>${rootCause && sourceList(facts)}</li>${steps.map(stepItem)}</template>\n`;
}

function explanation(board: Board, card: Card, own: Explanation, awaitedBy: readonly Card[], refer: Refer): Markup {
  const { index, id, title, look, wave, merged, needs, waitsOn } = card;
  const plain = plainTitle(title);
  const marked = (other: Card) =>
    markup`<span class="mark ${other.look.hue}" role="img" aria-label="${other.look.label}" title="${other.look.label}">${other.look.mark}</span>${refer(other.index)}`;
  const ofRun = board.graph.blockers.map(({ detail, remedy }) =>
    stepItem({ command: remedy ?? null, detail, ready: true }),
  );
  return markup`<template id="about-u${index}" data-waits-on="${waitsOn.join(' ')}">${plain !== id && markup`<p class="about-title">${plain}</p>`}
<p class="tags">${badge(look)}${tag(own.status)}${wave !== null && tag(`wave ${wave}`)}</p>
<p class="verdict">It ${own.why}.</p>${[
    gathered('What to do', 'steps', !merged && ofRun, own.steps.map(stepItem)),
    section('Depends on', 'inline whole needs', cardsAt(board, needs), marked),
    gathered('Root causes', 'causes'),
    section('Facts', 'facts', own.facts, factItem),
    gathered('It also waits for', 'between'),
    section('Awaited by', 'inline awaited', awaitedBy, marked),
    section('Notes', 'notes', own.notes, String),
  ]}</template>\n`;
}

export function explanationTemplates(
  board: Board,
  listed: readonly Card[],
  all: readonly Explanation[],
  refer: Refer,
): Content {
  const explanationOf = ({ index, id }: Card): Explanation => {
    const found = all[index];
    if (!found) throw new Error(`${id} has no explanation`);
    return found;
  };
  const waits = board.cards.flatMap((card) => card.waitsOn.map((place) => ({ place, card })));
  const waitsByPlace = groupBy(waits, ({ place }) => place);
  const awaitedBy = ({ index }: Card) => (waitsByPlace.get(index) ?? []).map(({ card }) => card);
  // A listed unit may wait for one that is left out.
  const awaited = new Set(listed.flatMap(({ waitsOn }) => cardsAt(board, waitsOn)));
  for (const { waitsOn } of awaited) for (const other of cardsAt(board, waitsOn)) awaited.add(other);
  const waveOf = ({ wave }: Card) => wave ?? board.cards.length + 1;
  const inOrder = board.ordered.filter((card) => awaited.has(card)).sort((a, b) => waveOf(a) - waveOf(b));
  return [
    listed.map((card) => explanation(board, card, explanationOf(card), awaitedBy(card), refer)),
    inOrder.map((card) => part(card, explanationOf(card), refer)),
  ];
}
