import type { BlobAddress, GraphCommit, RawObject, TreeChange, TreePair } from '../backend.js';
import { memoize } from '../batch.js';
import { emptyTree, MODE, type TreeEntry } from '../object-format.js';
import type { Objects } from '../objects.js';
import { unless, type Opened } from './api.js';

const SHA1_LENGTH = 40;

export async function objectReader({ git, repo }: Opened) {
  const odb = await repo.odb();
  return async (id: string, maxBytes: number): Promise<RawObject | null> => {
    if (id.length !== SHA1_LENGTH) return null;
    const object = await unless([git.Error.CODE.ENOTFOUND], odb.read(id));
    if (!object) return null;
    const size = object.size();
    // The addon copies with `new Buffer`, which makes Node print a warning unless the call comes from nodegit's code.
    const copy = () => git.Blob.prototype.content.call({ rawcontent: () => object.data(), rawsize: () => size });
    return { type: git.Object.type2String(object.type()), size, bytes: size > maxBytes ? null : copy() };
  };
}

/** nodegit has no call for an object's header, but a patch reads only that of a blob over `maxSize`. */
export function blobSizer({ git, repo }: Opened): (file: BlobAddress) => Promise<number> {
  const lookUp = memoize((id: string) => git.Tree.lookup(repo, id));
  return memoize(
    async ({ tree, name }: BlobAddress) => {
      const options = { pathspec: [name], flags: git.Diff.OPTION.DISABLE_PATHSPEC_MATCH, maxSize: 1 };
      const diff = await git.Diff.treeToTree(repo, null, await lookUp(tree), options);
      return (await diff.patches())[0]?.newFile().size() ?? 0;
    },
    (file) => file.id,
  );
}

export async function history({ repo }: Opened, objects: Objects, tips: readonly string[], count: number) {
  const walk = repo.createRevWalk();
  for (const tip of tips) walk.push(tip);
  const ids = await walk.fastWalk(count);
  return Promise.all(ids.map((id): Promise<GraphCommit> => objects.commit(id.tostrS())));
}

export async function compareTrees(objects: Objects, pair: TreePair): Promise<TreeChange[]> {
  const [older, newer] = await Promise.all([objects.tree(pair[0]), objects.tree(pair[1])]);
  const [from, to] = older.withoutCommonEnds(newer);
  const isFolder = (entry: TreeEntry | undefined): entry is TreeEntry => entry?.mode === MODE.folder;
  const changes: TreeChange[] = [];
  for (const name of new Set([...from.keys(), ...to.keys()])) {
    const [before, after] = [from.get(name), to.get(name)];
    if (before?.id === after?.id && before?.mode === after?.mode) continue;
    if ((before && !isFolder(before)) || (after && !isFolder(after))) changes.push({ name, subtrees: null });
    if (isFolder(before) || isFolder(after)) {
      const side = (entry: TreeEntry | undefined) => (isFolder(entry) ? entry.id : emptyTree(pair[0]));
      changes.push({ name, subtrees: [side(before), side(after)] });
    }
  }
  return changes;
}
