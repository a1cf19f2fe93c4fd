import type { Diagnostic } from '../diagnostics.js';
import { scan } from '../markdown/scan.js';
import { createRelationReader, type Relation } from '../relations/read-relations.js';
import type { RelationOptions } from '../relations/words.js';
import { readKeyRelations } from './key-relations.js';
import { damage, linesOf, unreadableFile, type Box } from './source.js';
import { uncountedTasks } from './uncounted.js';
import { isMapping, readDependencies, readFields, textOf } from './yaml.js';

export { checkDelta, parseDelta, parseRequirements, type Delta, type Refusal, type Requirement } from './deltas.js';
export type { Box };

const LIST_BOX = /^\s*(?:[-*+]|\d{1,9}[.)])\s*\[([^\]]*)\]/;

function toBox(source: string, line: number): Box | null {
  const [head, inside] = LIST_BOX.exec(source) ?? [];
  if (head === undefined || inside === undefined) return null;
  const mark = inside.trim();
  const rest = source.slice(head.length);
  const isLink = /^[([]/.test(rest) && (mark !== '' || inside === '');
  return mark.length > 1 || isLink ? null : { line, text: rest.trim(), done: mark.toLowerCase() === 'x' };
}

/**
 * The tasks of a change, counted as OpenSpec counts them: in fences and comments too, and done only with an `x`.
 * `uncounted` finds the open tasks in any other form, which takes a full scan.
 */
export function parseChangeTasks(
  text: string,
  file: string,
): { tasks: Box[]; uncounted(): Box[]; diagnostics: Diagnostic[] } {
  const tasks = linesOf(text).flatMap((source, at) => toBox(source, at + 1) ?? []);
  return { tasks, uncounted: () => uncountedTasks(scan(text, file).lines, tasks), diagnostics: damage(text, file) };
}

/** Where a change's `proposal.md` may name other changes. */
export function parseChangeProposal(
  text: string,
  file: string,
  options?: RelationOptions,
): { relations: Relation[]; diagnostics: Diagnostic[] } {
  return {
    relations: createRelationReader(file, options).lines(scan(text, file).lines, 'prose'),
    diagnostics: damage(text, file),
  };
}

/** What a change's `.openspec.yaml` says. */
export interface ChangeMetadata {
  schema: string | null;
  /** `retire_capabilities`: it may remove the last requirement of a spec. */
  mayRetire: boolean;
  /** From `depends_on`, and from keys like it, such as `dependsOn`. */
  dependsOn: string[];
  /** Where its other keys may name other changes. */
  relations: Relation[];
  diagnostics: Diagnostic[];
}

const METADATA_KEYS = ['schema', 'depends_on', 'retire_capabilities'];

export function parseChangeMetadata(text: string, file: string, options?: RelationOptions): ChangeMetadata {
  const diagnostics: Diagnostic[] = [];
  const lines = linesOf(text);
  const fields = readFields(lines, METADATA_KEYS, file, diagnostics) ?? {};
  const dependsOn = readDependencies(fields, 'depends_on', { lines, file }, diagnostics);
  const { dependsOn: more, relations } = readKeyRelations(lines, [...METADATA_KEYS, 'created'], file, options);
  const mayRetire = textOf(fields['retire_capabilities'])?.toLowerCase() === 'true';
  return { schema: textOf(fields['schema']), mayRetire, dependsOn: [...dependsOn, ...more], relations, diagnostics };
}

/** What `openspec/config.yaml` says. */
export interface OpenSpecConfig {
  /** The schema of a change that names none. */
  schema: string | null;
  /** A store of plans outside the repository. */
  store: string | null;
  diagnostics: Diagnostic[];
}

export function parseOpenSpecConfig(text: string, file: string): OpenSpecConfig {
  const diagnostics: Diagnostic[] = [];
  const fields = readFields(linesOf(text), ['schema', 'store'], file, diagnostics) ?? {};
  return { schema: textOf(fields['schema']), store: textOf(fields['store']), diagnostics };
}

/** What a custom `schema.yaml` says. Its paths are relative to a change's folder, and may be globs. */
export interface ChangeSchema {
  /** What each artifact generates. */
  artifacts: string[];
  /** Where the tasks are. Null when the schema does not say, and `tasks.md` applies. */
  tracks: string | null;
  diagnostics: Diagnostic[];
}

export function parseChangeSchema(text: string, file: string): ChangeSchema {
  const diagnostics: Diagnostic[] = [];
  const fields = readFields(linesOf(text), ['artifacts', 'apply'], file, diagnostics);
  const listed = Array.isArray(fields?.['artifacts']) ? fields['artifacts'].filter(isMapping) : [];
  if (fields && listed.length === 0) {
    diagnostics.push(unreadableFile(file, null, "the schema lists no 'artifacts', each with 'id' and 'generates'"));
  }
  const tracks = isMapping(fields?.['apply']) ? textOf(fields['apply']['tracks']) : null;
  const tracked = listed.find(({ id, generates }) => (tracks === null ? id === 'tasks' : generates === tracks));
  const artifacts = listed.flatMap(({ generates }) => textOf(generates) ?? []);
  return { artifacts, tracks: textOf(tracked?.['generates']), diagnostics };
}
