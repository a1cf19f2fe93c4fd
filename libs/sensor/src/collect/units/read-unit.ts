import { allFrom, chooseSides, combineUnit } from '../../decide/unit/combine-copies.js';
import type { Found, Origin } from '../../model/diagnostics.js';
import type { Sides } from '../../model/dialect.js';
import type { Unit } from '../../model/unit.js';
import type { DocumentCache } from '../documents.js';
import type { Run } from '../run.js';
import { readCopy, type Copy } from './copies.js';
import type { Copies } from './trunk.js';

/** A unit's copies, combined. */
export interface Combined {
  unit: Unit;
  origins: Sides<Origin>;
  /** Where its tasks were read. */
  documents: DocumentCache;
  /** False when its own files were passed over, since it seemed to be merged. */
  whole: boolean;
  diagnostics: Found[];
}

const mapSides = <T, U>(sides: Sides<T>, map: (side: T) => U): Sides<U> => ({
  name: map(sides.name),
  status: map(sides.status),
  shelving: map(sides.shelving),
  dependencies: map(sides.dependencies),
  tasks: map(sides.tasks),
});

const originOf = ({ unit: { source }, branch }: Copy): Origin => ({ file: source.file, line: source.line, branch });

/** Combines the copies of a unit, and reads its own files on the side that gives its tasks. */
export async function readUnit(run: Run, copies: Copies, evenIfMerged = false): Promise<Combined> {
  const { near, onDefault, base, changed } = copies;
  const first = near ?? onDefault;
  if (!first) throw new Error('a unit has no copy');
  const sidesBy = (paths: readonly string[]): Sides<Copy> => {
    if (!near || !onDefault) return allFrom(first);
    const touches = (side: keyof typeof changed) => paths.some((path) => changed[side].has(path));
    const files = { near: touches('near'), onDefault: touches('onDefault') };
    const chosen = chooseSides({ near: near.unit, onDefault: onDefault.unit, base, files });
    return mapSides(chosen, (side) => (side === 'near' ? near : onDefault));
  };

  const listed = sidesBy(first.unit.paths);
  const whole = evenIfMerged || onDefault?.unit.proves !== 'merged' || listed.status.unit.status !== 'done';
  // Only reading a unit tells for sure which folder is its own.
  const firstRead = whole ? await readCopy(run, first) : null;
  const sides = firstRead ? sidesBy(firstRead.unit.paths) : listed;
  const read = sides.tasks === first || !whole ? firstRead : await readCopy(run, sides.tasks);

  const units = mapSides(sides, (copy) => (read && copy === sides.tasks ? read.unit : copy.unit));
  const link = (near?.unit.pr ?? onDefault?.unit.pr) || null;
  const foundIn = (copy: typeof read) => copy?.diagnostics.map((item) => ({ branch: copy.branch, item })) ?? [];
  return {
    unit: combineUnit(run.dialect, units, link),
    origins: mapSides(sides, originOf),
    documents: sides.tasks.documents,
    whole,
    diagnostics: [...foundIn(firstRead), ...(read === firstRead ? [] : foundIn(read))],
  };
}
