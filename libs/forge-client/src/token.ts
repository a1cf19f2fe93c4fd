import { ForgeError } from './failure.js';
import type { Env } from './target.js';

export interface Token {
  secret: string;
  /** Where it came from, for messages. */
  source: string;
}

/** Null for blank text. */
export function tokenOf(text: string | undefined, source: string): Token | null {
  const secret = text?.trim();
  if (!secret) return null;
  if (/^[!-~]+$/.test(secret)) return { secret, source };
  throw new ForgeError(
    'auth',
    `the token from ${source} holds a space or another character that no token has; set it again`,
  );
}

/** The first of the variables that is set. */
export function tokenFromEnv(env: Env, variables: readonly string[]): Token | null {
  const name = variables.find((variable) => env[variable]?.trim());
  return name === undefined ? null : tokenOf(env[name], name);
}
