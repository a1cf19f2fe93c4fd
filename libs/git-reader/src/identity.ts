import type { ConfigEntry } from './backend.js';
import { configValue } from './refs.js';
import type { Identity } from './types.js';

const firstSet = (...values: (string | undefined)[]): string => values.map((it) => it?.trim()).find(Boolean) ?? '';

/** The order is git's. Where all of these are unset, git guesses from the account and the host name, and we do not. */
export function authorIdentity(config: readonly ConfigEntry[], env: NodeJS.ProcessEnv): Identity | null {
  const settings = (key: string) => [configValue(config, `author.${key}`), configValue(config, `user.${key}`)];
  const name = firstSet(env['GIT_AUTHOR_NAME'], ...settings('name'));
  const email = firstSet(env['GIT_AUTHOR_EMAIL'], ...settings('email'), env['EMAIL']);
  return name === '' && email === '' ? null : { name, email };
}
