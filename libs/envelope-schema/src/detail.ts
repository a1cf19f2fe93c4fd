import type { CiState, CrashVerdict, Dialect, Standing, UnitStatus, Verb } from './vocabulary.js';

/** The whole tree behind the recommendation. */
export interface Detail {
  /** With several plans, that of the first. */
  dialect: Dialect;
  /** Present unless the plan of the root is the only one that was read. */
  plans?: PlanEntry[];
  repository_state: RepositoryState;
  /** Present when the repository-state ledger is missing and that does not block. */
  substrate_notice?: { id: 'repository-state'; state: 'missing'; blocking: false };
  /** The unit that the recommended command is for. */
  next_unit: { id: string; branch: string | null } | null;
  /** With `plans`: the folder to run the recommended command in, from the top of the repository. */
  next_cwd?: string;
  continuation_refusal?: ContinuationRefusal;
  design_candidates: { id: string; status: 'idea'; next: string }[];
  pre_execution: PreExecution[];
  /** Failed reviews of the checked-out unit since its last pass. */
  review_loop_cycles: { spec: number; plan: number };
  features: UnitEntry[];
  fixes: UnitEntry[];
  startable_now: string[];
  blocked_units: { [id: string]: BlockedUnit };
  open_prs: OpenPr[] | null;
  pending_triage: { source: string; title: string }[];
  untriaged_issues: { count: number | null; oldest_open: number[] | null };
  workflow_observations: string[];
  urgent: {
    issues: UrgentIssue[] | null;
    interruptibility: {
      unit: string | null;
      phase: string | null;
      dirty: boolean | null;
      tasks_from_boundary: number | null;
    };
  };
  crash_recovery: { verdict: CrashVerdict; branches: CrashRow[] };
  /** Where an agent is at work. */
  busy?: Busy[];
  /** Present where the repository has a review kit's receipts or configuration. */
  review_kit?: ReviewKit;
  degradations: Degradation[];
  diagnostics: Diagnostic[];
}

/** One of the plans that were read. */
export interface PlanEntry {
  /** With several plans, the ids of its units are `NAME:ID`. */
  name: string;
  /** From the top of the repository; `.` at the top. */
  folder: string;
  dialect: Dialect;
  /** How many units it has, merged ones included. */
  units: number;
  /** Why it cannot be read. That holds its own units and their dependants. */
  problem: string | null;
}

/** A branch or worktree that `--busy` names, or that `git worktree lock` holds. */
export interface Busy {
  /** A unit's id, or an issue as `#51`. Null for a branch of no unit. */
  unit: string | null;
  /** Null for a detached worktree, and for a unit that has no branch. */
  branch: string | null;
  why: string;
}

export interface RepositoryState {
  status: 'missing' | 'draft' | 'frozen' | 'contradicted' | 'resolved';
  snapshot_id: string | null;
  source_revision: string | null;
}

export type ContinuationRefusal =
  'no-decision-available' | 'sensor-degraded' | 'precondition-uncheckable' | 'rendering-failed';

/** Whether a unit's review receipt covers today's bytes. */
export interface PreExecution {
  unit: string;
  unitDir: string;
  stage: 'spec' | 'plan' | 'lane';
  label:
    | 'current'
    | 'missing'
    | 'stale'
    | 'wrong-stage'
    | 'substitute'
    | 'self-approved'
    | 'author-readiness'
    | 'legacy'
    | 'impossible-timeline';
  verdict: string | null;
  boundDigest: string | null;
  observedDigest: string | null;
  recommended: string | null;
  reason: string | null;
}

/** One unit of the plan. */
export interface UnitEntry {
  id: string;
  slug: string;
  issue: number | null;
  status: UnitStatus;
  /** Set for a row that is listed as an idea but is never to be recommended. */
  shelved: 'retired' | 'parked' | null;
  branch: string | null;
  /** What proves the merge, or null for an unmerged unit. */
  merged: 'forge' | 'row' | null;
  /** Hard dependencies, as written. */
  deps: string[];
  deps_unmet: string[];
  /** The unit's own command, whether or not it may run yet. */
  next: string | null;
  phase: { current: string | null; total: number | null };
  pr: { number: number; url: string | null } | null;
  review_pending: boolean | null;
  audit_pending: boolean | null;
  merge_ready: boolean | null;
  review: {
    last_checkpoint_sha: string | null;
    unreviewed_diff: { lines: number | null; files: number | null };
    terminal_done: boolean | null;
    adversarial: { ran: boolean | null; n: number | null };
  };
  closure: { state: 'present' | 'absent-legacy' | 'blocked' | 'n/a' | null };
  issues_born: { n: number | null; with_descope_amendment: number | null };
  standing?: Standing;
  /** What `next` does, or what a person has to do where there is no command for it. */
  action?: Verb | null;
  /** Null when it has none. */
  tasks?: { done: number; total: number } | null;
  /** The committer date of its branch's tip, in UTC. */
  last_commit_at?: string | null;
}

export interface BlockedUnit {
  unmet: string[];
  /** Every unmerged ancestor in dependency order, then the unit itself. */
  build_order: string[];
  build_order_truncated?: true;
}

export interface OpenPr {
  number: number;
  unit: string | null;
  ci: CiState | null;
  merge_ready: boolean | null;
}

export interface UrgentIssue {
  number: number;
  title: string;
  label: 'urgent' | 'fix-next';
}

export interface CrashRow {
  /** Null for a detached HEAD. */
  branch: string | null;
  evidence: string;
  verdict: CrashVerdict;
  resume_command: string | null;
}

export interface ReviewKit {
  decision: 'pass' | 'fail' | 'unknown';
  reason: string;
  recipe: string | null;
  fingerprint: string | null;
  backends: { backend: string; state: string; verdict: string | null }[];
  warnings: string[];
}

/** A source that could not be read. */
export interface Degradation {
  source: 'git' | 'forge' | 'hint';
  code: string;
  detail: string;
}

/** A problem in a document. */
export interface Diagnostic {
  code: string;
  severity: 'error' | 'warning';
  file: string;
  line: number | null;
  message: string;
}
