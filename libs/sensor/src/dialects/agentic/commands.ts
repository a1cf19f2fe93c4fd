// The skill pack's commands.
import type { Verb } from '@workflow-status/envelope-schema';
import type { UnitRow } from '@workflow-status/roadmap-parser';
import type { Action, Command } from '../../model/action.js';
import type { AgenticUnit } from './unit.js';

export type Variant = 'staged' | 'lane';

/** What a command is about. Every field has been validated, so it can stand in a command line. */
export interface Subject {
  kind: 'feature' | 'fix';
  id: string;
  /** A feature's number as written, or a fix's issue. */
  number: string;
}

const fixSubject = (issue: number): Subject => ({ kind: 'fix', id: `fix-${issue}`, number: String(issue) });

/** The unit itself, or the fix that carries it. */
export function subjectOf({ kind, id, number, numberText, carriedBy }: UnitRow): Subject {
  return kind === 'fix'
    ? fixSubject(number)
    : carriedBy === null
      ? { kind, id, number: numberText }
      : fixSubject(carriedBy);
}

const strong = (text: string): Command => ({ text, tier: 'strong' });
const cheap = (text: string): Command => ({ text, tier: 'cheap' });

export const ADVERSARIAL_REVIEW = '/review-change --adversarial 2';
export const PRODUCT_AUDIT = strong('/product-audit');
export const DISCOVER_STATE = strong('/discover-repository-state');
export const resolveState = (id: string | null): Command =>
  strong(`/resolve-repository-state${id === null ? '' : ` ${id}`}`);

export const SKILLS = { design: '/design-feature', plan: '/plan-feature', lane: '/unit-lane' } as const;

const unitLane = ({ kind, id, number }: Subject) => strong(`${SKILLS.lane} ${kind === 'fix' ? `--fix ${number}` : id}`);

const stagedStep = (skill: string) => (subject: Subject) =>
  strong(subject.kind === 'fix' ? `/plan-fix ${subject.number}` : `${skill} ${subject.id}`);

const execute = ({ kind, number }: Subject, phase: string | null) =>
  cheap(`/execute-phase ${kind === 'fix' ? '--fix ' : ''}${number}${phase === null ? '' : ` ${phase}`}`);

type Spelling = (subject: Subject, action: Action, unit: AgenticUnit | null) => Command;

const SHARED: Partial<Record<Verb, Spelling>> = {
  'open-pr': (subject) => execute(subject, null),
  fold: () => cheap('/fold-findings'),
  review: () => strong('/review-change'),
  audit: (_, { pr }) => strong(pr === null ? '/audit-pr' : `/audit-pr ${pr}`),
  triage: ({ number }) => strong(`/triage-issue ${number}`),
};

const SPELLINGS: Record<Variant, Partial<Record<Verb, Spelling>>> = {
  staged: {
    ...SHARED,
    design: stagedStep(SKILLS.design),
    plan: stagedStep(SKILLS.plan),
    'review-spec': ({ id }) => strong(`/review-spec ${id}`),
    // A bare number names a feature.
    'review-plan': ({ kind, id, number }) => strong(`/review-plan ${kind === 'fix' ? id : number}`),
    build: (subject, { phase }) => execute(subject, phase),
  },
  lane: {
    ...SHARED,
    design: unitLane,
    plan: unitLane,
    // The lane starts a unit, and hands its phases over.
    build: (subject, { phase }, unit) =>
      phase === null && unit?.status === 'planned' ? unitLane(subject) : execute(subject, phase),
  },
};

export function spell(variant: Variant, action: Action, unit: AgenticUnit | null): Command | null {
  const subject = unit ? subjectOf(unit.own.row) : action.issue === null ? null : fixSubject(action.issue);
  return (subject && SPELLINGS[variant][action.verb]?.(subject, action, unit)) ?? null;
}
