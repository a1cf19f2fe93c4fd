// Holds that come from the state of a unit's branches and worktrees.
import { sanitize } from '@workflow-status/roadmap-parser';
import { branchLabel, isDirty } from '../../model/branch.js';
import { openPullOf } from '../../model/unit-facts.js';
import { formatList } from '../../util/words.js';
import { waitsForOthers } from './dependency-holds.js';
import type { HoldRule } from './rule.js';

export const busy: HoldRule = ({ busy: entry }) =>
  entry && {
    code: 'busy',
    standing: 'working',
    message: `has an agent at work${entry.branch === null ? '' : ` on ${entry.branch}`} (${entry.why})`,
    source: { branch: entry.branch },
  };

export const ambiguousBranch: HoldRule = ({ crash }) =>
  crash && !crash.resume
    ? {
        code: 'ambiguous-branch',
        standing: 'needs-input',
        need: 'recover',
        message: `needs a person to look at ${branchLabel(crash.branch)}`,
        remedy: crash.cause ?? crash.evidence,
        source: { branch: crash.branch },
      }
    : null;

export const strandedCommits: HoldRule = ({ pulls: { stranded } }) =>
  stranded && {
    code: 'stranded-commits',
    need: 'recover',
    message: `is merged, but ${stranded.name} has later commits that are stranded`,
    remedy: 'open a new PR for them, or drop them',
    source: { branch: stranded.name, commit: stranded.tip },
  };

export const possibleBranch: HoldRule = ({ command, branch, unit, plan }) => {
  const other =
    command && !branch ? plan.branches.find(({ mayAdvance }) => mayAdvance.includes(unit.identity)) : undefined;
  if (!other) return null;
  return {
    code: 'possible-branch',
    standing: 'needs-input',
    need: 'repair',
    message: `may have been begun on ${branchLabel(other.name)}, which this shallow clone cannot tell`,
    remedy: 'git fetch --unshallow',
    source: { branch: other.name },
  };
};

/** A unit with an open pull request is never started on a second branch. */
export const pullWithoutBranch: HoldRule = (unit) => {
  const pull = openPullOf(unit);
  if (!pull || !unit.command || (unit.branch && !unit.branch.isDefault)) return null;
  const source = { pr: pull.number, url: pull.url };
  if (unit.pulls.foreign) {
    const message = `has PR #${pull.number} open from a fork${pull.author ? ` of ${sanitize(pull.author)}` : ''}`;
    return {
      code: 'foreign-pull',
      standing: 'needs-input',
      need: 'owner',
      message,
      remedy: 'merge it or close it',
      source,
    };
  }
  if (unit.plan.branches.some(({ name }) => name === pull.headRef)) {
    const message = `has PR #${pull.number} open, whose branch has no work of this unit left to merge`;
    return {
      code: 'spent-pull',
      standing: 'needs-input',
      need: 'decide',
      message,
      remedy: 'close it, or name its unit in its title',
      source,
    };
  }
  const message = `has PR #${pull.number} open, whose branch is not here`;
  return { code: 'branch-not-fetched', standing: 'in-flight', checking: true, message, remedy: 'git fetch', source };
};

/** Nobody will resume this work until the unit's dependencies have merged, so a person should save it. */
export const uncommittedWhileBlocked: HoldRule = (unit) => {
  const dirty = waitsForOthers(unit) ? unit.branches.find(isDirty) : undefined;
  if (!dirty) return null;
  return {
    code: 'uncommitted-work',
    standing: 'blocked',
    need: 'recover',
    message: `waits for ${formatList(unit.schedule.waitsFor)}, but has uncommitted work on ${branchLabel(dirty.name)}`,
    source: { branch: dirty.name },
  };
};
