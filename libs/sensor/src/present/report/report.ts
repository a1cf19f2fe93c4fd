// What the lead of a team reads in the morning, on one screen.
import type { State } from '@workflow-status/envelope-schema';
import type { Assessment } from '../../model/assessment.js';
import type { Reading } from '../../model/reading.js';
import { summaryOf } from '../next/summary.js';
import { explainedRunBlockers, readsOnlyRoot } from '../run.js';
import { paragraphs, runBlockerSection } from '../text/sections.js';
import { painter, type Paint, type Tone } from '../text/terminal.js';
import { crashBlock } from './crash-block.js';
import { changedSection, mergeSection, personSection, workingSection } from './people.js';
import { blockerSection, documentSection, reportNotes, signalSection } from './problems.js';
import { designSection, unitTable } from './unit-table.js';

const STATE_TONES: Partial<Record<State, Tone>> = {
  OK: 'green',
  CONTINUE: 'cyan',
  NEEDS_INPUT: 'yellow',
  BLOCKED: 'red',
};

function nextLines({ facts, queue, recommendation: { work, why } }: Assessment, paint: Paint): string[] {
  if (queue.work.length === 0) return [`Next   ${paint('nothing to run', 'bold')}`];
  // An ambiguous branch leaves no single recommendation, and the section for a person already names it.
  if (!work) return [];
  const { command, on: branch } = work;
  const where = branch?.name && !branch.worktree?.current ? `, on ${branch.name}` : '';
  const folder = readsOnlyRoot(facts) || work.place.cwd === '.' ? '' : `, in ${work.place.cwd}/`;
  return [
    `Next   ${paint(command.text, 'bold')}  ${paint(`(${command.tier} model${where}${folder})`, 'dim')}`,
    `Why    ${paint(why)}`,
  ];
}

/** First what needs a person, then who is working, then what can start. It needs no envelope. */
export function renderReport({ assessment }: Reading, color: boolean): string {
  const paint = painter(color);
  const { state, queue } = assessment;
  return paragraphs([
    [`State  ${paint(state, STATE_TONES[state])}  ${paint(summaryOf(assessment, queue))}`],
    runBlockerSection(explainedRunBlockers(assessment), paint),
    mergeSection(assessment, paint),
    personSection(assessment, paint),
    workingSection(assessment, paint),
    changedSection(assessment.comparison, paint),
    nextLines(assessment, paint),
    unitTable(assessment, paint),
    designSection(assessment, paint),
    blockerSection(assessment, paint),
    signalSection(assessment, paint),
    documentSection(assessment, paint),
    reportNotes(assessment, paint),
    crashBlock(assessment),
  ]);
}
