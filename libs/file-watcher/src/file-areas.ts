import fs from 'node:fs';
import path from 'node:path';
import { ifReachable, type Area } from './folder-tree.js';

/** Areas for single files and for what they link to. Each is watched through its folder, since it may be replaced, or not be there yet. */
export function fileAreas(files: readonly string[]): Map<string, Area> {
  const withTargets = files.flatMap((file) => [file, ifReachable(() => fs.realpathSync(file)) ?? file]);
  return new Map(
    withTargets.map((file) => [`file ${file}`, { top: path.dirname(file), skipIn: () => (other) => other !== file }]),
  );
}
