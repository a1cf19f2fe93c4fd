/** The two reviews that come before execution. */
export const STAGES = ['spec', 'plan'] as const;
export type Stage = (typeof STAGES)[number];

/** A fix has no spec stage, and its plan has no parent. */
export const UNIT_KINDS = ['feature', 'fix'] as const;
export type UnitKind = (typeof UNIT_KINDS)[number];

/** The sets of context files that versions of the kit have bound, in the order in which they are tried. */
export const PROFILES = ['claude', 'agents', 'roadmap'] as const;
export type Profile = (typeof PROFILES)[number];

/** What a unit's receipt proves. Only `current` lets the unit go on. */
export type ReceiptLabel =
  | 'current'
  | 'missing'
  | 'stale'
  | 'wrong-stage'
  | 'substitute'
  | 'self-approved'
  | 'author-readiness'
  | 'legacy'
  | 'impossible-timeline';

export const DEFAULT_POLICY = 'v1';

export const otherStage = (stage: Stage): Stage => (stage === 'spec' ? 'plan' : 'spec');
export const passVerdict = (stage: Stage): string => `${stage}-review-pass`;
export const failVerdict = (stage: Stage): string => `${stage}-review-fail`;

export const verdictsOf = (stage: Stage): string[] => [
  passVerdict(stage),
  failVerdict(stage),
  ...(stage === 'spec' ? ['needs-design'] : []),
];

const onlyIf =
  (pattern: RegExp) =>
  (value: string | null | undefined): string | null =>
    typeof value === 'string' && pattern.test(value) ? value : null;

export const asDigest = onlyIf(/^[0-9a-f]{64}$/);
export const asRevision = onlyIf(/^(?:[0-9a-f]{40}|[0-9a-f]{64})$/);
export const asId = onlyIf(/^[A-Za-z0-9][A-Za-z0-9._:/-]{0,127}$/);
