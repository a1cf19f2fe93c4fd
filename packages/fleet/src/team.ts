// The agents of one fleet: it starts their turns, and counts what came of each.
import fs from 'node:fs';
import { NO_ATTEMPTS, reasonToGiveUp, withAttempt } from './attempts.js';
import { addWorktree, listWorktrees, mayWrite, pushBranch, type Clone } from './clone.js';
import { elapsed } from './display.js';
import { Setback } from './errors.js';
import type { Job } from './job.js';
import type { Entry, Ledger } from './ledger.js';
import type { Options } from './options.js';
import { park } from './park.js';
import { endProcessTree, isAlive, worksIn } from './processes.js';
import { startTurn, turnBehind, type Outcome, type Turn } from './turn.js';
import { update } from './update.js';

/** Twice what one unit may use up, so the fault is the agent's: it is not logged in, say, or out of credit. */
const MAX_FAILURES_IN_A_ROW = 6;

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
  /** By name, when its last attempt ended. */
  readonly #triedAt = new Map<string, number>();
  /** The folders in which an agent of a killed fleet still works. */
  readonly #orphaned = new Set<string>();
  /** The last turns, while each has failed and changed nothing. */
  #failures: Turn[] = [];

  constructor(private readonly around: Surroundings) {}

  /** Set once the agent's program itself seems broken. */
  get fault(): string | null {
    const { length } = this.#failures;
    if (length < MAX_FAILURES_IN_A_ROW) return null;
    return `The agent failed ${length} times in a row and changed nothing. See ${this.#failures.at(-1)?.log}`;
  }

  /** The names on which an agent of this clone works. */
  get atWork(): string[] {
    return [...this.around.ledger.entries.values()]
      .filter(({ name, folder }) => this.running.has(name) || this.#orphaned.has(folder))
      .map(({ name }) => name);
  }

  isSetAside({ name, key }: Job): boolean {
    return this.setAside.get(name)?.key === key;
  }

  /** The same job is not tried twice within one poll: a rate limit, or a forge that lags, needs time. */
  isResting({ name, key }: Job, now: number): boolean {
    const { ledger, options } = this.around;
    return ledger.entries.get(name)?.attempts.key === key && now - (this.#triedAt.get(name) ?? 0) < options.pollMs;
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
      // A busy default branch may need many updates, and they cost nothing.
      this.#count(entry, job, { total: entry.attempts.total });
      await this.push(entry);
    } catch (error) {
      if (!(error instanceof Setback)) throw error;
      say(`${job.name} cannot start: ${error.message}`);
      if (hopeless === null) this.#count(entry, job);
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
      if (how !== 'stopped') this.#count(entry, job);
      if (this.fault === null) this.#failures = how === 'failed' && !changed ? [...this.#failures, turn] : [];
      // The failures of a broken agent say nothing about the units.
      if (this.fault !== null)
        for (const name of [job.name, ...this.#failures.map((failed) => failed.job.name)]) this.forgive(name);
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
      return !fs.existsSync(folder) || (await clone.git.in(folder).changes()) === '';
    } catch (error) {
      if (!(error instanceof Setback)) throw error;
      sayOnce(`${name} is not pushed: ${error.message}`);
      return false;
    }
  }

  /** Looks after the agents of a fleet that was killed. */
  async watchOrphans(now: number): Promise<void> {
    const { clone, say } = this.around;
    const own = new Set([...this.running.values()].map(({ job }) => job.folder));
    this.#orphaned.clear();
    for (const worktree of await listWorktrees(clone.git)) {
      const turn = own.has(worktree.path) ? null : turnBehind(worktree);
      if (turn === null) continue;
      if (now <= turn.deadline && isAlive(turn.pid)) {
        this.#orphaned.add(worktree.path);
        continue;
      }
      // By now the pid may be another program's.
      if (worksIn(turn.pid, worktree.path)) {
        say(`the turn in ${worktree.path} ran out of time`);
        await endProcessTree(turn.pid);
      }
      await clone.git.ask('worktree', 'unlock', worktree.path);
    }
  }

  async stop(): Promise<void> {
    for (const turn of this.running.values()) turn.stop();
    await Promise.all([...this.running.values()].map(({ ended }) => ended));
    await this.collect();
  }

  #count(entry: Entry, job: Job, unchanged: Partial<Entry['attempts']> = {}): void {
    entry.attempts = { ...withAttempt(entry.attempts, job), ...unchanged };
    this.#triedAt.set(job.name, Date.now());
    this.around.ledger.save();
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
