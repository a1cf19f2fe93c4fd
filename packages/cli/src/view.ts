// What the commands that can `--watch` share.
import { UsageError, type Shell } from './command.js';

/** One answer, ready to print. */
export interface View {
  text: string;
  /** `--fail-on` matched. */
  failed: boolean;
  /** For stderr. */
  warning?: string;
}

export const WATCH_FLAGS = { watch: { type: 'boolean' }, 'forge-interval': { type: 'string' } } as const;

/** @throws UsageError */
export function forgeIntervalIn(values: { watch?: boolean; 'forge-interval'?: string }): number | undefined {
  const seconds = values['forge-interval'];
  if (seconds === undefined) return undefined;
  if (!values.watch) throw new UsageError('--forge-interval needs --watch');
  return Number(seconds);
}

export const canRedraw = ({ stdout, env }: Shell): boolean => stdout.isTTY === true && env['TERM'] !== 'dumb';

/** Returns the exit code. */
export function print(shell: Shell, { text, failed, warning }: View): number {
  shell.stdout.write(text);
  if (warning) shell.stderr.write(warning);
  return failed ? 1 : 0;
}
