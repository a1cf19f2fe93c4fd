import type { NextAnswer } from '@workflow-status/sensor/next';
import path from 'node:path';
import { listWorktrees, type Clone } from './clone.js';
import { isUnit } from './job.js';
import type { Entry, Ledger } from './ledger.js';
import type { Ask } from './sensor.js';

/** Removes the worktrees of merged units. Their branches stay, so no commit is ever lost. */
export class Tidier {
  /** By name, how many units had merged when this one had not. */
  readonly #askedAt = new Map<string, number>();

  constructor(
    private readonly clone: Clone,
    private readonly ledger: Ledger,
    private readonly ask: Ask,
  ) {}

  /** Resolves to the names whose worktrees it removed. @param taken The names that an agent works on. */
  async tidy(answer: NextAnswer, taken: readonly string[]): Promise<string[]> {
    const listed = [...answer.work, ...answer.waiting, ...answer.busy, ...answer.checking];
    const isListed = ({ name, branch }: Entry) =>
      taken.includes(name) || listed.some((item) => item.unit === name || ('branch' in item && item.branch === branch));
    const removed: string[] = [];
    for (const entry of [...this.ledger.entries.values()].filter((candidate) => !isListed(candidate))) {
      if (!(await this.#hasMerged(entry, answer.counts.merged))) continue;
      const worktree = (await listWorktrees(this.clone.git)).find((candidate) => candidate.path === entry.folder);
      if (worktree && entry.folder.startsWith(this.clone.agentsDir + path.sep)) {
        if (!(await this.#remove(entry))) continue;
        removed.push(entry.name);
      }
      this.ledger.entries.delete(entry.name);
      this.ledger.save();
    }
    return removed;
  }

  /** Work on the repository itself is over once no answer lists it. */
  async #hasMerged({ name }: Entry, merged: number): Promise<boolean> {
    if (!isUnit(name)) return true;
    if (this.#askedAt.get(name) === merged) return false;
    this.#askedAt.set(name, merged);
    // A unit that has left the plan is bad usage to `next`.
    const own = await this.ask('--', name).catch(() => null);
    return own?.counts.merged === 1 && own.outlook === 'done';
  }

  async #remove({ folder, pushed }: Entry): Promise<boolean> {
    const git = this.clone.git.in(folder);
    const unpushed = await git.ask(
      'rev-list',
      '--max-count=1',
      'HEAD',
      '--not',
      '--remotes',
      ...(pushed ? [pushed] : []),
    );
    if (unpushed !== '' || (await git.changes()) !== '') return false;
    // Without --force, git itself refuses a worktree that is locked or has changed since.
    return (await this.clone.git.ask('worktree', 'remove', '--', folder)) !== null;
  }
}
