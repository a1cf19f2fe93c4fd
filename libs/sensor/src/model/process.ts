// What a dialect adds when it prescribes how to work: reviews, audits and other checks beyond a unit's tasks.
import type {
  Blocker,
  Continuation,
  ContinuationRefusal,
  Detail,
  Diagnostic,
  Envelope,
  FixNowFinding,
  PreExecution,
  Suggestion,
  UnitEntry,
  UnitStatus,
} from '@workflow-status/envelope-schema';
import type { Pull } from '@workflow-status/forge-client';
import type { Action, Command, Step, Work } from './action.js';
import type { AssessedUnit, Evidence, Note, UnitState } from './assessment.js';
import type { BranchFacts, Facts } from './facts.js';
import type { Documents, History } from './readers.js';
import type { Unit } from './unit.js';

export interface Process<Own = unknown> {
  readSetup(request: SetupRequest): Promise<Setup>;
  /** An unmerged unit, with what the commits say of its reviews. */
  inspect(unit: Unit<Own>, request: InspectRequest): Promise<Unit<Own>>;

  advise(state: UnitState<Own>, context: AdviceContext): Advice;
  /** Whether the audit passed the head of an open pull request. */
  auditPassed(pull: Pull): boolean | null;
  /** What it has to say of the run as a whole. */
  overview(units: readonly AssessedUnit<Own>[], facts: Facts): Overview;
  continuation(action: Action, command: Command, unit: Unit<Own> | null): Continuation | ContinuationRefusal;
  /** What it means that a unit has not moved since a command was recommended, if anything. */
  stall(recommended: string, find: (name: string) => StallSuspect<Own> | null): string | null;
}

export interface StallSuspect<Own> {
  unit: Unit<Own>;
  /** Its status when the command was recommended, if the hint says. */
  before: UnitStatus | null;
}

export interface SetupRequest {
  checkout: { documents: Documents; tip: string | null };
  onDefault: { documents: Documents; tip: string; name: string } | null;
  history: History | null;
  forgeDue: boolean;
}

export interface InspectRequest {
  /** Null when git cannot be read. */
  history: History | null;
  documents: Documents;
  branch: BranchFacts | null;
}

/** What must be in place before any unit starts. */
export interface Setup {
  /** Set while it blocks the run. */
  obstacle: { id: string; detail: string; why: string; remedy: Command; file: string; help: string } | null;
  /** A command that would improve it, when it does not block. */
  offer: Command | null;
  /** The day from which merged pull requests are counted. */
  mergesSince: string | null;
  detail: Pick<Detail, 'repository_state' | 'substrate_notice'>;
  notes: string[];
  diagnostics: Diagnostic[];
}

export interface AdviceContext {
  facts: Facts;
  /** The unit's command for some work. */
  commandFor(work: Pick<Work, 'verb'>): string | null;
}

/** What a process asks of one unit. */
export interface Advice {
  /** What comes before anything that the forge holds against it. */
  work: Step | null;
  /** The reviews that come after that. */
  review: Step | null;
  /** A review must pass before its work may start. */
  gated: boolean;
  blockers: Blocker[];
  diagnostics: Diagnostic[];
  /** For the views, which not every answer needs. */
  details(outcome: Outcome): UnitDetails;
}

/** What the shared rules made of a unit. */
export interface Outcome {
  command: string | null;
  /** It has unmet dependencies, or is faulty. */
  held: boolean;
}

export interface UnitDetails {
  entry: Pick<UnitEntry, 'review_pending' | 'audit_pending' | 'review' | 'closure' | 'issues_born'>;
  verification: Envelope['gates']['verification'];
  reviewCycles: Detail['review_loop_cycles'];
  receipt: PreExecution | null;
  findings: OpenFinding[];
  untriaged: number;
  pendingTriage: Detail['pending_triage'];
  suggestions: Suggestion[];
  evidence(): Record<'receipt' | 'findings' | 'review' | 'audit', Evidence[]>;
  notes: Note[];
}

export interface OpenFinding extends Omit<FixNowFinding, 'severity'> {
  severity: FixNowFinding['severity'] | null;
  /** Where in the unit's folder its whole text is. */
  ledger: string;
}

export interface Overview {
  recommendations: Envelope['recommendations'];
  /** The command for what `recommendations` says is due. */
  due: Command | null;
  notes: Note[];
}

/** The details of a unit that no process has anything to say about. */
export const noDetails = (): UnitDetails => ({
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
  findings: [],
  untriaged: 0,
  pendingTriage: [],
  suggestions: [],
  evidence: () => ({ receipt: [], findings: [], review: [], audit: [] }),
  notes: [],
});
