// Which files of a change matter depends on its schema, and a project may bring its own.
import type { Diagnostic } from '@workflow-status/envelope-schema';
import { isSafeSlug, sanitize } from '@workflow-status/roadmap-parser';
import { parseChangeSchema, parseOpenSpecConfig, type ChangeSchema } from '@workflow-status/roadmap-parser/openspec';
import { diagnostic } from '../../model/diagnostics.js';
import type { Listing } from '../../model/dialect.js';
import type { Documents } from '../../model/readers.js';
import { memoize } from '../../util/collections.js';
import { parseFiles } from '../own-files.js';

const CONFIGS = ['openspec/config.yaml', 'openspec/config.yml'];
const SCHEMAS = 'openspec/schemas';
const BUILT_IN = 'spec-driven';
const SPEC_DRIVEN: ChangeSchema = {
  artifacts: ['proposal.md', 'design.md', 'specs/**/*.md'],
  tracks: null,
  diagnostics: [],
};

/** A bound on the walk, since a link can lead back to its own folder. */
const MAX_DEPTH = 6;

export interface Layout {
  /** From the root. They need not exist. */
  taskFiles: string[];
  /** The files that the schema asks for, and that have been written. */
  artifacts(): Promise<string[]>;
  /** What is wrong with the schema. */
  diagnostics: readonly Diagnostic[];
}

export interface Layouts extends Pick<Listing, 'diagnostics' | 'problem'> {
  /** @param schema The one that the change names. */
  of(dir: string, schema: string | null): Promise<Layout>;
}

export async function filesUnder(documents: Documents, dir: string, depth = MAX_DEPTH): Promise<string[]> {
  const entries = depth === 0 ? [] : await documents.list(dir);
  const nested = entries.map(async ({ name, type }) =>
    type === 'directory' ? filesUnder(documents, `${dir}/${name}`, depth - 1) : `${dir}/${name}`,
  );
  return (await Promise.all(nested)).flat();
}

async function matching(documents: Documents, dir: string, globs: readonly string[]): Promise<string[]> {
  const { default: picomatch } = await import('picomatch');
  const matches = picomatch([...globs]);
  return (await filesUnder(documents, dir)).filter((file) => matches(file.slice(dir.length + 1)));
}

async function readSchema(documents: Documents, name: string): Promise<ChangeSchema> {
  const file = `${SCHEMAS}/${sanitize(name)}/schema.yaml`;
  const { content, diagnostics } = (await parseFiles(documents, isSafeSlug(name) ? [file] : [], parseChangeSchema))(
    file,
  );
  if (content || name === BUILT_IN) return content ?? SPEC_DRIVEN;
  // It may be installed in the user's home folder. OpenSpec too counts `tasks.md` when it cannot find a schema.
  const message = `the schema '${sanitize(name)}' is not in this repository, so the tasks are taken from tasks.md`;
  const absent = diagnostic('unknown-schema', file, null, message);
  return { ...SPEC_DRIVEN, diagnostics: diagnostics.length > 0 ? [...diagnostics] : [absent] };
}

/** Whether a change to this path can alter how every change is read. */
export const shapesLayouts = (path: string): boolean => CONFIGS.includes(path) || path.startsWith(`${SCHEMAS}/`);

export async function readLayouts(documents: Documents): Promise<Layouts> {
  const configs = CONFIGS.map(await parseFiles(documents, CONFIGS, parseOpenSpecConfig));
  const config = configs.find(({ content }) => content)?.content;
  const schemaNamed = memoize((name: string) => readSchema(documents, name));
  const isElsewhere = config?.store && (await documents.list('openspec/changes')).length === 0;
  const message = 'openspec/config.yaml points to a store outside this repository; run workflow-status in that store';
  return {
    diagnostics: configs.flatMap(({ diagnostics }) => diagnostics),
    problem: isElsewhere ? { file: 'openspec/config.yaml', message } : null,
    async of(dir, name) {
      const { artifacts, tracks, diagnostics } = await schemaNamed(name ?? config?.schema ?? BUILT_IN);
      const tracked = tracks === null ? [] : await matching(documents, dir, [tracks]);
      return {
        taskFiles: tracked.length > 0 ? tracked : [`${dir}/tasks.md`],
        artifacts: () => matching(documents, dir, artifacts),
        diagnostics,
      };
    },
  };
}
