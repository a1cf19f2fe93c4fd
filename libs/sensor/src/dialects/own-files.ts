// What the dialects share whose units each have files of their own, and no row.
import type { Diagnostic, Verb } from '@workflow-status/envelope-schema';
import { isSafeSlug, sanitize } from '@workflow-status/roadmap-parser';
import { tierOf, type Command, type SentenceParts, type Work } from '../model/action.js';
import { diagnostic, position } from '../model/diagnostics.js';
import type { Listing } from '../model/dialect.js';
import type { Documents } from '../model/readers.js';
import { countTasks, type Defect, type Source, type TaskGroup, type Unit } from '../model/unit.js';
import { memoize, present, unique } from '../util/collections.js';
import { count } from '../util/words.js';

/** A unit, and what is wrong in its files. */
export interface Described<Own> {
  unit: Unit<Own>;
  diagnostics: readonly Diagnostic[];
}

/** What a file says. `content` is null when it is absent, or cannot be read; then `diagnostics` says why. */
export interface Parsed<T> {
  content: T | null;
  diagnostics: readonly Diagnostic[];
}

/** Reads the files together, and gives a way to look up what each says. */
export async function parseFiles<T extends { diagnostics: Diagnostic[] }>(
  documents: Documents,
  files: readonly string[],
  parse: (text: string, file: string) => T,
): Promise<(file: string) => Parsed<T>> {
  const read = await documents.readAll(files);
  const contents = new Map(files.map((file, at) => [file, read[at] && parse(read[at].text, file)]));
  return (file) => {
    const content = contents.get(file) ?? null;
    return { content, diagnostics: content?.diagnostics ?? [documents.problem(file)].filter(present) };
  };
}

/** A parser for one run. Most branches hold the same text in a file, which is then parsed once. */
export function parseOnce<T extends object>(parse: (text: string, file: string) => T): typeof parse {
  const parserOf = memoize((file: string) => memoize((text: string) => parse(text, file)));
  return (text, file) => parserOf(file)(text);
}

/** The names directly in `parent` that are one of the paths, or hold one. */
export function foldersHolding(paths: readonly string[], parent: string): string[] {
  const inside = paths.filter((path) => path.startsWith(`${parent}/`)).map((path) => path.slice(parent.length + 1));
  return unique(inside.map((path) => path.replace(/\/.*/s, '')));
}

export const isError = ({ severity }: Diagnostic): boolean => severity === 'error';

/** The error for a name that cannot stand in a command. Letters of any script can. */
export function unsafeName(name: string, file: string): Diagnostic[] {
  if (isSafeSlug(name) || /^[\p{L}\p{N}][\p{L}\p{N}\p{M}._-]*$/u.test(name)) return [];
  const message = `'${sanitize(name)}' cannot stand in a command; use only letters, digits, '.', '_' and '-'`;
  return [{ code: 'unsafe-slug', severity: 'error', file, line: null, message }];
}

/** What keeps a folder's files from being found: it cannot be listed, or one of `names` is in other capitals. */
export async function hiddenFiles(documents: Documents, dir: string, names: readonly string[]): Promise<Diagnostic[]> {
  const found = (await documents.list(dir)).map(({ name }) => name);
  const miscased = found.filter((name) => names.includes(name.toLowerCase()) && !found.includes(name.toLowerCase()));
  // A disk that ignores case has read such a file anyway.
  const read = await documents.readAll(miscased.map((name) => `${dir}/${name.toLowerCase()}`));
  const errors = miscased.flatMap((name, at): Diagnostic[] => {
    const error = diagnostic(
      'document-name-case',
      `${dir}/${name}`,
      null,
      `not read; rename it to ${name.toLowerCase()}`,
    );
    return read[at] ? [] : [{ ...error, severity: 'error' }];
  });
  return [documents.problem(dir), ...errors].filter(present);
}

/** Why one of the folders that hold all units could not be listed, which must not pass for an empty plan. */
export function unlisted(documents: Documents, dirs: readonly string[]): Listing['problem'] {
  const problem = dirs.map((dir) => documents.problem(dir)).find(present);
  return problem && { file: problem.file, message: `${problem.file}: ${problem.message}` };
}

function defectOf(diagnostics: readonly Diagnostic[]): Defect | null {
  const error = diagnostics.find(isError);
  return error ? { why: 'has a file that needs repair', remedy: `${position(error)}: ${error.message}` } : null;
}

type Particular<Own> = Pick<
  Unit<Own>,
  'id' | 'title' | 'source' | 'paths' | 'status' | 'statusReason' | 'proves' | 'branchName' | 'own'
>;

/** The unit with the usual defaults. An error in its files holds it back, unless it is finished anyway. */
export function makeUnit<Own>(
  fields: Particular<Own> & Partial<Unit<Own>>,
  diagnostics: readonly Diagnostic[],
): Described<Own> {
  const finished = fields.proves === 'merged';
  const unit: Unit<Own> = {
    identity: fields.id,
    kind: 'feature',
    key: null,
    slug: '',
    shelved: null,
    defect: finished ? null : defectOf(diagnostics),
    dependsOn: [],
    tasks: [],
    ...fields,
  };
  // Old work is seldom tidied, and no answer depends on it.
  return { unit, diagnostics: finished ? diagnostics.filter(isError).map(asWarning) : diagnostics };
}

const asWarning = (diagnostic: Diagnostic): Diagnostic => ({ ...diagnostic, severity: 'warning' });

export function listingOf<Own>(described: readonly Described<Own>[], others: readonly Diagnostic[] = []): Listing<Own> {
  return {
    units: described.map(({ unit }) => unit),
    diagnostics: [...others, ...described.flatMap(({ diagnostics }) => diagnostics)],
  };
}

/** The boxes as one group, or as none when there are none. */
export function taskGroups(boxes: readonly { done: boolean }[], source: Source, id: string | null = null): TaskGroup[] {
  const done = boxes.filter((box) => box.done).length;
  return boxes.length === 0 ? [] : [{ id, done, total: boxes.length, closed: done === boxes.length, source }];
}

export type Stage = Pick<Unit, 'status' | 'statusReason' | 'statusFromTasks' | 'stepsMade'>;

/** The status that tasks give where a tool stores none. Null when there are no tasks. */
export function stageOfTasks(tasks: readonly TaskGroup[], noun = 'task'): Stage | null {
  const { done, total } = countTasks({ tasks });
  if (total === 0) return null;
  const status = done === 0 ? 'planned' : done < total ? 'in-progress' : 'done';
  return {
    status,
    statusReason: `${done} of its ${count(total, noun)} ${done === 1 ? 'is' : 'are'} done`,
    statusFromTasks: true,
  };
}

export function build(unit: Unit, noun = 'task'): Work {
  const { done, total } = countTasks(unit);
  return { verb: 'build', why: `has ${done === 0 ? '' : `${total - done} of `}${count(total, noun)} to do` };
}

export const commandOf = (verb: Verb, text: string): Command => ({ text, tier: tierOf(verb) });

/** For the verbs that a tool has no command for. @param done The clause that has the agent record finished work. */
export const toolSentence = ({ id }: Unit, done = 'tick the tasks that are done'): SentenceParts => ({
  subject: id,
  record: { done },
});
