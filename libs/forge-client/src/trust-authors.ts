import type { ForgeComment, ForgeSnapshot } from './snapshot.js';

/** Only case is ignored. The app `name[bot]` and the user `name` can belong to different people. */
export function isListed(author: string | null | undefined, logins: readonly string[]): boolean {
  return logins.some((login) => login.toLowerCase() === author?.toLowerCase());
}

/** The snapshot, with the comments of these authors trusted too. */
export function trustAuthors(snapshot: ForgeSnapshot, logins: readonly string[] = []): ForgeSnapshot {
  if (logins.length === 0) return snapshot;
  const trust = <Entry extends { comments: ForgeComment[] }>(entry: Entry): Entry => ({
    ...entry,
    comments: entry.comments.map((comment) => ({
      ...comment,
      trusted: comment.trusted || isListed(comment.author, logins),
    })),
  });
  return { ...snapshot, pulls: snapshot.pulls.map(trust), issues: snapshot.issues.map(trust) };
}
