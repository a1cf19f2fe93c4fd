import { CONFIG_FILE, PLAN_MARKERS } from '@workflow-status/sensor';
import fs from 'node:fs';
import path from 'node:path';

// Paths here are as Nx gives them: from the workspace root, with forward slashes, and `.` for the root itself.

/** The files of a workspace, on the disk or in a generator's tree. */
export interface Files {
  exists(file: string): boolean;
  read(file: string, encoding: 'utf-8'): string | null;
}

export const filesUnder = (root: string): Files => ({
  exists: (file) => fs.existsSync(path.join(root, file)),
  read: (file, encoding) => fs.readFileSync(path.join(root, file), encoding),
});

const INDEXES = PLAN_MARKERS.filter((marker) => marker.startsWith('docs/'));
/** The longest first, so that `docs/ROADMAP.md` is not taken for the `ROADMAP.md` of a project in `docs`. */
const MARKERS = [...PLAN_MARKERS, CONFIG_FILE].sort((a, b) => b.length - a.length);

/** A marker may be a folder, of which Nx shows only the files. */
export const PLAN_GLOB = `**/{${MARKERS.flatMap((marker) => [marker, `${marker}/**`]).join(',')}}`;

/** The folder whose plan a file may be part of, or null. */
export function folderOfPlan(file: string): string | null {
  const starts = MARKERS.map((marker) => `/${file}/`.indexOf(`/${marker}/`));
  const start = starts.find((at) => at >= 0);
  return start === undefined ? null : file.slice(0, Math.max(start - 1, 0)) || '.';
}

function showsPlan(marker: string, folder: string, files: Files): boolean {
  const file = path.posix.join(folder, marker);
  const says = (pattern: RegExp) => pattern.test(files.read(file, 'utf-8') ?? '');
  if (!files.exists(file)) return false;
  if (marker === CONFIG_FILE) return says(/"roadmap"|"readyLabel"|"dialect"\s*:\s*"issues"/);
  // Many a package has a ROADMAP.md of prose, and a check of that would only fail.
  return marker !== 'ROADMAP.md' || folder === '.' || says(/\[[ xX]\]|\|[ *`_]*stat(?:us|e)\b/i);
}

export const holdsPlan = (folder: string, files: Files): boolean =>
  MARKERS.some((marker) => showsPlan(marker, folder, files));

export const holdsIndex = (folder: string, files: Files): boolean =>
  INDEXES.some((index) => showsPlan(index, folder, files));

/**
 * The folder that a task reads, from its project upwards: the first with an index under `docs/`, else the first with a
 * plan of any kind, else the workspace root. So a task does not change plans because its project gains a `ROADMAP.md`.
 */
export function nearestPlan(project: string, files: Files): string {
  const segments = project === '.' ? [] : project.split('/');
  const folders = [...segments.map((_, up) => segments.slice(0, segments.length - up).join('/')), '.'];
  return (
    folders.find((folder) => holdsIndex(folder, files)) ?? folders.find((folder) => holdsPlan(folder, files)) ?? '.'
  );
}
