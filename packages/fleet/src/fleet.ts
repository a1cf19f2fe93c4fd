// The loop: fetch, ask `next`, hand out the work, wait.
import type { NextAnswer } from '@workflow-status/sensor/next';
import { Claims, CLAIMS_REFSPEC } from './claims.js';
import { fetchAll, type Clone } from './clone.js';
import { Display } from './display.js';
import { Setback, UsageError } from './errors.js';
import { isUnit, jobOf, type Job } from './job.js';
import { Ledger } from './ledger.js';
import type { Options } from './options.js';
import { workForNow } from './postpone.js';
import type { FleetHost } from './run-fleet.js';
import type { Ask } from './sensor.js';
import { Team } from './team.js';
import { Tidier } from './tidy.js';

/** Rounds in a row that may fail. A wrong token shows at once, and an outage at night gets about half an hour. */
const PATIENCE = { atStart: 4, later: 60 };
const FIRST_RETRY_MS = 1000;

export interface Ending {
  /** The last answer, if there was one. */
  answer: NextAnswer | null;
  /** Why the fleet could not go on. */
  fault: string | null;
}

/** What to do after a round. */
type Then = 'ask-again' | 'wait' | 'end';

export class Fleet {
  readonly team: Team;
  readonly #claims: Claims;
  readonly #display: Display;
  readonly #ledger: Ledger;
  readonly #tidier: Tidier;
  #answer: NextAnswer | null = null;
  /** When this fleet or another last had a turn running, or the answer last changed. */
  #activeAt = Date.now();
  #woken = false;
  #onWake = () => {};

  constructor(
    private readonly clone: Clone,
    private readonly options: Options,
    private readonly host: FleetHost,
    private readonly ask: Ask,
  ) {
    const display = new Display(host.stdout, host.env, () => [...this.team.running.values()]);
    this.#display = display;
    this.#ledger = new Ledger(clone.stateDir);
    this.#claims = new Claims(clone, options.leaseMs);
    this.#tidier = new Tidier(clone, this.#ledger, ask);
    this.team = new Team({
      clone,
      options,
      env: host.env,
      ledger: this.#ledger,
      say: (event) => display.say(event),
      sayOnce: (event) => display.sayOnce(event),
      wake: () => this.#wake(),
    });
  }

