import type { Env } from './target.js';

/** How to read a forge. */
export interface ReadOptions {
  /** Holds the tokens and the proxy variables. */
  env: Env;
  /** The time for all requests together, retries and waits included. */
  timeoutMs: number;
  /** The repository's folder, if it is not the working directory. A `gh` that lies in either is never run. */
  repositoryDir?: string;
  /** Logins, in any case, whose comments are trusted whatever the source says. An app is `name[bot]`. */
  trustAuthors?: readonly string[];
}
