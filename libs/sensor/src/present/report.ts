import type { Blocker, Envelope, State } from '@workflow-status/envelope-schema';
import type { Assessment } from '../assessment.js';
import { unique } from '../collections.js';
import { stateLedgerRemedy } from '../decide/run-blockers.js';
import { ADVERSARIAL_NOTE } from '../decide/run-notes.js';
import { position } from '../diagnostics.js';
import { STATE_LEDGER } from '../layout.js';
import { count, some } from '../words.js';
import { crashBlock } from './crash-block.js';
import { painter, type Paint, type Tone } from './terminal.js';
import { unitTable } from './unit-table.js';

const MAX_LINES = 10;

const STATE_TONES: Partial<Record<State, Tone>> = {
  OK: 'green',
  CONTINUE: 'cyan',
  NEEDS_INPUT: 'yellow',
  BLOCKED: 'red',
};

function headline(
  { next, facts }: Assessment,
  { state, summary, next: { tier, alternatives }, detail }: Envelope,
  paint: Paint,
): string[] {
  const branch = detail.next_unit?.branch ?? null;
  const where = branch !== null && branch !== facts.git.branch ? `, on ${branch}` : '';
  const command =
    next.reason === 'idle'
      ? paint('nothing to run', 'bold')
      : `${paint(next.command, 'bold')}  ${paint(`(${tier} model${where})`, 'dim')}`;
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

/** The detail of the repository-state blocker is a fixed string, so its remedy is added here. */
function blockerLine({ facts }: Assessment, { id, scope, detail }: Blocker): string {
  if (scope !== 'run' || id !== 'repository-state') return `${id}: ${detail}`;
  const waiver = facts.stateLedger.ledger ? '' : ', or do without it: --repository-state optional';
  return `${id}: ${detail} (${STATE_LEDGER}). Run ${stateLedgerRemedy(facts)}${waiver}`;
}

function signalLines({ units }: Assessment, { next, recommendations, detail }: Envelope): string[] {
  const { urgent, untriaged_issues: untriaged, pending_triage: pending } = detail;
  const withFindings = units.filter(({ findings }) => findings.open.length > 0);
  return [
    ...(urgent.issues ?? []).map(({ number, label, title }) => `${label}: #${number} ${title}`),
    ...withFindings.map(
      ({ id, findings: { open } }) =>
        `${id}: ${count(open.length, 'open finding')} (${some(open.map(({ finding }) => finding.id))})`,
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
export function renderReport(assessment: Assessment, envelope: Envelope, color: boolean): string {
  const paint = painter(color);
  const { design_candidates: ideas, diagnostics, degradations, workflow_observations: notes } = envelope.detail;
  const problems = diagnostics
    .filter(({ code }) => code !== 'roadmap-unusable')
    .sort((a, b) => Number(b.severity === 'error') - Number(a.severity === 'error'));
  const options = envelope.needs_input
    ? [envelope.needs_input.question, `Options: ${envelope.needs_input.options.join(', ')}`]
    : [];
  const blocks = [
    headline(assessment, envelope, paint),
    section('Needs input', options, paint),
    unitTable(assessment, paint),
    section(
      'Design candidates',
      ideas.map(({ id, next }) => `${id}: ${next}`),
      paint,
    ),
    section(
      'Blockers',
      envelope.blockers.map((blocker) => blockerLine(assessment, blocker)),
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
        ...notes.filter((note) => note !== ADVERSARIAL_NOTE),
      ],
      paint,
      'dim',
    ),
    crashBlock(assessment),
  ];
  return `${blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n')}\n`;
}
