// Which pull request is a unit's own.
import type { Pull } from '@workflow-status/forge-client';
import { repoInUrl } from '@workflow-status/roadmap-parser';
import { isLeftover, type BranchFacts, type BranchState } from '../../model/branch.js';
import type { ForgeFacts } from '../../model/facts.js';
import type { UnitPull } from '../../model/unit-facts.js';
import type { Unit } from '../../model/unit.js';
import { present } from '../../util/collections.js';

/** What is known about a unit and the pull requests that may be its own. */
export interface PullCandidates {
  unit: Unit;
  /** As the default branch has it. */
  onDefault: Unit | null;
  /** Every branch that belongs to it, and the one that it is read on. */
  branches: BranchFacts[];
  branch: BranchFacts | null;
  /** The pull request that the plan links, when the forge knows the number. */
  linkedPull: Pull | null;
  /** The pull requests from branches that are, or were, named like its own. Lowest number first. */
  branchPulls: readonly Pull[];
}

export interface PullContext {
  forge: ForgeFacts;
  repos: readonly string[];
}

/** Whether a branch is the one that a pull request was made from, or goes on from it. */
export const holdsHead = ({ tip, commits }: BranchState, { headSha }: Pull): boolean =>
  tip === headSha || commits.some(({ sha, parents }) => sha === headSha || parents.includes(headSha ?? ''));

/** Whether a pull request merged before the branch began. A branch name can be used again. */
function predates(pull: Pull, branch: BranchState | null): boolean {
  if (!branch || branch.isDefault || pull.state !== 'merged' || pull.mergedAt === null || holdsHead(branch, pull))
    return false;
  const began = branch.commits[0]?.authorDate ?? branch.date;
  return began !== null && Date.parse(began) > Date.parse(pull.mergedAt);
}

/** Whether a branch has commits, and shares neither its name nor its work with a pull request. */
const isOtherAttempt = (branch: BranchState | null, pull: Pull): boolean =>
  branch !== null &&
  branch.commits.length > 0 &&
  branch.name !== pull.headRef &&
  present(pull.headSha) &&
  !holdsHead(branch, pull);

/** Offline the remotes may be forks, so only a forge can show that a link leads elsewhere. */
function otherRepository({ unit, linkedPull }: PullCandidates, { forge, repos }: PullContext): string | null {
  const named = forge.kind === 'read' && unit.pr?.url ? repoInUrl(unit.pr.url) : null;
  const actual = linkedPull?.url ? repoInUrl(linkedPull.url) : null;
  const ours = actual === null ? repos : [actual];
  return named === null || ours.length === 0 || ours.includes(named) ? null : named;
}

const asOwn = (pull: Pull | undefined): UnitPull | null => (pull ? { number: pull.number, url: pull.url, pull } : null);

/** The pull request that the plan links. Else one from the unit's branch: an open one first, then the newest. */
export function ownPull(facts: PullCandidates, context: PullContext): { pr: UnitPull | null; rejected: string[] } {
  const { unit, branch, branches, linkedPull, branchPulls, onDefault } = facts;
  if (!unit.pr && branchPulls.length === 0) return { pr: null, rejected: [] };
  const elsewhere = otherRepository(facts, context);
  const ofOtherBranch = ({ headRef }: Pull) =>
    branches.some((other) => other !== branch && other.name === headRef && !isLeftover(other));
  const earlier = [...new Set([elsewhere === null ? linkedPull : null, ...branchPulls])]
    .filter(present)
    .filter((pull) => predates(pull, branch));
  // An abandoned attempt says nothing against a unit that the default branch has finished, or against a new attempt.
  const abandoned = (pull: Pull) =>
    pull.state === 'closed' && (onDefault?.proves === 'merged' || isOtherAttempt(branch, pull));
  const own = branchPulls.filter((pull) => !earlier.includes(pull) && !ofOtherBranch(pull) && !abandoned(pull));
  const open = own.filter(({ state }) => state === 'open');
  const ofBranch = open.findLast(({ headRef }) => headRef === branch?.name);

  const rejected = [
    ...(elsewhere === null ? [] : [`its link to PR #${unit.pr?.number} names another repository, ${elsewhere}`]),
    ...earlier.map(({ number }) => `PR #${number} merged before its branch began`),
  ];
  const superseded = ofBranch && linkedPull && (linkedPull.state !== 'open' || ofOtherBranch(linkedPull));
  if (unit.pr && elsewhere === null && !superseded && !(linkedPull && earlier.includes(linkedPull)))
    return { pr: { number: unit.pr.number, url: linkedPull?.url ?? unit.pr.url, pull: linkedPull }, rejected };
  return { pr: asOwn(ofBranch ?? open.at(-1) ?? own.at(-1)), rejected };
}
