import { sanitize } from '@workflow-status/roadmap-parser';
import {
  elide,
  elidedLines,
  noteSection,
  paragraphs,
  runBlockerSection,
  section,
  type TextOptions,
} from '../text/sections.js';
import { standingCell } from '../text/standings.js';
import { painter, type Paint } from '../text/terminal.js';
import type { ChainLink, ExplainedHold, Explanation, ExplanationStep } from './explanation.js';
import { sourceText } from './source-text.js';
import { stepReason } from './steps.js';

const MAX_INDENT = 8;
const MAX_CAUSES = 5;
const MAX_FACTS = 15;

function linkLine({ id, depth, standing, why, root_cause }: ChainLink, paint: Paint): string {
  const indent = depth === 0 ? '' : `${'  '.repeat(Math.min(depth, MAX_INDENT) - 1)}└ `;
  const root = root_cause ? `  ${paint('← root cause', 'bold')}` : '';
  return `${indent}${sanitize(id)} (${paint(...standingCell(standing))}) ${paint(why)}${root}`;
}

function holdLine({ code, message, source }: ExplainedHold, paint: Paint): string {
  const where = sourceText(source);
  return `${paint(code, 'yellow')}  ${paint(message)}${where && `  ${paint(`[${where}]`, 'dim')}`}`;
}

function factSection({ id, facts }: ChainLink, paint: Paint): string[] {
  const lines = elidedLines(
    elide(facts, MAX_FACTS - 5, 5),
    (shown) => shown.map(({ text, source }) => `${paint(text)}  ${paint(`[${sourceText(source)}]`, 'dim')}`),
    paint,
  );
  return section(`Facts about ${sanitize(id)}`, lines, paint);
}

function stepLine(step: ExplanationStep, number: number, paint: Paint): string {
  const { command, detail, ready } = step;
  const start = `${number}. ${ready ? '' : 'later: '}`;
  if (command === null) return `${start}${paint(detail)}`;

  return `${start}${paint(command, ready ? 'green' : undefined)}  ${paint(`# ${stepReason(step)}`, 'dim')}`;
}

/** An explanation as text for a terminal. Long lists keep both their ends. */
export function renderExplanation(explanation: Explanation, { color = false }: TextOptions = {}): string {
  const paint = painter(color);
  const { id, title, status, standing, why, rank, chain, steps, notes } = explanation;
  const causes = chain.slice(1).filter(({ root_cause }) => root_cause);
  const links = elidedLines(elide(chain, 20, 10), (shown) => shown.map((link) => linkLine(link, paint)), paint);
  const todo = elidedLines(
    elide([...steps.entries()], 20, 3),
    (shown) => shown.map(([index, step]) => stepLine(step, index + 1, paint)),
    paint,
  );
  return paragraphs([
    [
      `Unit   ${paint(sanitize(id), 'bold')}${title === '' ? '' : `: ${sanitize(title)}`}`,
      `State  ${paint(...standingCell(standing))} (${status})`,
      `Why    it ${paint(why)}`,
      ...(rank
        ? [`Rank   ${rank.position}: ${paint([...rank.reasons, "ties go by the plan's order"].join('; '))}`]
        : []),
    ],
    runBlockerSection(explanation.run_blockers, paint),
    section(
      'Held by',
      explanation.holds.map((hold) => holdLine(hold, paint)),
      paint,
    ),
    chain.length > 1 ? section('Chain', links, paint) : [],
    ...[...chain.slice(0, 1), ...causes.slice(0, MAX_CAUSES)].map((link) => factSection(link, paint)),
    causes.length > MAX_CAUSES ? [paint(`The facts about all ${causes.length} root causes are in --json.`, 'dim')] : [],
    section('What to do', todo, paint),
    noteSection(notes, paint),
  ]);
}
