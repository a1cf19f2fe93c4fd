import type { Documents } from '../model/readers.js';

/** The path as it is spelled at a place, which may be in other capitals. Null when nothing there has it. */
export async function realPath(documents: Documents, path: string): Promise<string | null> {
  const found: string[] = [];
  for (const segment of path.split('/')) {
    const names = (await documents.list(found.join('/'))).map(({ name }) => name);
    const name = names.includes(segment) ? segment : names.find((each) => each.toLowerCase() === segment.toLowerCase());
    if (name === undefined) return null;
    found.push(name);
  }
  return found.join('/');
}
