import type { Dependency } from '../cells/dependencies.js';
import { repoInUrl } from '../markdown/links.js';
import type { UnitRow } from '../units/unit-row.js';
import type { ResolveOptions } from './resolve-dependencies.js';
import type { RowLookup } from './row-lookup.js';

/** This repository's names: those given, else those that the rows' own issues and pull requests link. */
export function ownRepos(
  rows: readonly Pick<UnitRow, 'pr' | 'issueRepo'>[],
  repos: readonly string[] = [],
): Set<string> {
  if (repos.length > 0) return new Set(repos.map((repo) => repo.toLowerCase()));
  const linked = rows.flatMap(({ pr, issueRepo }) => [repoInUrl(pr?.url ?? ''), issueRepo]);
  return new Set(linked.filter((repo) => typeof repo === 'string'));
}

/** A test for a dependency that links another repository, and so is none of our rows or issues. */
export function createForeignTest(rows: readonly UnitRow[], lookup: RowLookup, options: ResolveOptions) {
  let own: Set<string> | undefined;
  return ({ repo, text, number, issueRef, fixRef }: Dependency): boolean => {
    if (!repo) return false;
    own ??= ownRepos(rows, options.repos);
    if (own.size > 0) return !own.has(repo);
    // Nothing tells our name. Nobody spells out their own repository, and an issue is no row that only shares its number.
    if (text.toLowerCase().startsWith(`${repo}#`)) return true;
    if (!issueRef || fixRef || options.bareNumbersAreIssues || lookup.numbered(['fix'], number).length > 0)
      return false;
    return lookup.numbered(['feature'], number).some((index) => !rows[index]?.issues.includes(number));
  };
}
