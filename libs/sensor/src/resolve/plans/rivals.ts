// Plans share the names of branches, and each may have a unit `5-dark-mode`. This decides whose a branch or PR is.
import type { Pull } from '@workflow-status/forge-client';
import { pullsOf, type ForgeFacts } from '../../model/facts.js';
import { byInnermostFolder, isWithin, joinPath } from '../../model/paths.js';
import { withoutPlanWord } from '../../model/plan-names.js';
import { DEFAULT_POLICIES } from '../../model/policies.js';
import type { History } from '../../model/readers.js';
import { memoize, present } from '../../util/collections.js';
import { branchNamer, isAtLeast } from '../branches/branch-names.js';
import { titleMatcher } from '../merges/unit-pulls.js';
import type { OpenPlan } from '../open-plan.js';
import type { Run } from '../run.js';
import type { FoundUnit } from '../units/find-units.js';
import type { PlanHome } from './survey.js';

/** A branch, a pull request or a commit that is named like a unit. */
export interface Claimant {
  name: string;
  title?: string;
  /** It has merged, so taking it for a unit's own could open a gate. */
  merged?: boolean;
  /** The files that it changes, from the folder of the plan that asks. */
  paths(): Promise<readonly string[]> | readonly string[];
}

/** Whether it is not for the plan that asks, although its name fits one of that plan's units. */
export type IsOtherPlans = (claimant: Claimant) => Promise<boolean>;

/** The owner is the plan that it names, else whose plan files it changes, else whose folder it touches. */
export function branchOwners(
  homes: readonly PlanHome[],
  open: (home: PlanHome) => Promise<OpenPlan[]>,
): (folder: string) => IsOtherPlans {
  const homeOf = byInnermostFolder(homes);
  const matchersOf = memoize(async (home: PlanHome) =>
    (await open(home)).map(({ dialect, listing: { units }, sources: { conventions } }) => ({
      byName: branchNamer(
        { dialect, conventions, policies: { ...DEFAULT_POLICIES, ...dialect.policies }, branchWord: home.branchWord },
        units,
      ),
      byTitle: titleMatcher(units),
    })),
  );

  async function fitting(candidates: readonly PlanHome[], { name, title = '' }: Claimant): Promise<PlanHome[]> {
    const matchers = await Promise.all(candidates.map(matchersOf));
    return candidates.filter((_, at) =>
      matchers[at]?.some(({ byName, byTitle }) => {
        const match = byName(name);
        return (match && isAtLeast(match, 'similar')) || byTitle(title);
      }),
    );
  }

  /** Null when no plan has a better right than the one that asks. */
  async function ownersOf(claimant: Claimant, folder: string): Promise<PlanHome[] | null> {
    const named = await fitting(
      homes.filter(({ branchWord }) => withoutPlanWord(claimant.name, branchWord) !== null),
      claimant,
    );
    const rivals = named.length > 0 ? named : await fitting(homes, claimant);
    if (rivals.length < 2) return rivals.length === 0 ? null : rivals;
    const paths = (await claimant.paths()).map((path) => joinPath(folder, path));
    const edited = rivals.filter(({ planPaths }) => planPaths.some((own) => paths.some((path) => isWithin(path, own))));
    const touched = rivals.filter((home) => paths.some((path) => homeOf(path) === home));
    return [edited, touched].find((owners) => owners.length > 0) ?? (claimant.merged ? [] : rivals);
  }

  return (folder) => async (claimant) =>
    (await ownersOf(claimant, folder))?.every((home) => home.folder !== folder) ?? false;
}

async function pathsOfPull(repo: History | null, { headSha, mergeSha }: Pull): Promise<readonly string[]> {
  const [head, merge] = await Promise.all([headSha, mergeSha].map((sha) => (sha ? repo?.commit(sha) : null)));
  const own = head ? await repo?.commitsOf(head.sha) : null;
  const last = merge ?? head;
  return own?.length ? own.flatMap(({ paths }) => paths) : ((last && (await repo?.commitPaths(last.sha))) ?? []);
}

/** What the forge said, less the pull requests that only look like this plan's. */
export async function withoutOtherPlansPulls(
  run: Run,
  found: readonly FoundUnit[],
  forge: ForgeFacts,
): Promise<ForgeFacts> {
  const { isOtherPlans, repo } = run;
  if (!isOtherPlans || forge.kind !== 'read') return forge;
  const units = found.map(({ unit }) => unit);
  const [byName, byTitle] = [branchNamer(run, units), titleMatcher(units)];
  const linked = new Set(units.map(({ pr }) => pr?.number));
  const advancing = new Set(
    found.flatMap(({ claims }) => claims.filter(({ change }) => change).map(({ branch }) => branch.name)),
  );

  async function keep(pull: Pull): Promise<Pull | null> {
    const { number, headRef, state } = pull;
    const [name, title] = [headRef ?? '', state === 'open' ? pull.title : ''];
    if (linked.has(number) || (headRef !== null && advancing.has(headRef)) || !(byName(name) ?? byTitle(title)))
      return pull;
    return (await isOtherPlans?.({ name, title, merged: state === 'merged', paths: () => pathsOfPull(repo, pull) }))
      ? null
      : pull;
  }
  const pulls = (await Promise.all(pullsOf(forge).map(keep))).filter(present);
  return { ...forge, snapshot: { ...forge.snapshot, pulls } };
}
