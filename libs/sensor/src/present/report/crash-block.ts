import { flatten } from '@workflow-status/roadmap-parser';
import { unitAt, type Assessment, type CrashRow } from '../../model/assessment.js';

/** More clean branches than this share one row. */
const MAX_CLEAN_ROWS = 3;

const row = (...cells: string[]) => `| ${cells.map((cell) => flatten(cell).replaceAll('|', '\\|')).join(' | ')} |`;

function hintLine({ comparison: hint, degradations }: Assessment): string {
  if (hint) return hint.divergence === null ? 'matched' : `diverged: ${flatten(hint.divergence)}`;
  const broken = degradations.find(({ source }) => source === 'hint');
  return broken ? `not provided (${broken.code})` : 'not provided';
}

function nothingFound({ facts }: Assessment): string {
  if (facts.git.problem) return 'git cannot be read, so nothing was checked';
  return facts.plans.every(({ policies }) => policies.tasksInOrder)
    ? 'clean tree, coherent ledgers'
    : 'no turn was interrupted';
}

const branchRow = ({ branch, evidence, verdict, resume }: CrashRow) =>
  row(branch ?? '(detached HEAD)', evidence, verdict, resume?.command.text.replace(/^\//, '') ?? '—');

/** Drivers read this block as text, so its form is fixed and it is never coloured. */
export function crashBlock(assessment: Assessment): string[] {
  const { recovery } = assessment;
  const troubled = recovery.rows.filter(({ verdict }) => verdict !== 'CLEAN');
  // A note names the leftovers of merged units.
  const clean = recovery.rows.filter(
    ({ verdict, unit }) => verdict === 'CLEAN' && !(unit && unitAt(assessment, unit).facts.merged),
  );
  const body = [
    ...troubled.map(branchRow),
    ...(clean.length > MAX_CLEAN_ROWS
      ? [row(`(${clean.length} branches)`, 'no turn was interrupted', 'CLEAN', '—')]
      : clean.map(branchRow)),
  ];
  return [
    `CRASH RECOVERY — verdict: ${recovery.verdict}`,
    row('Branch', 'Evidence', 'Classification', 'Resume command'),
    '|---|---|---|---|',
    ...(body.length > 0 ? body : [row('—', nothingFound(assessment), 'CLEAN', '—')]),
    `Hint envelope: ${hintLine(assessment)}`,
  ];
}
