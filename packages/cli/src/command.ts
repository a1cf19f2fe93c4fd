/** All that a command knows of the process around it. */
export interface Shell {
  cwd: string;
  env: NodeJS.ProcessEnv;
  stdin: NodeJS.ReadableStream;
  stdout: NodeJS.WritableStream & { isTTY?: boolean; columns?: number };
  stderr: NodeJS.WritableStream;
}

/** What each module in `commands/` exports. */
export interface Command {
  /** Printed for `--help`. */
  help: string;
  /** Resolves to the exit code. A `UsageError`, or an error of `parseArgs`, is printed and exits 2. */
  run(args: string[], shell: Shell): Promise<number>;
}

/** The command line is wrong. The message names the flag and the remedy. */
export class UsageError extends Error {
  override readonly name = 'UsageError';
}

/** The one word that names a unit. @throws UsageError */
export function unitArgument([name, ...extra]: readonly string[]): string {
  if (name === undefined || extra.length > 0) throw new UsageError('name one unit, by its number, id or slug');
  return name;
}

/** The same, for a command that can do without it. @throws UsageError */
export const optionalUnit = (words: readonly string[]): string | undefined =>
  words.length === 0 ? undefined : unitArgument(words);

/** The value of a flag that takes one of a few words. @throws UsageError */
export function oneOf<const Word extends string>(flag: string, value: string, words: readonly Word[]): Word {
  const word = words.find((candidate) => candidate === value);
  if (word === undefined) throw new UsageError(`${flag} must be one of ${words.join(', ')}`);
  return word;
}
