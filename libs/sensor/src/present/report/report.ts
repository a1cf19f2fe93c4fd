// What the lead of a team reads in the morning, on one screen.
import type { State } from '@workflow-status/envelope-schema';
import { queueOf } from '../../decide/next/queue.js';
import type { Queue, Recommendation } from '../../model/assessment.js';
import type { Reading } from '../../model/reading.js';
import { summaryOf } from '../next/summary.js';
import { runBlockersOf, withRemedy } from '../run.js';
import { paragraphs, runBlockerSection } from '../text/sections.js';
import { painter, type Paint, type Tone } from '../text/terminal.js';
import { crashBlock } from './crash-block.js';
import { changedSection, personSection, workingSection } from './people.js';
import { blockerSection, documentSection, noteSection, signalSection } from './problems.js';
import { designSection, unitTable } from './unit-table.js';

const STATE_TONES: Partial<Record<State, Tone>> = {
  OK: 'green',
  CONTINUE: 'cyan',
  NEEDS_INPUT: 'yellow',
  BLOCKED: 'red',
};

function nextLines({ command, why, branch }: Recommendation, { work }: Queue, paint: Paint): string[] {
  if (work.length === 0) return [`Next   ${paint('nothing to run', 'bold')}`];
  // An ambiguous branch leaves no single recommendation, and the section for a person already names it.
  if (!command) return [];
  const where = branch?.name && !branch.worktree?.current ? `, on ${branch.name}` : '';
  return [
    `Next   ${paint(command.text, 'bold')}  ${paint(`(${command.tier} model${where})`, 'dim')}`,
    `Why    ${paint(why)}`,
  ];
}

/** First what needs a person, then who is working, then what can start. It needs no envelope. */
export function renderReport({ assessment, conclusion }: Reading, color: boolean): string {
  const paint = painter(color);
  const { state, facts } = assessment;
  const queue = queueOf(assessment);
  const ofRun = runBlockersOf(assessment).map((blocker) => ({ ...blocker, detail: withRemedy(blocker, facts) }));
  return paragraphs([
    [`State  ${paint(state, STATE_TONES[state])}  ${paint(summaryOf(assessment, queue))}`],
    runBlockerSection(ofRun, paint),
    personSection(assessment, queue, paint),
    workingSection(assessment, paint),
    changedSection(conclusion.hint, paint),
    nextLines(conclusion.next, queue, paint),
    unitTable(assessment, queue, paint),
    designSection(assessment, paint),
    blockerSection(assessment, queue, paint),
    signalSection(assessment, conclusion, paint),
    documentSection(assessment, paint),
    noteSection(conclusion, paint),
    crashBlock(assessment, conclusion),
  ]);
}
