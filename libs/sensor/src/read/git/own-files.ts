import fs from 'node:fs';
import path from 'node:path';
import type { Settings } from '../../options/settings.js';

/** Real paths of the run's own output, hint and forge file, which never make a tree dirty. */
export function ownFiles({ host, cwd, forge, hint }: Settings): Set<string> {
  const files = [
    ...(host.ownFiles ?? []),
    ...(forge.kind === 'file' ? [forge.file] : []),
    ...(hint && 'file' in hint ? [hint.file] : []),
  ];
  const absolute = files.map((file) => path.resolve(cwd, file));
  return new Set([...absolute, ...absolute.filter((file) => fs.existsSync(file)).map((file) => fs.realpathSync(file))]);
}
