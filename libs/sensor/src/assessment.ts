// What the decide stage hands to the views. They project it and add no rule of their own.
import type { Classification, Recovery } from '@workflow-status/crash-recovery';
import type {
  Blocker,
  Continuation,
  ContinuationRefusal,
  CrashVerdict,
  Degradation,
  Detail,
  Diagnostic,
  Envelope,
  NextReason,
  State,
  Suggestion,
  UnitEntry,
} from '@workflow-status/envelope-schema';
import type { Finding, Route, Status } from '@workflow-status/roadmap-parser';
import type { Facts, UnitFacts } from './facts.js';

export interface Assessment {
  facts: Facts;
  state: State;
  /** Features, then fixes, each in file order; at the same indexes as `facts.units`. */
  units: Unit[];
  /** The same units, dependencies first. */
  order: Unit[];
  /** The unit of the checked-out branch. */
  checkedOut: Unit | null;
  /** Run-scoped ones first. */
  blockers: Blocker[];
  recovery: Recovery<CrashSite>;
  issues: IssueSignals | null;
  productAudit: Envelope['recommendations'];
  next: Decision;
  hint: { divergence: string | null } | null;
  degradations: Degradation[];
  diagnostics: Diagnostic[];
  observations: string[];
}

export interface Edges {
  /** Indexes of the units that it depends on directly, merged ones included. */
  needs: number[];
  /** Indexes of its nearest unmerged ancestors. */
  unmetUnits: number[];
  /** Their ids, then each open issue (`#n`) and each dependency that leads nowhere. */
  unmet: string[];
  /** Its unmerged ancestors in dependency order, then itself. Empty when nothing is unmet. */
  buildOrder: string[];
  buildOrderTruncated: boolean;
}

/** What a pull request's trusted comments say of its head. Null values are unknown, or there is no open one. */
export interface AuditSignals {
  mergeReady: boolean | null;
  blocked: boolean;
  /** The commit that the newest review marker passed. */
  passedSha: string | null;
  ignoredMarkers: number;
}

export interface ReviewSignals {
  pending: boolean | null;
  /** Work has been committed that no mark or marker covers. */
  outdated: boolean;
  verification: Envelope['gates']['verification'];
}

export interface FindingSignals {
  /** Open rows that must be dealt with before the merge, with their route in this dialect. */
  open: { finding: Finding; route: Route }[];
  route: Route | null;
  untriaged: number;
}

/** What to do about a unit. */
export interface Step {
  /** Null when it waits for something other than a command. */
  command: string | null;
  /** A clause that follows the unit's id: `needs a design`, `waits for #13 to be merged`. */
  why: string;
  /** What leaves it without a command. */
  blocker?: Blocker;
}

/** A unit before the crash verdicts are known. */
export interface JudgedUnit {
  id: string;
  facts: UnitFacts;
  status: Status;
  merged: boolean;
  /** `in-progress`, or `done` and unmerged. */
  inFlight: boolean;
  /** An unmerged idea that is not shelved. */
  needsDesign: boolean;
  edges: Edges;
  /** Its receipt is not current, and that stops it. */
  gated: boolean;
  audit: AuditSignals;
  review: ReviewSignals;
  findings: FindingSignals;
  issuesBorn: UnitEntry['issues_born'];
  step: Step;
  blockers: Blocker[];
}

export interface Unit extends JudgedUnit {
  /** The worst verdict among its branches. */
  verdict: CrashVerdict;
  startable: boolean;
}

export interface CrashSite extends Classification {
  /** An index into `units`. */
  unit: number | null;
  resumeCommand: string | null;
}

export interface IssueSignals {
  urgent: NonNullable<Detail['urgent']['issues']>;
  /** Lowest first. */
  untriaged: number[];
  /** Closed to further work by a label. */
  declined: ReadonlySet<number>;
  postponed: Detail['pending_triage'];
}

export interface Candidate {
  command: string;
  /** A sentence without its full stop. */
  why: string;
  unit: Unit | null;
  /** Where to run it, when that need not be the unit's main branch. */
  branch?: string | null;
}

export interface Decision extends Candidate {
  reason: NextReason;
  candidateCount: number;
  alternatives: string[];
  suggested: Suggestion[];
  continuation: Continuation | ContinuationRefusal;
}
