// The skill pack's commands.
import type { UnitRow } from '@workflow-status/roadmap-parser';
import type { Command, Commands, Wording } from '../../model/action.js';
import type { AgenticUnit } from './unit.js';

export type Variant = 'staged' | 'lane';

/** What a command is about. Every field has been validated, so it can stand in a command line. */
export interface Subject {
  kind: 'feature' | 'fix';
  id: string;
  /** A feature's number as written, or a fix's issue. */
  number: string;
}

const fixSubject = (issue: number | '{issue}'): Subject => ({ kind: 'fix', id: `fix-${issue}`, number: String(issue) });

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

const stagedStep = (skill: string, { kind, id, number }: Subject) =>
  strong(kind === 'fix' ? `/plan-fix ${number}` : `${skill} ${id}`);

const execute = ({ kind, number }: Subject) => cheap(`/execute-phase ${kind === 'fix' ? '--fix ' : ''}${number}`);

const triage = ({ number }: Subject) => strong(`/triage-issue ${number}`);

const planCommand = (variant: Variant, subject: Subject) =>
  variant === 'lane' ? unitLane(subject) : stagedStep(SKILLS.plan, subject);

function variantCommands(variant: Variant, subject: Subject, { status }: AgenticUnit): Commands {
  const { kind, id, number } = subject;
  // The lane starts a unit, and hands its phases over.
  if (variant === 'lane')
    return { design: unitLane(subject), build: status === 'planned' ? unitLane(subject) : execute(subject) };
  return {
    design: stagedStep(SKILLS.design, subject),
    'review-spec': strong(`/review-spec ${id}`),
    // A bare number names a feature.
    'review-plan': strong(`/review-plan ${kind === 'fix' ? id : number}`),
    build: execute(subject),
  };
}

export function wordingOf(variant: Variant, unit: AgenticUnit, pr: number | null): Wording {
  const subject = subjectOf(unit.own.row);
  return {
    commands: {
      plan: planCommand(variant, subject),
      'open-pr': execute(subject),
      fold: cheap('/fold-findings'),
      review: strong('/review-change'),
      audit: strong(pr === null ? '/audit-pr' : `/audit-pr ${pr}`),
      ...variantCommands(variant, subject, unit),
    },
    buildPhase: cheap(`${execute(subject).text} {phase}`),
  };
}

export function issueCommands(variant: Variant): Commands {
  const subject = fixSubject('{issue}');
  return { triage: triage(subject), plan: planCommand(variant, subject) };
}
