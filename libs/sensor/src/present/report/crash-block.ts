import { flatten } from '@workflow-status/roadmap-parser';
import type { Assessment, Conclusion } from '../../model/assessment.js';

const row = (...cells: string[]) => `| ${cells.map((cell) => flatten(cell).replaceAll('|', '\\|')).join(' | ')} |`;

function hintLine({ hint, degradations }: Conclusion): string {
  if (hint) return hint.divergence === null ? 'matched' : `diverged: ${flatten(hint.divergence)}`;
  const broken = degradations.find(({ source }) => source === 'hint');
  return broken ? `not provided (${broken.code})` : 'not provided';
}

/** Drivers read this block as text, so its form is fixed and it is never coloured. */
export function crashBlock(assessment: Assessment, conclusion: Conclusion): string[] {
  const { verdict, rows } = assessment.recovery;
  const nothing = assessment.facts.git.problem
    ? 'git cannot be read, so nothing was checked'
    : 'clean tree, coherent ledgers';
  const body = rows.map(({ branch, evidence, verdict, resume }) =>
    row(branch ?? '(detached HEAD)', evidence, verdict, resume?.command.text.replace(/^\//, '') ?? '—'),
  );
  return [
    `CRASH RECOVERY — verdict: ${verdict}`,
    row('Branch', 'Evidence', 'Classification', 'Resume command'),
    '|---|---|---|---|',
    ...(body.length > 0 ? body : [row('—', nothing, 'CLEAN', '—')]),
    `Hint envelope: ${hintLine(conclusion)}`,
  ];
}
