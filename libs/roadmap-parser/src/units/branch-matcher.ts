import type { UnitKind } from './unit-row.js';

/** What identifies a unit's branches. */
export interface BranchOwner {
  kind: UnitKind;
  number: number;
  slug: string;
  counter: number | null;
  /** The names that its row or its `SPEC.md` give. */
  branches: readonly string[];
}

/**
 * A function from a branch name to the index of its unit, or null. It tries the declared names, then
 * `feat/<number>-…` and `fix/<number>-…`, then a slug that only one unit has. Its cost does not grow with `units`.
 */
export function createBranchMatcher(units: readonly BranchOwner[]): (branchName: string) => number | null {
  const firstWith = new Map<string, number>();
  // Null marks a slug that several units share.
  const bySlug = new Map<string, number | null>();
  for (const [index, { kind, number, slug, counter, branches }] of units.entries()) {
    const keys = [`${kind} ${number}`, `${kind} ${number}-${slug}`, ...branches.map((name) => `named ${name}`)];
    if (counter !== null) keys.push(`counter ${counter}`);
    for (const key of keys) if (!firstWith.has(key)) firstWith.set(key, index);
    if (slug !== '') bySlug.set(slug, bySlug.has(slug) ? null : index);
  }

  const byNumber = (kind: UnitKind, number: number, rest: string) => {
    const ifSlugFits = (key: string) => {
      const index = firstWith.get(key);
      const slug = index === undefined ? '' : units[index]?.slug;
      return slug && rest.startsWith(slug) ? index : undefined;
    };
    return (
      firstWith.get(`${kind} ${number}-${rest}`) ??
      (kind === 'fix' ? ifSlugFits(`counter ${number}`) : undefined) ??
      firstWith.get(`${kind} ${number}`) ??
      ifSlugFits(`${kind === 'fix' ? 'feature' : 'fix'} ${number}`)
    );
  };

  return (branchName) => {
    const declared = firstWith.get(`named ${branchName}`);
    const [, prefix, tail] = /^(feat|fix)\/(.+)$/s.exec(branchName) ?? [];
    if (declared !== undefined || tail === undefined) return declared ?? null;
    const [, digits, rest] = /^(\d{1,15})-(.+)$/s.exec(tail) ?? [];
    const numbered =
      rest === undefined ? undefined : byNumber(prefix === 'fix' ? 'fix' : 'feature', Number(digits), rest);
    return numbered ?? bySlug.get(tail) ?? null;
  };
}
