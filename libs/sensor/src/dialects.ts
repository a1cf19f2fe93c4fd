// The only place that spells a command.
import type { Dialect, Tier } from '@workflow-status/envelope-schema';

/** What a command is about. Every field has been validated, so it can stand in a command line. */
export interface Subject {
  kind: 'feature' | 'fix';
  id: string;
  /** A feature's number as written, or a fix's issue. */
  number: string;
}

export interface Vocabulary {
  /** For an `idea`. */
  design(subject: Subject): string;
  /** For a `defined` unit, and for a replan. */
  plan(subject: Subject): string;
  /** For a `planned` unit. */
  start(subject: Subject): string;
  /** Whether a unit needs a review receipt before it is planned or executed. */
  receipts: boolean;
  /** Whether a missing repository-state ledger blocks by default. */
  needsStateLedger: boolean;
  /** The `source_skill` of a suggested replan. */
  replanSkill: string;
  retrofitTrigger: string;
}

const RETROFIT_TRIGGER = 'closure absent, SPEC predates the rule — retrofit trigger';

const planFix = ({ number }: Subject) => `/plan-fix ${number}`;
const unitLane = ({ kind, id, number }: Subject) =>
  kind === 'fix' ? `/unit-lane --fix ${number}` : `/unit-lane ${id}`;

/** The commands that both dialects share, and the receipt reviews of staged. */
export const COMMANDS = {
  execute: ({ kind, number }: Subject, phase: string | null = null) =>
    `/execute-phase ${kind === 'fix' ? '--fix ' : ''}${number}${phase === null ? '' : ` ${phase}`}`,
  reviewReceipt: ({ id, number }: Subject, stage: 'spec' | 'plan') =>
    stage === 'spec' ? `/review-spec ${id}` : `/review-plan ${number}`,
  reviewChange: '/review-change',
  adversarialReview: '/review-change --adversarial 2',
  foldFindings: '/fold-findings',
  auditPr: (pr: number | null) => (pr === null ? '/audit-pr' : `/audit-pr ${pr}`),
  triageIssue: (issue: number) => `/triage-issue ${issue}`,
  productAudit: '/product-audit',
  discoverState: '/discover-repository-state',
  resolveState: (id: string | null) => (id === null ? '/resolve-repository-state' : `/resolve-repository-state ${id}`),
  status: '/workflow-status',
} as const;

export const DIALECTS: Record<Dialect, Vocabulary> = {
  staged: {
    design: (subject) => (subject.kind === 'fix' ? planFix(subject) : `/design-feature ${subject.id}`),
    plan: (subject) => (subject.kind === 'fix' ? planFix(subject) : `/plan-feature ${subject.id}`),
    start: (subject) => COMMANDS.execute(subject),
    receipts: true,
    needsStateLedger: true,
    replanSkill: 'review-change',
    retrofitTrigger: RETROFIT_TRIGGER,
  },
  lane: {
    design: unitLane,
    plan: unitLane,
    start: unitLane,
    receipts: false,
    needsStateLedger: false,
    replanSkill: 'unit-lane',
    retrofitTrigger: `${RETROFIT_TRIGGER} (design-feature absorbed by lane)`,
  },
};

/** The skill that each dialect is known by. */
export const TELLTALE_SKILLS: Record<Dialect, string> = { lane: 'unit-lane', staged: 'plan-feature' };

const CHEAP = new Set(['/execute-phase', COMMANDS.foldFindings, COMMANDS.status]);

export const commandName = (command: string): string => command.split(' ', 1)[0] ?? command;

export const tierOf = (command: string): Tier => (CHEAP.has(commandName(command)) ? 'cheap' : 'strong');

/** Commands after which the driver should simply sense again. */
export const REFRESH_COMMANDS: ReadonlySet<string> = new Set([COMMANDS.status, '/unit-lane']);

/** Commands that renew a receipt. */
export const RECEIPT_COMMANDS: ReadonlySet<string> = new Set(['/review-spec', '/review-plan']);

/** By a hint's command and then its unit's status: what it means that the unit has not moved. The wording is a wire format. */
export const STALLS: ReadonlyMap<string, { idea?: string; defined?: string }> = new Map([
  ['/design-feature', { idea: 'suspected dropped idea→defined write (see #51)' }],
  ['/plan-feature', { defined: 'suspected dropped defined→planned write (see #51)' }],
  ['/unit-lane', { idea: 'triage not yet applied', defined: 'triage not yet applied' }],
]);
