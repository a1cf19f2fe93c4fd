import type { NextAnswer, WorkItem } from '@workflow-status/sensor/next';
import path from 'node:path';
import type { Clone } from './clone.js';

const BATCH = 10;

const expectsMerges = ({ work, waiting, counts }: NextAnswer) =>
  counts.busy + counts.checking > 0 ||
  work.some(({ unit }) => unit !== null) ||
  waiting.some(({ unit, need }) => unit !== null && (need === 'merge' || need === 'approve'));

/** Recording status files costs a turn and a review, however few they are. So it is done in batches. */
async function isPostponed({ action, cwd, create_from: from }: WorkItem, answer: NextAnswer, { git }: Clone) {
  if (action !== 'record' || from === null || !expectsMerges(answer)) return false;
  const files = await git.ask('ls-tree', '--name-only', `${from}:${path.posix.join(cwd, '.workflow-status')}`);
  return files !== null && files.split('\n').length < BATCH;
}

/** The work of an answer that is worth a turn now. */
export async function workForNow(answer: NextAnswer, clone: Clone): Promise<WorkItem[]> {
  const postponed = await Promise.all(answer.work.map((item) => isPostponed(item, answer, clone)));
  return answer.work.filter((_, at) => !postponed[at]);
}
