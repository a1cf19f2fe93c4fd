// What a clone's fleet remembers from one run to the next. Losing it loses no work: only counts start again.
import fs from 'node:fs';
import path from 'node:path';
import { NO_ATTEMPTS, type Attempts } from './attempts.js';
import type { Job } from './job.js';

export interface Entry {
  name: string;
  branch: string | null;
  folder: string;
  attempts: Attempts;
  /** The last commit of the branch that was seen on the remote. */
  pushed: string | null;
}

export class Ledger {
  readonly entries: Map<string, Entry>;
  readonly #file: string;

  constructor(stateDir: string) {
    this.#file = path.join(stateDir, 'ledger.json');
    const stored = fs.existsSync(this.#file) ? (JSON.parse(fs.readFileSync(this.#file, 'utf8')) as Entry[]) : [];
    this.entries = new Map(stored.map((entry) => [entry.name, entry]));
  }

  /** The entry of a job, brought up to date with where it runs. */
  entryOf({ name, branch, folder }: Job): Entry {
    const entry = this.entries.get(name) ?? { name, branch, folder, attempts: NO_ATTEMPTS, pushed: null };
    this.entries.set(name, Object.assign(entry, { branch, folder }));
    return entry;
  }

  /** Whole or not at all. */
  save(): void {
    const text = JSON.stringify([...this.entries.values()]);
    fs.writeFileSync(`${this.#file}.new`, text, { flush: true });
    fs.renameSync(`${this.#file}.new`, this.#file);
  }
}
