import { COMBINED_INDEX, FEATURE_INDEX, FIX_INDEX } from '@workflow-status/sensor';
import path from 'node:path';

// Paths here are as Nx gives them: from the workspace root, with forward slashes, and `.` for the root itself.

const INDEXES = [COMBINED_INDEX, FEATURE_INDEX, FIX_INDEX];

export const INDEX_GLOB = `**/{${INDEXES.join(',')}}`;

/** The folder whose roadmap a file is part of, or null. */
export function folderOfIndex(file: string): string | null {
  const index = INDEXES.find((name) => `/${file}`.endsWith(`/${name}`));
  return index === undefined ? null : file.slice(0, -index.length - 1) || '.';
}

export function holdsRoadmap(folder: string, exists: (file: string) => boolean): boolean {
  return INDEXES.some((index) => exists(path.posix.join(folder, index)));
}

/** The first folder with a roadmap, from `folder` upwards; failing that, the workspace root. */
export function nearestRoadmap(folder: string, exists: (file: string) => boolean): string {
  const parent = path.posix.dirname(folder);
  return parent === folder || holdsRoadmap(folder, exists) ? folder : nearestRoadmap(parent, exists);
}
