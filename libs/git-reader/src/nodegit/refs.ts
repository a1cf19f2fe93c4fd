import type { RawRef } from '../backend.js';
import { unless, type Opened } from './api.js';

async function readRef({ git, repo }: Opened, name: string): Promise<RawRef> {
  const ref = await git.Reference.lookup(repo, name);
  if (!ref.isSymbolic()) return { name, id: ref.target().tostrS(), target: null };
  return { name, id: (await ref.resolve()).target().tostrS(), target: ref.symbolicTarget() };
}

/** Leaves out a ref that leads nowhere, or that was deleted after it was listed. */
export async function readRefs(opened: Opened, names: readonly string[]): Promise<RawRef[]> {
  const gone = [opened.git.Error.CODE.ENOTFOUND];
  return (await Promise.all(names.map((name) => unless(gone, readRef(opened, name))))).filter((ref) => ref !== null);
}

export async function resolve({ git, repo }: Opened, name: string): Promise<string | null> {
  const { ENOTFOUND, EAMBIGUOUS, EINVALIDSPEC, EPEEL } = git.Error.CODE;
  const found = git.Revparse.single(repo, `${name}^{commit}`);
  return (await unless([ENOTFOUND, EAMBIGUOUS, EINVALIDSPEC, EPEEL], found))?.id().tostrS() ?? null;
}
