// The agents of one fleet: it starts their turns, and counts what came of each.
import fs from 'node:fs';
import path from 'node:path';
import { NO_ATTEMPTS, reasonToGiveUp, withAttempt } from './attempts.js';
import { addWorktree, mayWrite, pushBranch, type Clone } from './clone.js';
import { elapsed } from './display.js';
import { Setback } from './errors.js';
import type { Job } from './job.js';
import type { Entry, Ledger } from './ledger.js';
import type { Options } from './options.js';
import { tendOrphans } from './orphans.js';
import { park } from './park.js';
import { startTurn, type Outcome, type Turn } from './turn.js';
import { update } from './update.js';

/**
 * After this many failures in a row the fault is the agent's: it is not logged in, say, or out of credit. Once it has
 * worked, that takes more failures than one unit can cause.
 */
const MAX_FAILURES = { atStart: 3, later: 6 };
const MAX_CHORES = 3;

const ENDINGS: Record<Outcome['how'], string> = {
  finished: 'finished',
  failed: 'failed',
  overran: 'ran out of time',
  stopped: 'was stopped',
};

export interface Surroundings {
  clone: Clone;
  options: Options;
  env: NodeJS.ProcessEnv;
  ledger: Ledger;
  say(event: string): void;
  sayOnce(event: string): void;
  /** Called when a turn ends. */
  wake(): void;
}

export class Team {
  /** By name. A turn stays here until `collect` has counted it. */
  readonly running = new Map<string, Turn & { outcome?: Outcome }>();
  /** By name, the actions of this run's turns. */
  readonly history = new Map<string, string[]>();
  /** By name, the jobs that were given up and could not be parked. */
  readonly setAside = new Map<string, { key: string; reason: string }>();
  /** By name, its last try in this run, and how many tries with that key started no turn. */
  readonly #tries = new Map<string, { key: string; at: number; chores: number }>();
  /** The folders in which an agent of a killed fleet still works. */
  #orphaned: string[] = [];
  /** The last turns, while each has failed and changed nothing. */
  #failures: Turn[] = [];
  #maxFailures = MAX_FAILURES.atStart;

  constructor(private readonly around: Surroundings) {}

