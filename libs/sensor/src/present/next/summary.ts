import { sanitize } from '@workflow-status/roadmap-parser';
import type { AssessedUnit, Assessment } from '../../model/assessment.js';
import type { Queue } from '../../model/queue.js';
import { count } from '../../util/words.js';
import { runBlockersOf } from '../run.js';

/** A queue in one sentence. @param only The unit that it was made for, if one. */
export function summaryOf(assessment: Assessment, queue: Queue, only: AssessedUnit | null = null): string {
  const { work, waiting, busy, blocked, checking, outlook } = queue;
  const ofRun = runBlockersOf(assessment).map(({ id }) => id);
  if (outlook === 'blocked') return `Blocked on ${ofRun.join(' and ')}.`;
  if (ofRun.length > 0) return `Nothing can start until ${ofRun.join(' and ')} is mended.`;
  if (only) return sanitize(`${only.id} ${only.verdict.why}.`);
  const standing = (wanted: string) =>
    assessment.units.filter(({ verdict, relevant }) => relevant && verdict.standing === wanted).length;
  const clauses: [number, string][] = [
    [work.length, 'can run now'],
    [waiting.length, waiting.length === 1 ? 'needs a person' : 'need a person'],
    [busy.length, 'busy'],
    [checking.length, 'checking'],
    [blocked.length, 'blocked'],
    [standing('merged'), 'merged'],
    [standing('shelved'), 'shelved'],
    [standing('dormant'), 'dormant'],
    [assessment.units.filter(({ relevant }) => !relevant).length, 'not selected'],
  ];
  const text = clauses.flatMap(([n, words]) => (n > 0 ? `${n} ${words}` : [])).join(', ');
  return outlook === 'done' ? `Nothing is left to do: ${text || count(0, 'unit')}.` : `${text}.`;
}
