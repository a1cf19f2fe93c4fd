import type { Reading, SenseOptions } from '@workflow-status/sensor';
import { watch } from '@workflow-status/sensor/watch';
import type { Shell } from './command.js';
import { Screen } from './screen.js';
import { hostOf } from './sense-flags.js';
import { canRedraw, type View } from './view.js';

export interface Watched {
  view(reading: Reading): View;
  /** Each answer is one line of JSON. */
  json: boolean;
  forgeInterval: number | undefined;
}

interface Display {
  /** Resolves once the text is out, so that a slow reader holds the watch back. */
  show(text: string): Promise<void> | void;
  tell(problem: string | null): void;
  close?(): void;
}

/** How long output may drain after the end, and a forge read that is under way may keep the process alive. */
const GRACE_MS = 500;

function stream({ stdout, stderr }: Shell, between: string, onClosed: () => void): Display {
  let gap = '';
  return {
    async show(text) {
      if (await new Promise((resolve) => stdout.write(gap + text, resolve))) onClosed();
      gap = between;
    },
    tell(problem) {
      stderr.write(`workflow-status: ${problem ?? 'watching as usual again'}\n`);
    },
  };
}

/** `--watch`: prints the view whenever its text differs. Resolves to the exit code, 0 after a signal or a closed pipe. */
export async function runWatch(
  shell: Shell,
  options: SenseOptions,
  { view, json, forgeInterval }: Watched,
): Promise<number> {
  const controller = new AbortController();
  function stop(): void {
    controller.abort();
    setTimeout(() => process.exit(), GRACE_MS).unref();
  }
  process.on('SIGINT', stop).on('SIGTERM', stop);
  const display: Display = !json && canRedraw(shell) ? new Screen(shell) : stream(shell, json ? '' : '\n', stop);
  const readings = watch(options, hostOf(shell), {
    signal: controller.signal,
    forgeInterval,
    onProblem: (problem) => display.tell(problem),
    answerOf: (reading) => view(reading).text,
  });
  try {
    for await (const reading of readings) {
      const { text, failed, warning } = view(reading);
      await display.show(text);
      if (warning) shell.stderr.write(warning);
      if (failed) return 1;
    }
    return 0;
  } finally {
    display.close?.();
    stop();
  }
}
