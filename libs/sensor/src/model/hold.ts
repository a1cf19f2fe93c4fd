import type { Blocker, Standing } from '@workflow-status/envelope-schema';
import type { Need } from './action.js';

/** Every reason why the whole run may not go ahead. Each is also the id of a blocker in the envelope. */
export type RunHoldCode = 'repository-state' | 'forge' | 'roadmap' | 'git';

/** Every reason why one unit may not go ahead. */
export type UnitHoldCode =
  | 'busy'
  | 'ambiguous-branch'
  | 'stranded-commits'
  | 'shelved'
  | 'defect'
  | 'dependency-cycle'
  | 'duplicate-id'
  | 'unknown-dependency'
  | 'merged-before-dependency'
  | 'dormant'
  | 'help-wanted'
  | 'unclear-relation'
  | 'unconfirmed-issue'
  | 'reverted'
  | 'follow-up'
  | 'dependencies-conflict'
  | 'possible-branch'
  | 'foreign-pull'
  | 'branch-not-fetched'
  | 'spent-pull'
  | 'assigned'
  | 'owned-branch'
  | 'for-people'
  | 'not-selected'
  | 'same-requirement'
  | 'merge-queue'
  | 'merge-undecided'
  | 'merge-blocked'
  | 'checks-unknown'
  | 'stale-row'
  | 'pull-closed'
  | 'unreadable'
  | 'open-decision'
  | 'audit-blocked'
  | 'carried'
  | 'uncommitted-work'
  | 'dependency'
  | 'open-issue'
  | 'no-command'
  | 'receipt'
  | 'review-kit'
  | 'no-default-branch'
  | 'merged-elsewhere'
  | 'draft'
  | 'checks-pending'
  | 'review-required'
  | 'awaiting-merge'
  | 'shared-branch'
  | 'plan-blocked'
  | 'run-blocked';

export type HoldCode = RunHoldCode | UnitHoldCode;

/** Each field is null where it does not apply. */
export interface FactSource {
  /** From the root. */
  file: string | null;
  line: number | null;
  /** With a file: the branch that it was read on, or null for the checkout. */
  branch: string | null;
  commit: string | null;
  pr: number | null;
  /** The pull request's address. */
  url: string | null;
}

/** Where something was read. */
export type Citation = Partial<FactSource>;

/** One reason why a unit, or the whole run, may not go ahead. */
export interface Hold {
  code: HoldCode;
  /** The unit's id. Null for a hold on the whole run. */
  unit: string | null;
  /** For a unit, a clause that follows its id: `waits for 04-payment-links`. */
  message: string;
  source: Citation;
  /** How to lift the hold. Null when the message says it all. */
  remedy: string | null;
  /** Values to add to a list in the config file, which would lift the hold. */
  setting: { key: string; values: readonly string[] } | null;
  /** What a person must do about it. Null when nobody can, or nobody need do so yet. */
  need: Need | null;
  /** The standing that it gives the unit, if it is the unit's first hold. Null keeps the standing of its progress. */
  standing: Standing | null;
  /** It waits for something that a machine is doing, such as CI, and will end without anyone's help. */
  checking: boolean;
  /** Set when the envelope lists it among its blockers. */
  blocker: Pick<Blocker, 'kind' | 'detail'> | null;
}

/** `"agents": ["ben"]`. */
export const settingLine = ({ key, values }: NonNullable<Hold['setting']>): string =>
  `"${key}": [${values.map((value) => JSON.stringify(value)).join(', ')}]`;

/** A unit's hold as one sentence, without its full stop. */
export const holdSentence = ({ unit, message, remedy }: Hold): string =>
  `${unit} ${message}${remedy === null ? '' : `: ${remedy}`}`;
