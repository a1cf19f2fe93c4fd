import type { Backend } from '../../backend.js';
import { memoize } from '../../batch.js';
import { notFetched } from '../../errors.js';
import { MAX_DOCUMENT_BYTES } from '../../files/regular-file.js';
import { isFile, sameEntry } from '../../object-format.js';
import type { Objects } from '../../objects.js';
import { splitPath } from '../../paths.js';
import type { Vertex } from '../graph.js';
import { editsBetween, hasEdits, hasWithdrawnEdits, withRewordings, type Edits, type Lines } from './text.js';

/** What a branch did to one file. */
export interface FileWork {
  path: string;
  base: Vertex;
  tip: Vertex;
  /** The branch's commits that changed it. */
  drafts: readonly Vertex[];
  /** The target's commits that changed it since `base`, oldest first. */
  candidates: readonly Vertex[];
}

const overlaps = (ours: Set<string>, theirs: Set<string>): boolean => [...ours].some((line) => theirs.has(line));

/** Gives the function that finds the commit at which the target first had a branch's work on a file. */
export function fileTaker(backend: Backend, objects: Objects): (work: FileWork) => Promise<Vertex | undefined> {
  /** An absent file has no lines. Null for what is not text. */
  async function linesAt(commit: Vertex | undefined, path: string): Promise<Lines | null> {
    const entry = commit && (await objects.entry(commit.sha, path));
    if (!entry) return [];
    const [dir, name] = splitPath(path);
    const folder = await objects.entry(commit.sha, dir);
    if (!folder || !isFile(entry.mode)) return null;
    const blob = await backend.blob({ id: entry.id, tree: folder.id, name }, MAX_DOCUMENT_BYTES);
    if (!blob) throw notFetched();
    return blob.bytes && !blob.bytes.includes(0) ? blob.bytes.toString('latin1').split('\n') : null;
  }

  /** Every branch that edits a shared file asks about the same commits, so only this little is kept of each. */
  const editsOf = memoize(
    async (commit: Vertex, path: string): Promise<Edits> => {
      const [before, after] = await Promise.all([linesAt(commit.parents[0], path), linesAt(commit, path)]);
      return editsBetween(before ?? [], after ?? []);
    },
    (commit, path) => `${commit.sha}${path}`,
  );

  async function takerAmongOtherEdits({ path, base, tip, drafts, candidates }: FileWork): Promise<Vertex | undefined> {
    const [before, after] = await Promise.all([linesAt(base, path), linesAt(tip, path)]);
    if (!before || !after) return undefined;
    const ours = editsBetween(before, after);
    const onlyMoves = ours.added.size + ours.removed.size === 0;
    const rewords = async (commit: Vertex, theirs: Lines) => {
      const replaced = (await linesAt(commit.parents[0], path)) ?? [];
      const expected = withRewordings(before, after, replaced);
      return expected !== null && hasEdits(replaced, expected, theirs);
    };
    for (const commit of candidates) {
      const { added, removed } = await editsOf(commit, path);
      if (!onlyMoves && !overlaps(ours.added, added) && !overlaps(ours.removed, removed)) continue;
      const theirs = await linesAt(commit, path);
      if (!theirs || !(hasEdits(before, after, theirs) || (await rewords(commit, theirs)))) continue;
      const earlier = await Promise.all(drafts.map((draft) => editsOf(draft, path)));
      if (!hasWithdrawnEdits(before, earlier, after, theirs)) return commit;
    }
    return undefined;
  }

  const entryAt = memoize(
    (commit: Vertex, path: string) => objects.entry(commit.sha, path),
    (commit, path) => `${commit.sha}${path}`,
  );

  return async (work) => {
    const { path, base, tip, candidates } = work;
    const [before, after, ...theirs] = await Promise.all([base, tip, ...candidates].map((at) => entryAt(at, path)));
    const exact = candidates.find((_, index) => sameEntry(theirs[index], after));
    if (exact || !after) return exact;
    const hasMode = (index: number) =>
      theirs[index] && (before?.mode === after.mode || theirs[index].mode === after.mode);
    return takerAmongOtherEdits({ ...work, candidates: candidates.filter((_, index) => hasMode(index)) });
  };
}
