import fs from 'node:fs';
import path from 'node:path';
import { errorCode } from './locations.js';

const isPlanName = (name: string): boolean =>
  name.endsWith('.md') && name !== 'queue.md' && !/^(?:EXECUTE|FEEDBACK)-|PROMPT|prompt|handoff/.test(name);

/** The names of the plans in flight, sorted. Null when their folder is there but cannot be listed. */
export function listPlans(top: string): string[] | null {
  try {
    return fs
      .readdirSync(path.join(top, 'docs/plans'), { withFileTypes: true })
      .filter((entry) => entry.isFile() && isPlanName(entry.name))
      .map(({ name }) => name)
      .sort();
  } catch (error) {
    return ['ENOENT', 'ENOTDIR'].includes(errorCode(error)) ? [] : null;
  }
}
