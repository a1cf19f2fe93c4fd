import { sanitize } from '@workflow-status/roadmap-parser';
import {
  parseBacklogConfig,
  parseBacklogMilestone,
  parseBacklogTask,
  type BacklogTask,
  type BacklogConfig,
} from '@workflow-status/roadmap-parser/backlog';
import { posix } from 'node:path';
import type { Conventions } from '../../model/conventions.js';
import { position } from '../../model/diagnostics.js';
import type { Listing } from '../../model/dialect.js';
import type { Document, Documents } from '../../model/readers.js';
import { USUAL_PRIORITY, type Priority, type Unit } from '../../model/unit.js';
import { present } from '../../util/collections.js';
import { parseOnce } from '../own-files.js';
import { priorityOf, rankOf } from '../priority.js';
import { readStatuses, type Meaning } from './statuses.js';

/** Where a backlog is, and what its words mean. */
export interface Board extends Pick<BacklogConfig, 'statuses' | 'prefix'>, Pick<Listing, 'problem'> {
  dir: string;
  parseTask(text: string, file: string): BacklogTask;
  /** Null for a status that the config lacks, or that is not understood. */
  meaningOf(status: string): Meaning | null;
  priorityOf(name: string): Priority;
  /** A task gives its milestone by id or by title. */
  milestoneOf(name: string): Pick<Unit, 'milestone' | 'milestoneId'>;
}

async function folderOf(documents: Documents, file: string, named: string | null): Promise<string> {
  if (file.includes('/')) return posix.dirname(file);
  if (named !== null) return posix.join(named.replaceAll('\\', '/'), '.');
  const folders = await documents.folders('');
  return folders.includes('.backlog') && !folders.includes('backlog') ? '.backlog' : 'backlog';
}

async function readMilestones(documents: Documents, dir: string): Promise<Board['milestoneOf']> {
  const files = (await documents.list(dir))
    .filter(({ name }) => name.endsWith('.md'))
    .map(({ name }) => `${dir}/${name}`);
  const milestones = (await documents.readAll(files)).filter(present).map(({ text }) => parseBacklogMilestone(text));
  return (name) => {
    const isNamed = (each: string | null) => each?.toLowerCase() === name.toLowerCase();
    const found = milestones.find(({ id }) => isNamed(id)) ?? milestones.find(({ title }) => isNamed(title));
    return { milestone: sanitize(found?.title ?? name), milestoneId: found?.id ? sanitize(found.id) : undefined };
  };
}

/** The config lists them from the most urgent down. `medium`, or else the middle one, is as urgent as no priority. */
function priorityReader(priorities: readonly string[]): Board['priorityOf'] {
  const names = priorities.map((name) => name.toLowerCase());
  const named = names.findIndex((name) => rankOf(name) === USUAL_PRIORITY);
  const usual = named < 0 ? Math.floor(names.length / 2) : named;
  return (name) => {
    const at = names.indexOf(name.toLowerCase());
    return at < 0 ? priorityOf(sanitize(name)) : { name: sanitize(name), rank: USUAL_PRIORITY + at - usual };
  };
}

export async function readBoard(
  documents: Documents,
  config: Document | null,
  conventions: Conventions,
): Promise<Board> {
  const file = config?.file ?? 'backlog/config.yml';
  const { statuses, priorities, prefix, directory, diagnostics } = parseBacklogConfig(config?.text ?? '', file);
  const dir = await folderOf(documents, file, directory);
  const meanings = readStatuses(statuses, conventions.statuses);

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
    parseTask: parseOnce((text, taskFile) => parseBacklogTask(text, taskFile, conventions)),
    problem: message ? { file, message, missing: !config } : null,
    meaningOf: (status) => meanings.get(status.toLowerCase()) ?? null,
    priorityOf: priorityReader(priorities),
    milestoneOf: message ? (milestone) => ({ milestone }) : await readMilestones(documents, `${dir}/milestones`),
  };
}
