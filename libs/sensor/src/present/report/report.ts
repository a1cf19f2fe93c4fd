import type { Envelope, State } from '@workflow-status/envelope-schema';
import type { Assessment } from '../../model/assessment.js';
import { position } from '../../model/diagnostics.js';
import type { Reading } from '../../model/reading.js';
import { unique } from '../../util/collections.js';
import { count, some } from '../../util/words.js';
import { withRemedy } from '../run.js';
import { painter, type Paint, type Tone } from '../text/terminal.js';
import { crashBlock } from './crash-block.js';
import { unitTable } from './unit-table.js';

const MAX_LINES = 10;

const STATE_TONES: Partial<Record<State, Tone>> = {
  OK: 'green',
  CONTINUE: 'cyan',
  NEEDS_INPUT: 'yellow',
  BLOCKED: 'red',
};

function headline({ envelope, conclusion: { next } }: Reading, paint: Paint): string[] {
  const { state, summary, detail } = envelope;
  const { recommended, tier, alternatives } = envelope.next;
  const branch = detail.next_unit?.branch ?? null;
  const where = branch !== null && branch !== envelope.unit.branch ? `, on ${branch}` : '';
  const command =
    next.reason === 'idle'
      ? paint('nothing to run', 'bold')
      : `${paint(recommended, 'bold')}  ${paint(`(${tier} model${where})`, 'dim')}`;
  return [
    `State  ${paint(state, STATE_TONES[state])}`,
    `Next   ${command}`,
    `Why    ${paint(next.why)}`,
    ...(alternatives.length > 0 ? [`Or     ${paint(some(alternatives))}`] : []),
    '',
    paint(summary),
  ];
}

function section(title: string, lines: readonly string[], paint: Paint, tone?: Tone): string[] {
  if (lines.length === 0) return [];
  const shown = [
    ...lines.slice(0, MAX_LINES),
    ...(lines.length > MAX_LINES ? [`… and ${lines.length - MAX_LINES} more in the envelope`] : []),
  ];
  return [paint(title, 'bold'), ...shown.map((line) => `  ${paint(line, tone)}`)];
}

function signalLines({ units }: Assessment, { next, recommendations, detail }: Envelope): string[] {
  const { urgent, untriaged_issues: untriaged, pending_triage: pending } = detail;
  const withFindings = units
    .map(({ id, details }) => ({ id, open: details().findings }))
    .filter(({ open }) => open.length > 0);
  return [
    ...(urgent.issues ?? []).map(({ number, label, title }) => `${label}: #${number} ${title}`),
    ...withFindings.map(
      ({ id, open }) => `${id}: ${count(open.length, 'open finding')} (${some(open.map((finding) => finding.id))})`,
    ),
    ...(recommendations.reason === null ? [] : [`product audit is due: ${recommendations.reason}`]),
    ...(untriaged.count
      ? [`${count(untriaged.count, 'untriaged issue')}, oldest #${untriaged.oldest_open?.join(', #')}`]
      : []),
    ...(pending.length > 0
      ? [
          `${count(pending.length, 'finding')} with no destination: ${some(
            pending.map(({ title }) => title),
            2,
          )}`,
        ]
      : []),
    ...unique(next.suggested.map(({ command, trigger }) => `suggested ${command}: ${trigger}`)),
  ];
}

/** What a person reads: the state, the next command and why come first. */
export function renderReport(reading: Reading, color: boolean): string {
  const { assessment, conclusion, envelope } = reading;
  const paint = painter(color);
  const { design_candidates: ideas, diagnostics, degradations } = envelope.detail;
  const problems = diagnostics
    .filter(({ code }) => code !== 'roadmap-unusable')
    .sort((a, b) => Number(b.severity === 'error') - Number(a.severity === 'error'));
  const options = envelope.needs_input
    ? [envelope.needs_input.question, `Options: ${envelope.needs_input.options.join(', ')}`]
    : [];
  const blocks = [
    headline(reading, paint),
    section('Needs input', options, paint),
    unitTable(assessment, paint),
    section(
      'Design candidates',
      ideas.map(({ id, next }) => `${id}: ${next}`),
      paint,
    ),
    section(
      'Blockers',
      envelope.blockers.map((blocker) => `${blocker.id}: ${withRemedy(blocker, assessment.facts)}`),
      paint,
    ),
    section('Signals', signalLines(assessment, envelope), paint),
    section(
      'Document problems',
      problems.map((item) => `${position(item)}: ${item.severity}: ${item.message}`),
      paint,
    ),
    section(
      'Notes',
      [
        ...degradations.filter(({ source }) => source === 'hint').map(({ detail }) => detail),
        ...conclusion.notes.filter(({ forDrivers }) => !forDrivers).map(({ text }) => text),
      ],
      paint,
      'dim',
    ),
    crashBlock(assessment, conclusion),
  ];
  return `${blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n')}\n`;
}
