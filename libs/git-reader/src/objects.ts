import type { Backend } from './backend.js';
import { memoize } from './batch.js';
import { missingObject, notAnId } from './errors.js';
import { graftedParents } from './git-dir.js';
import { emptyTree, isObjectId, MODE, parseCommit, type StoredCommit, type TreeEntry } from './object-format.js';
import { splitPath } from './paths.js';
import { Tree } from './tree.js';

/** No real commit or tag comes near this, and the id of a huge blob must not get it loaded. */
const MAX_COMMIT_BYTES = 64 * 1024 * 1024;

/** Parsed objects, each read once. */
export interface Objects {
  /** Null when the id names no commit. */
  findCommit(sha: string): Promise<StoredCommit | null>;
  commit(sha: string): Promise<StoredCommit>;
  /** What an id stands for once annotated tags are followed. */
  peel(id: string): Promise<string>;
  tree(id: string): Promise<Tree>;
  /** What a commit has at a path from the top, following no symbolic link. */
  entry(sha: string, path: string): Promise<TreeEntry | undefined>;
}

export function objectStore(read: Backend['object'], commonDir: string): Objects {
  const grafts = memoize(() => graftedParents(commonDir));

  const findCommit = memoize(async (sha: string) => {
    // Taking an abbreviation for an absent commit would turn a caller's slip into a wrong answer.
    if (!isObjectId(sha)) throw notAnId(sha);
    const object = await read(sha, MAX_COMMIT_BYTES);
    if (object?.type !== 'commit' || !object.bytes) return null;
    const commit = parseCommit(sha, object.bytes);
    return { ...commit, parents: grafts().get(sha) ?? commit.parents };
  });

  async function commit(sha: string): Promise<StoredCommit> {
    const found = await findCommit(sha);
    if (!found) throw missingObject(sha);
    return found;
  }

  async function peel(id: string): Promise<string> {
    const object = await read(id, MAX_COMMIT_BYTES);
    const start = 'object '.length;
    return object?.type === 'tag' && object.bytes
      ? peel(object.bytes.toString('latin1', start, start + id.length))
      : id;
  }

  const tree = memoize(async (id: string) => {
    const bytes = id === emptyTree(id) ? Buffer.alloc(0) : (await read(id, Infinity))?.bytes;
    if (!bytes) throw missingObject(id);
    return new Tree(id, bytes);
  });

  const folder = memoize(
    async (sha: string, path: string): Promise<Tree | undefined> => {
      const found = await entry(sha, path);
      return found?.mode === MODE.folder ? tree(found.id) : undefined;
    },
    (sha, path) => `${sha}:${path}`,
  );

  async function entry(sha: string, path: string): Promise<TreeEntry | undefined> {
    if (path === '') return { mode: MODE.folder, id: (await commit(sha)).tree };
    const [dir, name] = splitPath(path);
    return (await folder(sha, dir))?.get(name);
  }

  return { findCommit, commit, peel, tree, entry };
}
