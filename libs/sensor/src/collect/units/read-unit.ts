import { allFrom, chooseSides, combineUnit } from '../../decide/unit/combine-copies.js';
import type { Found, Origin } from '../../model/diagnostics.js';
import type { Sides } from '../../model/dialect.js';
import type { Unit } from '../../model/unit.js';
import type { DocumentCache } from '../documents.js';
import type { Run } from '../run.js';
import { readCopy, type Copy, type ReadCopy } from './copies.js';
import type { Copies } from './trunk.js';

/** A unit's copies, combined. */
export interface Combined {
  unit: Unit;
  origins: Sides<Origin>;
  /** Where its tasks were read. */
  documents: DocumentCache;
  /** False when its own files were passed over. */
  whole: boolean;
  diagnostics: Found[];
}

/** `unless-merged` passes over the files of a unit that seems to be merged, and `never` over those of any. */
export type ReadFiles = 'always' | 'unless-merged' | 'never';

function mapSides<T, U>({ name, status, shelving, dependencies, tasks }: Sides<T>, map: (side: T) => U): Sides<U> {
  // Nearly always, one copy gives everything.
  if (name === tasks && status === tasks && shelving === tasks && dependencies === tasks) return allFrom(map(tasks));
  return {
    name: map(name),
    status: map(status),
    shelving: map(shelving),
    dependencies: map(dependencies),
    tasks: map(tasks),
  };
}

const originOf = ({ unit: { source }, branch }: Copy): Origin => ({ file: source.file, line: source.line, branch });

/** @param paths The unit's own files. */
function sidesOf({ near, onDefault, base, changed }: Copies, first: Copy, paths: readonly string[]): Sides<Copy> {
  if (!near || !onDefault) return allFrom(first);
  const files = {
    near: paths.some((path) => changed.near.has(path)),
    onDefault: paths.some((path) => changed.onDefault.has(path)),
  };
  const chosen = chooseSides({ near: near.unit, onDefault: onDefault.unit, base, files });
  return mapSides(chosen, (side) => (side === 'near' ? near : onDefault));
}

/** @param reads The copies whose files were read. The last one gives the tasks. */
function combine(run: Run, { near, onDefault }: Copies, sides: Sides<Copy>, reads: readonly ReadCopy[]): Combined {
  const read = reads.at(-1);
  const units = mapSides(sides, (copy) => (read && copy === sides.tasks ? read.unit : copy.unit));
  return {
    unit: combineUnit(run.dialect, units, (near?.unit.pr ?? onDefault?.unit.pr) || null),
    origins: mapSides(sides, originOf),
    documents: sides.tasks.documents,
    whole: read !== undefined,
    diagnostics: reads.flatMap(({ branch, diagnostics }) => diagnostics.map((item) => ({ branch, item }))),
  };
}

/** Combines the copies of a unit, and reads its own files on the side that gives its tasks. */
export async function readUnit(run: Run, copies: Copies, when: ReadFiles): Promise<Combined> {
  const first = copies.near ?? copies.onDefault;
  if (!first) throw new Error('a unit has no copy');
  const listed = sidesOf(copies, first, first.unit.paths);
  const seemsMerged = copies.onDefault?.unit.proves === 'merged' && listed.status.unit.status === 'done';
  if (when === 'never' || (when === 'unless-merged' && seemsMerged)) return combine(run, copies, listed, []);

  // Only reading a unit tells for sure which folder is its own.
  const read = await readCopy(run, first);
  const sides = sidesOf(copies, first, read.unit.paths);
  return combine(run, copies, sides, sides.tasks === first ? [read] : [read, await readCopy(run, sides.tasks)]);
}
