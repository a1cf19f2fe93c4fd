// What a change's deltas will do to the specs, and whether they can be applied.
import type { Diagnostic } from '@workflow-status/envelope-schema';
import { sanitize } from '@workflow-status/roadmap-parser';
import {
  checkDelta,
  parseDelta,
  parseRequirements,
  type Delta,
  type Refusal,
} from '@workflow-status/roadmap-parser/openspec';
import { diagnostic } from '../../model/diagnostics.js';
import type { Documents } from '../../model/readers.js';
import type { Unit } from '../../model/unit.js';
import { memoize, present, unique } from '../../util/collections.js';
import { count } from '../../util/words.js';
import { parseOnce } from '../own-files.js';
import type { Folder } from './folders.js';
import { filesUnder } from './layout.js';

interface DeltaFile {
  file: string;
  /** From the change's `specs/`, such as `auth/spec.md`. */
  path: string;
  delta: Delta;
}

export const deltaParsers = () => ({ delta: parseOnce(parseDelta), spec: parseOnce(parseRequirements) });

type DeltaParsers = ReturnType<typeof deltaParsers>;

export interface Deltas extends Pick<Unit, 'willChange' | 'exclusive'> {
  /** The open changes that add a requirement which this one modifies or renames. */
  buildsOn: string[];
  refusals: (Refusal & { file: string })[];
}

const specOf = ({ path }: DeltaFile) => `openspec/specs/${path}`;
const isInPlace = ({ path }: DeltaFile) => path.endsWith('/spec.md');
const MISPLACED: Refusal = { line: null, message: 'a delta must be named specs/<capability>/spec.md; move it' };

async function deltaFilesIn(documents: Documents, dir: string, parse: DeltaParsers): Promise<DeltaFile[]> {
  const start = `${dir}/specs/`;
  const files = (await filesUnder(documents, `${dir}/specs`)).filter(
    (file) => file.endsWith('.md') && !/(?:^|\/)\./.test(file.slice(start.length)),
  );
  return (await documents.readAll(files))
    .filter(present)
    .map(({ file, text }) => ({ file, path: file.slice(start.length), delta: parse.delta(text, file) }));
}

const changesAnything = ({ delta }: DeltaFile) => Object.values(delta).flat().length > 0;

const adds = ({ delta: { added, renamed } }: DeltaFile, name: string) =>
  added.some((each) => each.name === name) || renamed.some(({ to }) => to === name);

function requirementsChanged({ path, delta: { modified, removed, renamed } }: DeltaFile): string[] {
  const capability = sanitize(path.replace(/\/spec\.md$/, ''));
  return [...modified, ...removed, ...renamed].map(
    ({ name }) => `the requirement '${sanitize(name)}' of ${capability}`,
  );
}

/** Reads the deltas of one of the open changes. The others are read only to find a requirement that the spec lacks. */
export function deltaReader(
  documents: Documents,
  open: readonly Folder[],
  parse: DeltaParsers,
): (folder: Folder, mayRetire: boolean) => Promise<Deltas> {
  const filesOf = memoize(({ dir }: Folder) => deltaFilesIn(documents, dir, parse));

  async function adderOf(name: string, path: string, asker: Folder): Promise<string | undefined> {
    for (const other of open.filter((folder) => folder !== asker)) {
      if ((await filesOf(other)).some((each) => each.path === path && adds(each, name))) return other.id;
    }
    return undefined;
  }

  return async (folder, mayRetire) => {
    const files = (await filesOf(folder)).filter((each) => isInPlace(each) || changesAnything(each));
    const specs = await documents.readAll(files.map(specOf));
    const faults = files.flatMap((each, at) =>
      (isInPlace(each)
        ? checkDelta(each.delta, parse.spec(specs[at]?.text ?? '', specOf(each)), mayRetire)
        : [MISPLACED]
      ).map((fault) => ({
        ...each,
        fault,
      })),
    );
    const adders = await Promise.all(
      faults.map(async ({ fault: { missing }, path }) => (missing ? adderOf(missing, path, folder) : undefined)),
    );
    return {
      willChange: files.filter(isInPlace).map(specOf),
      exclusive: unique(files.flatMap(requirementsChanged)),
      buildsOn: unique(adders.filter(present)),
      refusals: faults.flatMap(({ file, fault }, at) => (adders[at] === undefined ? { file, ...fault } : [])),
    };
  };
}

/**
 * A refusal holds a change that is still to be built. After that, the archive command has an agent merge the deltas, and
 * only a missing requirement stops it. While the change has no tasks, its deltas are still being written.
 */
export function refusalsAt({ status }: Pick<Unit, 'status'>, { refusals }: Deltas): Diagnostic[] {
  if (status === 'idea' || status === 'defined') return [];
  const [first, ...rest] = refusals.filter(({ missing }) => status !== 'done' || missing !== undefined);
  if (!first) return [];
  const more = rest.length === 0 ? '' : ` (and ${count(rest.length, 'more fault')}: see openspec validate)`;
  return [
    diagnostic('refused-delta', first.file, first.line, `openspec archive would refuse this: ${first.message}${more}`),
  ];
}
