import type { Detail } from './detail.js';
import type { CiState, NextReason, State, Tier } from './vocabulary.js';

/** The answer of one run of workflow-status (envelope v2). What cannot be known is null. */
export interface Envelope {
  /** @minLength 1 */
  skill: string;
  state: State;
  /** One sentence for a person. */
  summary: string;
  /** The unit of the checked-out branch. `phase`, `pr` and `gates` describe it too. */
  unit: { type: 'feature' | 'fix' | 'docs' | 'none'; id: string | null; issue: number | null; branch: string | null };
  phase: { current: string | null; total: number | null; completed: number | null };
  pr: {
    number: number | null;
    url: string | null;
    state: 'open' | 'merged' | 'closed' | 'none' | null;
    head_sha: string | null;
    merge_ready: boolean | null;
    ci: CiState | null;
  };
  gates: {
    verification: 'green' | 'red' | 'not-run' | null;
    review_pending: boolean | null;
    audit_pending: boolean | null;
  };
  findings: { fix_now: FixNowFinding[]; issues_filed: number[]; untriaged: number; decisions_recorded: number };
  blockers: Blocker[];
  dependencies: { unmet: string[]; build_order: string[] };
  recommendations: { product_audit: boolean; reason: string | null };
  /** Set exactly when `state` is NEEDS_INPUT. */
  needs_input: NeedsInput | null;
  next: Next;
  detail: Detail;
}

/** An open review finding that must be repaired before its unit merges. */
export interface FixNowFinding {
  id: string;
  file: string;
  axis: string;
  severity: 'high' | 'med' | 'low';
  class: string;
  route: string;
  suggested_tier: Tier;
}

export interface Blocker {
  kind: 'dependency' | 'issue' | 'gate' | 'merge-conflict' | 'substrate' | 'input';
  /** A unit's id, or what is wrong with the run. */
  id: string;
  scope: 'unit' | 'run';
  /** The cause and the remedy. */
  detail: string;
}

export interface NeedsInput {
  question: string;
  options: string[];
}

export interface Next {
  /** The one command to run now. */
  recommended: string;
  alternatives: string[];
  /** The class of model that the recommended command needs. */
  tier: Tier;
  reason: NextReason;
  /** How many candidates had the same rank as the recommended one. */
  candidate_count: number;
  /** Advice that never changes `recommended`. */
  suggested: Suggestion[];
  /** Absent exactly when `detail.continuation_refusal` is present. */
  continuation?: Continuation;
}

export interface Suggestion {
  command: string;
  trigger: string;
  source_skill: string;
}

/** The recommended command in a form that a driver can run and check. */
export interface Continuation {
  /**
   * @minItems 1
   * @items {"type": "string", "minLength": 1}
   */
  argv: string[];
  /**
   * For display; `argv` is authoritative.
   * @minLength 1
   */
  rendering?: string;
  preconditions: Precondition[];
  /**
   * The envelope field that should differ once the command has worked.
   * @minLength 1
   */
  convergence: string;
  evidence?: {
    artifact: string;
    /** @pattern ^[0-9a-f]{64}$ */
    digest: string;
  };
}

export interface Precondition {
  /** @minLength 1 */
  id: string;
  /** @minLength 1 */
  check: string;
  satisfied: boolean;
}
