import { render, renderSelfCheck, wantsColor, type Reading, type SenseOptions } from '@workflow-status/sensor';
import { watch } from '@workflow-status/sensor/watch';
import type { Shell } from '../command.js';
import { hostOf } from '../sense-flags.js';
import { Screen } from './status-screen.js';

type Format = 'full' | 'summary' | 'json';

interface Display {
  /** Resolves once the text is out, so that a slow reader holds the watch back. */
  show(reading: Reading): Promise<void> | void;
  tell(problem: string | null): void;
  close?(): void;
}

/** How long output may drain after the end, and a forge read that is under way may keep the process alive. */
const GRACE_MS = 500;

function stream({ stdout, stderr, env }: Shell, format: Format, onClosed: () => void): Display {
  let last: string | null = null;
  return {
    async show(reading) {
      const text = render(reading, { format: format === 'json' ? 'line' : format, color: wantsColor(stdout, env) });
      // The report leaves out some of what the envelope holds.
      if (text === last) return;
      const gap = last === null || format === 'json' ? '' : '\n';
      last = text;
      if (await new Promise((resolve) => stdout.write(gap + text, resolve))) onClosed();
    },
    tell(problem) {
      stderr.write(`workflow-status: ${problem ?? 'watching as usual again'}\n`);
    },
  };
}

/** `--watch`. Resolves to the exit code, which is 0 after a signal or a closed pipe. */
export async function runWatch(
  shell: Shell,
  options: SenseOptions,
  format: Format,
  forgeInterval: number | undefined,
): Promise<number> {
  const controller = new AbortController();
  function stop(): void {
    controller.abort();
    setTimeout(() => process.exit(), GRACE_MS).unref();
  }
  process.on('SIGINT', stop).on('SIGTERM', stop);
  const redraws = format !== 'json' && shell.stdout.isTTY === true && shell.env['TERM'] !== 'dumb';
  const display: Display = redraws ? new Screen(shell) : stream(shell, format, stop);
  const onProblem = (problem: string | null) => display.tell(problem);
  let failed = false;
  try {
    for await (const reading of watch(options, hostOf(shell), {
      signal: controller.signal,
      forgeInterval,
      onProblem,
    })) {
      failed = reading.failed;
      await display.show(reading);
      if (reading.selfCheck.length > 0) shell.stderr.write(renderSelfCheck(reading));
    }
    return failed ? 1 : 0;
  } finally {
    display.close?.();
    stop();
  }
}
