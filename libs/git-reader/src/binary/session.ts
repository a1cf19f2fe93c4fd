import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import type { Socket } from 'node:net';
import { closed, TIME_LIMIT_MS, timedOut } from '../errors.js';
import { commandFailure, commandName, spawnFailure, spawnGit, type RunOptions } from './run.js';

/** How far an answer got in a piece of output: where it ended, that it goes on, or that the rest is not wanted. */
export type Progress = number | 'more' | 'abandon';

export interface Request {
  input: string;
  /** Takes the next piece of output, from `offset` on. */
  feed(chunk: Buffer, offset: number): Progress;
  fail(error: Error): void;
}

/**
 * A git process that answers requests in order, started on first use. When one request kills it, the rest go to a new
 * one. While idle it does not keep Node alive.
 */
export class Session {
  #child: ChildProcessWithoutNullStreams | null = null;
  #requests: Request[] = [];
  #answered = 0;
  #sent = 0;
  #timer: NodeJS.Timeout | undefined;
  #closed = false;

  constructor(
    private readonly args: readonly string[],
    private readonly options: RunOptions,
  ) {}

  send(request: Request): void {
    if (this.#closed) return request.fail(closed());
    if (this.#requests.push(request) === this.#sent + 1) process.nextTick(() => this.#flush());
  }

  close(): void {
    this.#closed = true;
    this.#failAll(closed());
  }

  #flush(): void {
    const unsent = this.#requests.slice(this.#sent);
    if (unsent.length === 0) return;
    try {
      this.#child ??= this.#start();
    } catch (error) {
      return this.#failAll(spawnFailure(error, this.options.cwd));
    }
    this.#sent = this.#requests.length;
    this.#child.stdin.write(unsent.map((request) => request.input).join(''));
    // This timer is also what keeps Node alive until the answers are in.
    this.#timer ??= setTimeout(() => this.#failAll(timedOut(commandName(this.args))), TIME_LIMIT_MS);
  }

  #start(): ChildProcessWithoutNullStreams {
    const child = spawnGit(this.args, this.options);
    const isCurrent = () => child === this.#child;
    let stderr = '';
    child.stderr.on('data', (chunk: Buffer) => (stderr = (stderr + chunk.toString()).slice(-2000)));
    child.stdout.on('data', (chunk: Buffer) => isCurrent() && this.#receive(chunk));
    child.on('error', (error) => isCurrent() && this.#failAll(spawnFailure(error, this.options.cwd)));
    child.on('close', () => {
      if (!isCurrent()) return;
      if (this.#answered < this.#sent) this.#requests[this.#answered++]?.fail(commandFailure(this.args, stderr));
      this.#restart();
    });
    child.unref();
    // Under Bun, not every pipe has this method.
    for (const pipe of [child.stdin, child.stdout, child.stderr]) (pipe as Partial<Socket>).unref?.();
    return child;
  }

  #receive(chunk: Buffer): void {
    this.#timer?.refresh();
    for (let offset = 0; offset < chunk.length;) {
      const progress = this.#requests[this.#answered]?.feed(chunk, offset) ?? 'more';
      if (progress === 'more') return;
      this.#answered++;
      if (progress === 'abandon') return this.#restart();
      offset = progress;
    }
    if (this.#answered === this.#requests.length) this.#takeUnanswered();
  }

  #takeUnanswered(): Request[] {
    const unanswered = this.#requests.slice(this.#answered);
    this.#requests = [];
    this.#answered = this.#sent = 0;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    return unanswered;
  }

  #stop(): Request[] {
    this.#child?.kill('SIGKILL');
    this.#child?.stdin.destroy();
    this.#child = null;
    return this.#takeUnanswered();
  }

  #restart(): void {
    for (const request of this.#stop()) this.send(request);
  }

  #failAll(error: Error): void {
    for (const request of this.#stop()) request.fail(error);
  }
}
