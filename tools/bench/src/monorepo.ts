// Repositories for the cost of reading several plans, and of looking for them.
import type { Files, Repo } from '@workflow-status/fixtures';
import { laneFiles, layeredGraph } from './graph.js';
import { committed } from './repositories.js';

const within = (folder: string, files: Files) =>
  Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text] as const);

export function withPlans(dir: string, plans: number, units: number): Repo {
  const files = laneFiles(layeredGraph(units));
  return committed(
    dir,
    Object.fromEntries(Array.from({ length: plans }, (_, n) => within(`apps/app-${n}`, files)).flat()),
  );
}

/** A plan at the root, and packages of 200 files each: 10 in the package's folder, and 19 in each of ten folders of `src`. */
export function withPackages(dir: string, parent: string, count: number): Repo {
  const fileOf = (n: number) =>
    `${parent}/package-${Math.floor(n / 200)}/${n % 200 < 10 ? '' : `src/part-${n % 10}/`}file-${n}.ts`;
  const sources = Array.from({ length: count }, (_, n) => [fileOf(n), 'export {};\n'] as const);
  return committed(dir, { ...laneFiles(layeredGraph(100)), ...Object.fromEntries(sources) });
}
