import type { UnitStatus } from '@workflow-status/envelope-schema';
import { parseBacklogConfig, type BacklogConfig } from '@workflow-status/roadmap-parser/backlog';
import { posix } from 'node:path';
import { position } from '../../model/diagnostics.js';
import type { Listing } from '../../model/dialect.js';
import type { Document, Documents } from '../../model/readers.js';

/** Where a backlog is, and what its words mean. */
export interface Board extends Pick<BacklogConfig, 'statuses' | 'prefix'>, Pick<Listing, 'problem'> {
  dir: string;
  /** The status to give a task that is built. */
  finished: string;
  /** Null for a status that the config lacks. */
  meaningOf(status: string): UnitStatus | null;
  /** From 0 for the most urgent. A task with no priority comes last. */
  urgencyOf(priority: string | null): number;
}

const DROPPED = /^(?:won['’]?t ?(?:fix|do)|cancell?ed|rejected|abandoned|dropped|duplicate|obsolete|archived)$/i;

const lower = (words: readonly string[]) => words.map((word) => word.toLowerCase());

/** Only the last status means finished. But where `Done` is followed only by the likes of `Wontfix`, it is meant to. */
function firstFinished(statuses: readonly string[]): number {
  const last = statuses.findLastIndex((status) => !DROPPED.test(status));
  return /^done$/i.test(statuses[last] ?? '') ? last : statuses.length - 1;
}

async function folderOf(documents: Documents, file: string, named: string | null): Promise<string> {
  if (file.includes('/')) return posix.dirname(file);
  if (named !== null) return posix.join(named.replaceAll('\\', '/'), '.');
  const folders = await documents.folders('');
  return folders.includes('.backlog') && !folders.includes('backlog') ? '.backlog' : 'backlog';
}

export async function readBoard(documents: Documents, config: Document | null): Promise<Board> {
  const file = config?.file ?? 'backlog/config.yml';
  const { statuses, priorities, prefix, directory, diagnostics } = parseBacklogConfig(config?.text ?? '', file);
  const dir = await folderOf(documents, file, directory);
  const [statusNames, priorityNames] = [lower(statuses), lower(priorities)];
  const finished = firstFinished(statuses);

  const [fault] = diagnostics;
  const message = !config
    ? `there is no ${file}; run \`backlog init\``
    : /^(?:\/|\.\.?(?:\/|$))/.test(dir)
      ? `${file}: backlog_directory must name a folder inside the repository`
      : fault && `${position(fault)}: ${fault.message}`;
  return {
    dir,
    statuses,
    prefix,
    finished: statuses[finished] ?? '',
    problem: message ? { file, message, missing: !config } : null,
    meaningOf(status) {
      const at = statusNames.indexOf(status.toLowerCase());
      if (at < 0) return null;
      return at >= finished ? 'done' : at === 0 ? 'planned' : 'in-progress';
    },
    urgencyOf(priority) {
      const at = priorityNames.indexOf(priority?.toLowerCase() ?? '');
      return at < 0 ? priorityNames.length : at;
    },
  };
}
