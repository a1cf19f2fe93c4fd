// A claim is a ref on the remote. A server lets only one pusher create or move a ref, so only one clone gets a unit.
import { createHash, randomUUID } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { hasRemote, REMOTE, type Clone } from './clone.js';
import type { Git } from './git.js';

const PREFIX = 'refs/workflow-fleet/claims/';

export const CLAIMS_REFSPEC = `+${PREFIX}*:${PREFIX}*`;

/** The message of the commit that a claim's ref points to. */
interface Terms {
  /** The name of the job. */
  name: string;
  /** The id of the clone that holds it. */
  owner: string;
  /** When it lapses. */
  until: string;
}

interface Claim extends Terms {
  ref: string;
  sha: string;
}

const digest = (text: string) => createHash('sha256').update(text).digest('hex').slice(0, 16);

/** A clone keeps its id over a restart, and a copy of it in another folder or on another machine gets a new one. */
function idOf({ stateDir }: Clone): string {
  const file = path.join(stateDir, 'id');
  if (!fs.existsSync(file)) fs.writeFileSync(file, randomUUID());
  return digest([fs.readFileSync(file, 'utf8'), os.hostname(), stateDir].join('\n'));
}

/** An id may hold characters that a ref may not. */
const refOf = (name: string) => `${PREFIX}${name.replace(/[^a-z0-9]+/gi, '-').slice(0, 60)}-${digest(name)}`;

/** A claim that cannot be read has lapsed. */
function claimIn(line: string): Claim {
  const [ref = '', sha = '', subject = ''] = line.split('\0');
  try {
    const { name, owner, until } = JSON.parse(subject) as Terms;
    return { ref, sha, name: String(name), owner, until };
  } catch {
    return { ref, sha, name: '', owner: '', until: '' };
  }
}

/** The claims on the remote, as of the last fetch. With no remote there are none, and every job may start. */
export class Claims {
  #claims: Claim[] = [];
  readonly #git: Git;
  readonly #owner: string;

  constructor(
    private readonly clone: Clone,
    private readonly leaseMs: number,
  ) {
    this.#git = clone.git;
    this.#owner = idOf(clone);
  }

  /** Call it after each fetch. */
  async read(): Promise<void> {
    const lines = await this.#git.run('for-each-ref', '--format=%(refname)%00%(objectname)%00%(subject)', PREFIX);
    this.#claims = lines.split('\n').filter(Boolean).map(claimIn);
  }

  get ours(): string[] {
    return this.#claims.filter(({ owner }) => owner === this.#owner).map(({ name }) => name);
  }

  /** The names that other clones hold. */
  theirs(now: number): string[] {
    return this.#claims
      .filter(({ owner, until }) => owner !== this.#owner && Date.parse(until) > now)
      .map(({ name }) => name);
  }

  holds(name: string): boolean {
    return !hasRemote(this.clone) || this.ours.includes(name);
  }

  /** Creates a claim, or renews ours once a third of its time has passed. @throws Setback, also when another clone was first. */
  async keep(name: string, now: number): Promise<void> {
    const ref = refOf(name);
    const held = this.#claims.find((claim) => claim.ref === ref && claim.owner === this.#owner);
    if (!hasRemote(this.clone) || (held && Date.parse(held.until) - now > (this.leaseMs * 2) / 3)) return;
    const until = new Date(now + this.leaseMs).toISOString();
    const terms: Terms = { name, owner: this.#owner, until };
    const emptyTree = await this.#git.run('mktree');
    const sha = await this.#git.run('commit-tree', '--no-gpg-sign', '-m', JSON.stringify(terms), emptyTree);
    await this.#move(ref, held?.sha ?? '', sha);
    this.#claims.push({ ...terms, ref, sha });
  }

  async release(name: string): Promise<void> {
    const held = this.#claims.find((claim) => claim.name === name && claim.owner === this.#owner);
    if (held) await this.#move(held.ref, held.sha, '');
  }

  /** Deletes the claims that nobody has renewed, but for ours on these names. */
  async sweep(now: number, atWork: readonly string[]): Promise<void> {
    const lapsed = this.#claims.filter(
      ({ name, owner, until }) => !(Date.parse(until) > now) && !(owner === this.#owner && atWork.includes(name)),
    );
    for (const { ref, sha } of lapsed) await this.#move(ref, sha, '');
  }

  /** The server refuses unless the ref is still at `from`. An empty value is a ref that does not exist. */
  async #move(ref: string, from: string, to: string): Promise<void> {
    // A claim holds no code, so a pre-push hook has nothing to check.
    await this.#git.run('push', '--quiet', '--no-verify', `--force-with-lease=${ref}:${from}`, REMOTE, `${to}:${ref}`);
    this.#claims = this.#claims.filter((claim) => claim.ref !== ref);
  }
}
