import type { Found, Origin } from '../../model/diagnostics.js';
import type { Sides } from '../../model/dialect.js';
import type { Documents } from '../../model/readers.js';
import { differIn, type Unit } from '../../model/unit.js';
import type { Run } from '../run.js';
import type { Copies } from './baseline.js';
import { allFrom, chooseSides, combineUnit } from './combine-copies.js';
import { readCopy, type Copy, type ReadCopy } from './copies.js';

/** A unit's copies, combined. */
export interface Combined {
  unit: Unit;
  origins: Sides<Origin>;
  /** Where its tasks were read. */
  documents: Documents;
  /** The default branch has it finished, so its own files were not read. */
  seemsMerged: boolean;
  /** Our copy has another status or other tasks than the default branch's, and gives them. */
  aheadOfDefault: boolean;
  diagnostics: Found[];
}

export function mapSides<T, U>(
  { name, status, shelving, dependencies, tasks }: Sides<T>,
  map: (side: T) => U,
): Sides<U> {
  return {
    name: map(name),
    status: map(status),
    shelving: map(shelving),
    dependencies: map(dependencies),
    tasks: map(tasks),
  };
}

const PROGRESS = ['status', 'tasks'] as const;

const originOf = ({ unit: { source }, branch }: Copy): Origin => ({ file: source.file, line: source.line, branch });

const statusOriginOf = (copy: Copy): Origin =>
  copy.unit.statusFile === undefined ? originOf(copy) : { file: copy.unit.statusFile, line: 1, branch: copy.branch };

/** @param paths The unit's own files. */
function sidesOf({ ours, onDefault, base, changed }: Copies, first: Copy, paths: readonly string[]): Sides<Copy> {
  if (!ours || !onDefault) return allFrom(first);
  const files = {
    ours: paths.some((path) => changed.ours.has(path)),
    onDefault: paths.some((path) => changed.onDefault.has(path)),
  };
  const chosen = chooseSides({ ours: ours.unit, onDefault: onDefault.unit, base, files });
  return mapSides(chosen, (side) => (side === 'ours' ? ours : onDefault));
}

/** @param reads The copies whose files were read. The last one gives the tasks. */
function combine(run: Run, { ours, onDefault }: Copies, sides: Sides<Copy>, reads: readonly ReadCopy[]): Combined {
  const read = reads.at(-1);
  const units = mapSides(sides, (copy) => (read && copy === sides.tasks ? read.unit : copy.unit));
  const link = (ours?.unit.pr ?? onDefault?.unit.pr) || null;
  // Most units have every part from one copy, or from copies that are the same, which leaves nothing to combine.
  const isWhole = Object.values(sides).every(({ unit }) => unit === sides.tasks.unit) && (units.tasks.pr || !link);
  return {
    unit: isWhole ? units.tasks : combineUnit(run.dialect, units, link),
    origins: {
      ...mapSides(sides, originOf),
      status: statusOriginOf(sides.status),
      shelving: statusOriginOf(sides.shelving),
    },
    documents: sides.tasks.documents,
    seemsMerged: read === undefined,
    aheadOfDefault: !onDefault || PROGRESS.some((part) => differIn(part, sides[part].unit, onDefault.unit)),
    diagnostics: reads.flatMap(({ branch, diagnostics }) => diagnostics.map((item) => ({ branch, item }))),
  };
}

/** Combines the copies of a unit, and reads its own files on the side that gives its tasks. */
export async function readUnit(run: Run, copies: Copies, knownUnmerged = false): Promise<Combined> {
  const first = copies.ours ?? copies.onDefault;
  if (!first) throw new Error('a unit has no copy');
  const listed = sidesOf(copies, first, first.unit.paths);
  const seemsMerged = copies.onDefault?.unit.proves === 'merged' && listed.status.unit.status === 'done';
  if (seemsMerged && !knownUnmerged) return combine(run, copies, listed, []);

  // Only reading a unit tells for sure which folder is its own.
  const read = await readCopy(run, first);
  const sides = sidesOf(copies, first, read.unit.paths);
  return combine(run, copies, sides, sides.tasks === first ? [read] : [read, await readCopy(run, sides.tasks)]);
}
