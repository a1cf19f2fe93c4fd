import { createLogUpdate } from 'log-update';
import type { Turn } from './turn.js';

export type Output = NodeJS.WritableStream & { isTTY?: boolean; columns?: number };

const REDRAW_MS = 1000;

/** Text from git or a server cannot act on the terminal. */
export const printable = (text: string): string => text.replace(/[\p{Cc}\p{Bidi_Control}]+/gu, ' ');

export function elapsed(ms: number): string {
  const seconds = Math.floor(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

/** A line for each event. A terminal also shows, below those lines, the turns under way. */
export class Display {
  /** The last answer in a sentence. */
  summary = '';
  readonly #live: ReturnType<typeof createLogUpdate> | null;
  readonly #timer: NodeJS.Timeout | undefined;
  readonly #warned = new Set<string>();

  constructor(
    private readonly stdout: Output,
    env: NodeJS.ProcessEnv,
    private readonly turns: () => Turn[],
  ) {
    const canRedraw = stdout.isTTY === true && env['TERM'] !== 'dumb';
    // A fleet that is killed could not bring a hidden cursor back.
    this.#live = canRedraw ? createLogUpdate(stdout, { showCursor: true }) : null;
    this.#timer = canRedraw ? setInterval(() => this.#draw(), REDRAW_MS) : undefined;
  }

  say(event: string): void {
    this.#live?.clear();
    this.stdout.write(`${new Date().toTimeString().slice(0, 5)}  ${printable(event)}\n`);
    this.#draw();
  }

  /** For a problem that may come up in every round. */
  sayOnce(event: string): void {
    if (!this.#warned.has(event)) this.say(event);
    this.#warned.add(event);
  }

  close(): void {
    clearInterval(this.#timer);
    this.#live?.clear();
  }

  #draw(): void {
    const rows = this.turns().map(
      ({ job, startedAt }) => `${elapsed(Date.now() - startedAt).padStart(7)}  ${job.action.padEnd(16)}  ${job.name}`,
    );
    this.#live?.(['', ...rows, this.summary].map(printable).join('\n'));
  }
}
