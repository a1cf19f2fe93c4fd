/** The fleet cannot start as it was asked to. The message names the cause and the remedy. */
export class UsageError extends Error {
  override readonly name = 'UsageError';
}

/** git, the remote or the forge failed, and may work at the next try. */
export class Setback extends Error {
  override readonly name = 'Setback';
}
