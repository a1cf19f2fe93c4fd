import { boardOf, type Board, type Card } from './board.js';
import { draw, largest, openCards, type Arrow, type Drawing } from './drawing.js';
import type { Graph, Hue } from './graph.js';
import { plainTitle } from './title.js';
import { clip, count, some } from './words.js';

// Mermaid's defaults refuse a diagram at 50,000 characters or 500 edges, and a diagram cannot raise them.
const MAX_CHARACTERS = 49_000;
const MAX_ARROWS = 499;
const MAX_UNITS = 250;
const MAX_LINE = 48;

/** Fill and text are both set, so that a node reads the same on a light page and on a dark one. */
const STYLES: Record<Hue, string> = {
  green: 'fill:#dcfce7,stroke:#15803d,color:#14532d',
  blue: 'fill:#dbeafe,stroke:#1d4ed8,color:#1e3a8a',
  purple: 'fill:#ede9fe,stroke:#6d28d9,color:#4c1d95',
  amber: 'fill:#fef3c7,stroke:#b45309,color:#78350f',
  red: 'fill:#fee2e2,stroke:#b91c1c,color:#7f1d1d',
  grey: 'fill:#f1f5f9,stroke:#64748b,color:#1e293b',
};

/**
 * Even in quotes, Mermaid reads HTML, Markdown and `%%` directives, and takes any line that holds `direction TB` for a
 * statement: entities stop those. It looks for maths (`$$`), `\n`, icons (`fa:fa-`) and its own stand-ins for the ends
 * of an entity (`ﬂ°`, `¶ß`) after it has decoded them, so those are split by an invisible word joiner.
 */
const escape = (text: string): string =>
  clip(text, MAX_LINE)
    .replace(/\$(?=\$)|\\(?=n)|:(?=fa-)|ﬂ(?=°)|¶(?=ß)/g, '$&\u2060')
    .replace(/[!-+./:-@[-`{-~\u2060]|(?<=direction) /gi, (character) => `#${character.codePointAt(0)};`);

const nodeId = ({ index }: Card) => `u${index}`;

function nodeLine(card: Card): string {
  const { id, title, look, critical, outside = [] } = card;
  const { mark, label, hue } = look;
  const lines = [
    `<b>${escape(id)}</b>`,
    escape(plainTitle(title)),
    `${mark} ${label}${critical ? ' · critical path' : ''}`,
    outside.length > 0 ? escape(`waits for ${some(outside)}`) : '',
  ];
  return `${nodeId(card)}["${lines.filter((line) => line !== '').join('<br>')}"]:::${hue}`;
}

const arrowLine = ({ from, to, critical, span }: Arrow) =>
  `${nodeId(from)} ${critical ? '==>' : span < 1 ? '-.->' : '-->'} ${nodeId(to)}`;

function caption({ graph, cards }: Board, drawn: number): string {
  const { state, next, blockers } = graph;
  const merged = cards.filter((card) => card.merged).length;
  const omitted = cards.length - merged - drawn;
  const ofRun = blockers.map(({ id }) => id);
  return [
    `<b>${escape(ofRun.length > 0 ? `${state.label} on ${ofRun.join(', ')}` : state.label)}</b>`,
    next === null ? 'nothing to run' : `next ${escape(next.command)}`,
    ...(merged > 0 ? [`${count(merged, 'merged unit')} not drawn`] : []),
    ...(omitted > 0 ? [`${count(omitted, 'more unit')} left out to fit`] : []),
  ].join('<br>');
}

function diagram(board: Board, { cards, arrows }: Drawing): string {
  const hues = [...new Set(cards.map(({ look }) => look.hue))];
  const statements = [
    `status(["${caption(board, cards.length)}"])`,
    ...cards.map(nodeLine),
    ...arrows.map(arrowLine),
    ...hues.map((hue) => `classDef ${hue} ${STYLES[hue]}`),
  ];
  return ['```mermaid', 'flowchart LR', ...statements.map((line) => `  ${line}`), '```', ''].join('\n');
}

/** A fenced flowchart of the unmerged units, cut to what Mermaid will render. */
export function mermaid(graph: Graph): string {
  const board = boardOf(graph);
  return largest(openCards(board), MAX_UNITS, (cards) => {
    const drawing = draw(board, cards);
    const text = diagram(board, drawing);
    return drawing.arrows.length <= MAX_ARROWS && text.length <= MAX_CHARACTERS ? text : null;
  });
}
