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
