/** The reviewers that write receipts, in order of preference. */
export const BACKENDS = ['codex', 'agy'] as const;
export type Backend = (typeof BACKENDS)[number];

const VERDICT_CLASSES = new Map<string, 'ship' | 'negative'>([
  ['ship', 'ship'],
  ['ship with nits', 'ship'],
  ['revise', 'negative'],
  ['rethink', 'negative'],
  ['rework', 'negative'],
]);

/** Null for a verdict that the kit does not recognise. Every backend may use every word. */
export const verdictClass = (verdict: unknown): 'ship' | 'negative' | null =>
  (typeof verdict === 'string' && VERDICT_CLASSES.get(verdict.trim().toLowerCase())) || null;

/**
 * `config`: `orchestration.json` is invalid. `store`: the receipts cannot be read. `usage`: an option or a path is
 * refused. `no-verdict`: a reviewer's output has no verdict, or findings that cannot be counted.
 */
export type ReviewKitErrorCode = 'config' | 'store' | 'usage' | 'no-verdict';

/** The message names the cause. */
export class ReviewKitError extends Error {
  override readonly name = 'ReviewKitError';

  constructor(
    readonly code: ReviewKitErrorCode,
    message: string,
  ) {
    super(message);
  }
}

export function choose<Choice extends string>(what: string, value: string, choices: readonly Choice[]): Choice {
  const choice = choices.find((candidate) => candidate === value);
  if (choice !== undefined) return choice;
  throw new ReviewKitError('usage', `${what} must be one of ${choices.join(', ')}, not ${JSON.stringify(value)}`);
}
