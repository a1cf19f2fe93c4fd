/** Why a forge could not be read whole. */
export type ForgeFailureCode =
  | 'unavailable-forge-auth'
  | 'unavailable-forge-malformed-answer'
  | 'unavailable-forge-no-network'
  | 'unavailable-forge-not-found'
  | 'unavailable-forge-rate-limit'
  | 'unavailable-forge-timeout';

/** A read that gave no snapshot. */
export interface ForgeFailure {
  ok: false;
  code: ForgeFailureCode;
  /** Cause and remedy. It holds no token, time stamp or absolute path, so the same fault gives the same text. */
  detail: string;
  /** How long a rate limit lasts, when the forge said so. */
  retryAfterMs?: number;
}

type Cause = ForgeFailureCode extends `unavailable-forge-${infer Name}` ? Name : never;

/** Carries a failure from deep in an adapter to `readForge`, which returns it. */
export class ForgeError extends Error {
  override readonly name = 'ForgeError';
  readonly failure: ForgeFailure;

  constructor(cause: Cause, detail: string, retryAfterMs?: number) {
    super(detail);
    this.failure = { ok: false, code: `unavailable-forge-${cause}`, detail };
    if (retryAfterMs !== undefined) this.failure.retryAfterMs = retryAfterMs;
  }
}

/** The code of a system error, such as `ENOENT`. Its message would hold a path or an address. */
export function errorCode(error: unknown): string {
  const code = (error as { code?: unknown } | null)?.code;
  return typeof code === 'string' ? code : 'unknown error';
}

export const CHECK_ADDRESS =
  'check --forge and --forge-url (the API ends in /api/v3 on GitHub Enterprise and in /api/v1 on Gitea)';
