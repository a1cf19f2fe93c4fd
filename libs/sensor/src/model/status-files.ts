// A unit may have a file of its own that gives its status, so that two branches need not edit neighbouring rows.
import type { Unit } from './unit.js';

export const STATUS_FOLDER = '.workflow-status';

/** Where a unit's status file is, or would be. */
export const statusFileOf = ({ id, statusFile }: Pick<Unit, 'id' | 'statusFile'>): string =>
  statusFile ?? `${STATUS_FOLDER}/${id.replace(/^#/, '')}.md`;

/** The files and folders in which a unit is described. */
export const describedIn = (unit: Unit): string[] => [unit.source.file, ...unit.paths, statusFileOf(unit)];
