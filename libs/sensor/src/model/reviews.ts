// What a dialect adds when it prescribes reviews, audits and other checks beyond a unit's tasks.
import type { Hint } from '@workflow-status/crash-recovery';
import type {
  Continuation,
  Detail,
  Diagnostic,
  Envelope,
  FixNowFinding,
  PreExecution,
  Suggestion,
  UnitEntry,
  Verb,
} from '@workflow-status/envelope-schema';
import type { Command, Step } from './action.js';
import type { BranchState } from './branch.js';
import type { Links } from './dialect.js';
import type { ForgeFacts } from './facts.js';
import type { Citation } from './hold.js';
import type { Note } from './notes.js';
import type { DetailedHistory, Documents } from './readers.js';
import type { Setup } from './setup.js';
import type { UnitFacts, UnitState } from './unit-facts.js';
import type { Unit } from './unit.js';

export interface Reviews<Own = unknown> {
  /** An unmerged unit, with what the commits say about its reviews. */
  inspect(unit: Unit<Own>, request: InspectRequest): Promise<Unit<Own>>;
  advise(state: UnitState<Own>, context: AdviceContext): Advice;
  overview(plan: OverviewRequest<Own>): Overview;
}

export interface InspectRequest {
  /** Null when git cannot be read. */
  history: DetailedHistory | null;
  documents: Documents;
  branch: BranchState | null;
}

export interface AdviceContext {
  forge: ForgeFacts;
  /** Whether a change to a path is work, and not planning or a tool's notes. */
  isWork(path: string): boolean;
  isIgnored(path: string): boolean;
  /** The unit's command for a verb. */
  commandFor(verb: Verb): string | null;
}

export interface Advice {
  reviews: ReviewFacts;
  /** What comes before anything that the forge holds against the unit. */
  work: Step | null;
  diagnostics: Diagnostic[];
}

/** What the reviews ask of one unit. */
export interface ReviewFacts {
  /** The review that is due once the unit's work is done and the forge holds nothing against it. */
  due: Step | null;
  /** Set when a review must pass before the unit's work may start: why, with the remedy. */
  gate: string | null;
  /** Whether the audit passed the head of its open pull request. Null when that is unknown. */
  auditPassed: boolean | null;
  /** How a driver can check that a review of the unit's spec or plan has taken effect. */
  reviewCheck: Omit<Continuation, 'argv' | 'rendering'> | null;
  details: ReviewDetails;
}

/** What the envelope and `explain` show of a unit's reviews. */
export interface ReviewDetails {
  entry: Pick<UnitEntry, 'review_pending' | 'audit_pending' | 'review' | 'closure' | 'issues_born'>;
  verification: Envelope['gates']['verification'];
  reviewCycles: Detail['review_loop_cycles'];
  /** The receipt that was read. What it recommends is the unit's next command. */
  receipt: PreExecution | null;
  /** What is listed in place of a receipt, while no dependency or fault holds the unit. */
  receiptWhenFree: PreExecution | null;
  findings: OpenFinding[];
  untriaged: number;
  pendingTriage: Detail['pending_triage'];
  suggestions: Suggestion[];
  evidence: Record<'receipt' | 'findings' | 'review' | 'audit', Evidence[]>;
  notes: Note[];
}

/** Something that was read, and where. */
export interface Evidence {
  text: string;
  source: Citation;
}

export interface OpenFinding extends Omit<FixNowFinding, 'severity'> {
  severity: FixNowFinding['severity'] | null;
  /** Where in the unit's folder its whole text is. */
  ledger: string;
}

export interface OverviewRequest<Own> {
  units: readonly UnitState<Own>[];
  /** One for each unit. */
  links: readonly Links[];
  forge: ForgeFacts;
  setup: Setup | null;
  /** The envelope of the previous run. */
  hint: Hint | null;
}

/** What the reviews say about a plan as a whole. */
export interface Overview {
  recommendations: Envelope['recommendations'];
  /** The command for what `recommendations` says is due. */
  due: Command | null;
  /** For each open pull request, whether the audit passed its head. Null when that is unknown. */
  audits: { pr: number; passed: boolean | null }[];
  /** Commands after which a driver should simply ask again, by their first word. */
  refreshAfter: readonly string[];
  /** Set when the hint's command should have moved a unit on, and has not. */
  stall: string | null;
  notes: Note[];
}

const NO_DETAILS: ReviewDetails = {
  entry: {
    review_pending: null,
    audit_pending: null,
    review: {
      last_checkpoint_sha: null,
      unreviewed_diff: { lines: null, files: null },
      terminal_done: null,
      adversarial: { ran: null, n: null },
    },
    closure: { state: null },
    issues_born: { n: null, with_descope_amendment: null },
  },
  verification: null,
  reviewCycles: { spec: 0, plan: 0 },
  receipt: null,
  receiptWhenFree: null,
  findings: [],
  untriaged: 0,
  pendingTriage: [],
  suggestions: [],
  evidence: { receipt: [], findings: [], review: [], audit: [] },
  notes: [],
};

export const reviewDetailsOf = ({ reviews }: Pick<UnitFacts, 'reviews'>): ReviewDetails =>
  reviews?.details ?? NO_DETAILS;
