// Which folders are changes.
import type { Documents } from '../../model/readers.js';
import { groupBy, present } from '../../util/collections.js';
import { filesUnder } from './layout.js';

export const CHANGES = 'openspec/changes';
export const ARCHIVE = `${CHANGES}/archive`;

export interface Change {
  /** The name of its folder. */
  name: string;
  archived: boolean;
}

export interface Folder extends Change {
  dir: string;
  id: string;
  identity: string;
}

/** Archiving puts a date before the name, unless it has one. */
export const undated = (name: string) => name.replace(/^(?:\d{4}-\d\d-\d\d-)+(?=.)/, '');

const ARTIFACT = /^(?:proposal\.md|design\.md|tasks\.md|specs\/)/i;

/**
 * Whether a folder holds only what archiving left behind: stray files, and artifacts that the archive has too or that
 * point to it. With anything newer, its name has been used again.
 */
async function isStub(documents: Documents, dir: string, archivedAs: string): Promise<boolean> {
  const files = (await documents.readAll(await filesUnder(documents, dir))).filter(present);
  const pathOf = (file: string) => file.slice(dir.length + 1);
  const twins = await documents.readAll(files.map(({ file }) => `${ARCHIVE}/${archivedAs}/${pathOf(file)}`));
  const pointsThere = (text: string) => text.includes(archivedAs) && text.length < 500 && !text.includes('[ ]');
  return files.every(({ file, text }, at) => {
    if (pathOf(file) === '.openspec.yaml') return (/^created:\W*([\d-]{10})/m.exec(text)?.[1] ?? '') <= archivedAs;
    return !ARTIFACT.test(pathOf(file)) || text === twins[at]?.text || pointsThere(text);
  });
}

/** A name may be used again, so an open change hides an archived one, and a later archive an earlier. */
export async function findFolders(documents: Documents): Promise<Folder[]> {
  const visible = async (dir: string) => (await documents.folders(dir)).filter((name) => !name.startsWith('.'));
  const archived = new Map((await visible(ARCHIVE)).map((name) => [undated(name), name]));
  const open: string[] = [];
  for (const name of await visible(CHANGES)) {
    const archivedAs = archived.get(undated(name));
    const isLeftOver = archivedAs !== undefined && (await isStub(documents, `${CHANGES}/${name}`, archivedAs));
    if (name !== 'archive' && !isLeftOver) open.push(name);
  }
  const openByIdentity = groupBy(open, undated);
  return [
    ...open.map((name) => {
      const identity = openByIdentity.get(undated(name))?.length === 1 ? undated(name) : name;
      return { name, archived: false, dir: `${CHANGES}/${name}`, id: name, identity };
    }),
    ...[...archived]
      .filter(([id]) => !openByIdentity.has(id))
      .map(([id, name]) => ({ name, archived: true, dir: `${ARCHIVE}/${name}`, id, identity: id })),
  ];
}