  async run(): Promise<Ending> {
    this.host.signal?.addEventListener('abort', () => {
      for (const turn of this.team.running.values()) turn.stop();
      this.#wake();
    });
    try {
      const fault = await this.#loop();
      return { answer: this.#answer, fault };
    } finally {
      await this.team.stop();
      await this.#pushClaimed(this.team.atWork)
        .then((names) => this.#release(names))
        .catch(({ message }: Error) => this.#display.say(message));
      this.#display.close();
    }
  }

  /** Resolves to the fault that ended it, if any. */
  async #loop(): Promise<string | null> {
    const { team, options } = this;
    // A claim is renewed between two waits.
    const pollMs = Math.min(options.pollMs, options.leaseMs / 4);
    let patience = PATIENCE.atStart;
    for (let failures = 0; !this.host.signal?.aborted;) {
      this.#woken = false;
      await team.collect();
      try {
        const then = await this.#round();
        failures = 0;
        patience = options.keepGoing ? Infinity : PATIENCE.later;
        if (then === 'end') return team.fault;
        if (then === 'wait') await this.#sleep(pollMs);
      } catch (error) {
        // Bad usage at this point is a config file that someone is editing.
        if (!(error instanceof Setback || error instanceof UsageError)) throw error;
        if (++failures >= patience && team.running.size === 0) return error.message;
        // One failure is ordinary: another clone claimed the unit first, or an agent fetched at the same moment.
        if (failures > 1) this.#display.sayOnce(`trying again: ${error.message}`);
        await this.#sleep(Math.min(pollMs, FIRST_RETRY_MS * 2 ** (failures - 1)));
      }
    }
    return null;
  }

  async #round(): Promise<Then> {
    const { team, clone } = this;
    await fetchAll(clone, CLAIMS_REFSPEC);
    await this.#claims.read();
    const now = Date.now();
    await team.watchOrphans(now);
    const theirs = this.#claims.theirs(now);
    const atWork = team.atWork;
    await this.#claims.sweep(now, atWork);
    for (const name of atWork) {
      // Our claim lapsed, perhaps while this machine slept.
      if (theirs.includes(name)) team.running.get(name)?.stop();
      else await this.#claims.keep(name, now);
    }

    // A claim on work that only this clone can see stays until it lapses.
    const shared = await this.#pushClaimed(atWork);
    const taken = [...atWork, ...theirs];
    const answer = await this.#askWithout(taken);
    if (taken.length > 0) this.#activeAt = now;
    if (answer.outlook === 'blocked') return team.running.size > 0 ? 'wait' : 'end';
    // A person has had the unit in hand, so its turns are counted anew.
    for (const { unit } of answer.waiting) if (unit !== null) team.forgive(unit);

    for (const name of await this.#tidier.tidy(answer, taken))
      this.#display.say(`${name} has merged: its worktree is removed`);

    const work = await workForNow(answer, clone);
    const jobs = work.map((item) => jobOf(item, clone)).filter(({ name }) => !taken.includes(name));
    const open = team.fault === null ? jobs.filter((job) => !team.isSetAside(job)) : [];
    const chosen = this.#choose(open, now);
    const askAgain = await this.#handOut(chosen, now);

    const checking = answer.checking.map(({ unit }) => unit).filter((name) => this.#claims.ours.includes(name));
    for (const name of checking) await this.#claims.keep(name, now);
    const needed = [...checking, ...chosen.map(({ name }) => name)];
    await this.#release(shared.filter((name) => !needed.includes(name)));

    if (askAgain) return 'ask-again';
    return team.running.size > 0 || open.length > 0 || this.#isWorthWaiting(answer, taken, now) ? 'wait' : 'end';
  }

  async #askWithout(taken: readonly string[]): Promise<NextAnswer> {
    const answer = await this.ask(...taken.filter(isUnit).map((name) => `--busy=${name}`));
    if (JSON.stringify(answer) !== JSON.stringify(this.#answer)) this.#activeAt = Date.now();
    this.#answer = answer;
    this.#display.summary = answer.summary;
    const forge = answer.blockers.find(({ id }) => id === 'forge');
    if (forge) throw new Setback(forge.detail);
    for (const note of answer.notes) this.#display.sayOnce(`note: ${note}`);
    return answer;
  }

  /** The best jobs, one for each free agent and no two in one folder. */
  #choose(jobs: readonly Job[], now: number): Job[] {
    const { team, options } = this;
    const folders = new Set([...team.running.values()].map(({ job }) => job.folder));
    return jobs
      .filter((job) => !team.isResting(job, now) && !folders.has(job.folder) && folders.add(job.folder))
      .slice(0, Math.max(0, options.agents - team.atWork.length));
  }

  /** Resolves to whether the answer is out of date. */
  async #handOut(jobs: readonly Job[], now: number): Promise<boolean> {
    let stale = false;
    for (const job of jobs) {
      if (this.host.signal?.aborted) break;
      // Another clone may have built the unit and let go of it since our fetch, so only an answer that came after our claim counts.
      const wasClaimed = this.#claims.holds(job.name);
      await this.#claims.keep(job.name, now);
      if (!wasClaimed || !(await this.team.take(job))) stale = true;
    }
    return stale;
  }

  /** Pushes what a failed push or a killed fleet left. Resolves to our claims on units that other clones can now see whole. */
  async #pushClaimed(atWork: readonly string[]): Promise<string[]> {
    const shared: string[] = [];
    for (const name of this.#claims.ours.filter((held) => !atWork.includes(held))) {
      const entry = this.#ledger.entries.get(name);
      if (!entry || (await this.team.push(entry))) shared.push(name);
    }
    return shared;
  }

  async #release(names: readonly string[]): Promise<void> {
    for (const name of names) await this.#claims.release(name);
  }

  /** CI that never reports, or a worktree that someone left locked, gets as long as a turn does. */
  #isWorthWaiting({ outlook, counts }: NextAnswer, taken: readonly string[], now: number): boolean {
    if (this.team.fault !== null) return false;
    if (this.options.keepGoing && outlook !== 'done') return true;
    return counts.busy + counts.checking + taken.length > 0 && now - this.#activeAt < this.options.timeoutMs;
  }

  #wake(): void {
    this.#woken = true;
    this.#onWake();
  }

  /** Ends early when a turn ends, or on Ctrl-C. */
  async #sleep(ms: number): Promise<void> {
    if (this.#woken) return;
    let timer: NodeJS.Timeout | undefined;
    await new Promise<void>((resolve) => {
      this.#onWake = resolve;
      timer = setTimeout(resolve, ms);
    });
    clearTimeout(timer);
  }
}
