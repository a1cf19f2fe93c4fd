// Holds that come from the state of a unit's branches and worktrees.
import { branchLabel, isDirty } from '../../model/branch.js';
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
