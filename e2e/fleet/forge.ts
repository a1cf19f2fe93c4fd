// A forge, played through a snapshot file over the repository's bare origin.
import { Repo } from '@workflow-status/fixtures';
import fs from 'node:fs';
import path from 'node:path';

/** CI is red while a commit holds a file of this name. */
export const BUG = 'src/bug.ts';

export class Forge {
  pulls = [];
  /** By pull request, how many more looks its checks take. */
  #checking = new Map();
  #merges = new Map();

  constructor(repo, random) {
    this.origin = new Repo(path.join(repo.home, 'origin.git'));
    this.file = path.join(repo.home, 'forge.json');
    this.random = random;
  }

  open(headRef) {
    const pull = { number: 101 + this.pulls.length, state: 'open', headRef, baseRef: 'main', comments: [] };
    this.pulls.push(pull);
    return pull;
  }

  /** The tree that merging a commit into main would give; null for a conflict. */
  #merged(main, head) {
    if (!this.#merges.has(main + head)) {
      try {
        this.#merges.set(main + head, this.origin.git('merge-tree', '--write-tree', main, head));
      } catch (error) {
        if (error.status !== 1) throw error;
        this.#merges.set(main + head, null);
      }
    }
    return this.#merges.get(main + head);
  }

  #tips() {
    const lines = this.origin.git('for-each-ref', '--format=%(refname:short) %(objectname)').split('\n');
    return Object.fromEntries(lines.map((line) => line.split(' ')));
  }

  /** Takes note of what was pushed, lets the checks run on, and writes the snapshot. */
  publish() {
    const tips = this.#tips();
    for (const pull of this.pulls.filter(({ state }) => state === 'open')) {
      if (pull.headSha !== tips[pull.headRef]) {
        Object.assign(pull, { headSha: tips[pull.headRef], ci: 'pending' });
        this.#checking.set(pull, this.random.below(3));
      }
      const left = this.#checking.get(pull);
      if (left === 0) pull.ci = this.origin.git('ls-tree', pull.headSha, BUG) ? 'red' : 'green';
      this.#checking.set(pull, left - 1);
      pull.mergeable = this.#merged(tips.main, pull.headSha) !== null;
    }
    fs.writeFileSync(`${this.file}.new`, JSON.stringify({ pulls: this.pulls, issues: [] }));
    fs.renameSync(`${this.file}.new`, this.file);
  }

  /** By a merge commit or a squash, keeping or deleting the branch. Like any forge, it refuses a conflict. */
  merge(pull) {
    const { main } = this.#tips();
    const tree = this.#merged(main, pull.headSha);
    if (tree === null) return;
    const parents = this.random.chance(0.5) ? ['-p', main] : ['-p', main, '-p', pull.headSha];
    const mergeSha = this.origin.git('commit-tree', tree, ...parents, '-m', `Merge #${pull.number}`);
    this.origin.git('update-ref', 'refs/heads/main', mergeSha);
    if (this.random.chance(0.5)) this.origin.git('update-ref', '-d', `refs/heads/${pull.headRef}`);
    Object.assign(pull, { state: 'merged', mergeSha, mergedAt: '2026-03-01T12:00:00Z' });
  }
}