  /** Set once the agent's program itself seems broken. */
  get fault(): string | null {
    const { length } = this.#failures;
    if (length < this.#maxFailures) return null;
    return `The agent failed ${length} times in a row and changed nothing. See ${this.#failures.at(-1)?.log}`;
  }

  /** The names on which an agent of this clone works. */
  get atWork(): string[] {
    return [...this.around.ledger.entries.values()]
      .filter(({ name, folder }) => this.running.has(name) || this.#orphaned.includes(folder))
      .map(({ name }) => name);
  }

  isSetAside({ name, key }: Job): boolean {
    return this.setAside.get(name)?.key === key;
  }

  /** The same job is not tried twice within one poll: a rate limit, or a forge that lags, needs time. */
  isResting({ name, key }: Job, now: number): boolean {
    const last = this.#tries.get(name);
    return last?.key === key && now - last.at < this.around.options.pollMs;
  }

  /** Starts a turn, unless the job needs no model or is given up. Resolves to whether a turn runs. */
  async take(job: Job): Promise<boolean> {
    const { clone, options, env, ledger, say, wake } = this.around;
    const entry = ledger.entryOf(job);
    ledger.save();
    const hopeless = reasonToGiveUp(entry.attempts, job);
    try {
      if (job.branch !== null && job.worktree === null)
        await addWorktree(clone, job.folder, job.branch, job.create_from);
      if (hopeless !== null) return await this.#giveUp(job, entry, hopeless).then(() => false);
      const left = await update(job, clone);
      if (left !== null) {
        const turn: Turn & { outcome?: Outcome } = await startTurn(left, clone, options, env);
        this.running.set(job.name, turn);
        void turn.ended.then((outcome) => (turn.outcome = outcome)).then(wake);
        say(`${job.name} starts: ${left.command}`);
        return true;
      }
      say(`${job.name} is up to date with ${job.update_from}`);
      this.#countChore(job, `merging ${job.update_from} changes nothing`);
      await this.push(entry);
    } catch (error) {
      if (!(error instanceof Setback)) throw error;
      say(`${job.name} cannot start: ${error.message}`);
      if (hopeless === null) this.#countChore(job, error.message);
      else this.#setAside(job, `${hopeless}, and ${error.message}`);
    }
    return false;
  }

  /** Counts the turns that have ended, and pushes what they committed. */
  async collect(): Promise<void> {
    const { ledger, say } = this.around;
    for (const turn of [...this.running.values()]) {
      const { job, outcome, startedAt, log } = turn;
      if (!outcome) continue;
      const { how, changed } = outcome;
      const entry = ledger.entryOf(job);
      this.running.delete(job.name);
      this.history.set(job.name, [...(this.history.get(job.name) ?? []), job.action]);
      const pointer = how === 'failed' || how === 'overran' ? `. See ${log}` : '';
      say(`${job.name}: ${job.action} ${ENDINGS[how]} after ${elapsed(Date.now() - startedAt)}${pointer}`);
      this.#tries.set(job.name, { key: job.key, at: Date.now(), chores: 0 });
      if (how !== 'stopped') entry.attempts = withAttempt(entry.attempts, job);
      ledger.save();
      if (how === 'failed' && !changed) this.#failures.push(turn);
      else if (this.fault === null) [this.#failures, this.#maxFailures] = [[], MAX_FAILURES.later];
      // The failures of a broken agent say nothing about the units.
      if (this.fault !== null) for (const failed of this.#failures) this.forgive(failed.job.name);
      await this.push(entry);
    }
  }

  /** Starts a unit's counts again. */
  forgive(name: string): void {
    const { ledger } = this.around;
    const entry = ledger.entries.get(name);
    if (!entry?.attempts.total) return;
    entry.attempts = NO_ATTEMPTS;
    ledger.save();
  }

  /** Resolves to whether other clones can now see all of a unit's work. */
  async push(entry: Entry): Promise<boolean> {
    const { clone, ledger, sayOnce } = this.around;
    const { name, branch, folder } = entry;
    if (!mayWrite(clone, branch, folder)) return branch === null || clone.defaultBranches.includes(branch);
    try {
      const pushed = await pushBranch(clone, branch);
      if (pushed !== null && pushed !== entry.pushed) {
        entry.pushed = pushed;
        ledger.save();
      }
      return !fs.existsSync(path.join(folder, '.git')) || (await clone.git.in(folder).changes()) === '';
    } catch (error) {
      if (!(error instanceof Setback)) throw error;
      sayOnce(`${name} is not pushed: ${error.message}`);
      return false;
    }
  }

  /** Call it in each round, before `atWork`. */
  async watchOrphans(now: number): Promise<void> {
    const own = [...this.running.values()].map(({ job }) => job.folder);
    this.#orphaned = await tendOrphans(this.around.clone.git, own, now, this.around.say);
  }

  async stop(): Promise<void> {
    for (const turn of this.running.values()) turn.stop();
    await Promise.all([...this.running.values()].map(({ ended }) => ended));
    await this.collect();
  }

  /** A job that comes back unchanged though it needed no model is no fault of its unit's, so it is never parked. */
  #countChore(job: Job, result: string): void {
    const last = this.#tries.get(job.name);
    const chores = last?.key === job.key ? last.chores + 1 : 1;
    this.#tries.set(job.name, { key: job.key, at: Date.now(), chores });
    if (chores >= MAX_CHORES) this.#setAside(job, result);
  }

  async #giveUp(job: Job, entry: Entry, reason: string): Promise<void> {
    const { clone, say } = this.around;
    say(`${job.name} needs a person: ${reason}`);
    if (!(await park(job, reason, clone))) return this.#setAside(job, reason);
    this.forgive(job.name);
    await this.push(entry);
  }

  /** For this run only: the next one tries again. */
  #setAside({ name, key }: Job, reason: string): void {
    this.setAside.set(name, { key, reason });
    this.forgive(name);
  }
}
