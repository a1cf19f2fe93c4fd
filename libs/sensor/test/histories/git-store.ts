// Writes a repository in git's own format. A history of thirty commits would otherwise start a hundred processes.
import { Repo, scratchDir } from '@workflow-status/fixtures';
import { createHash } from 'node:crypto';
import path from 'node:path';
import { deflateSync } from 'node:zlib';

export class GitStore {
  repo = new Repo(path.join(scratchDir(), 'repo'));
  #written = new Set();

  #object(type, content) {
    const bytes = Buffer.concat([Buffer.from(`${type} ${content.length}\0`), content]);
    const sha = createHash('sha1').update(bytes).digest('hex');
    if (!this.#written.has(sha))
      this.repo.write({ [`.git/objects/${sha.slice(0, 2)}/${sha.slice(2)}`]: deflateSync(bytes) });
    this.#written.add(sha);
    return sha;
  }

  /** Git sorts a folder as if its name ended in a slash, so the order of whole paths is the right one. */
  #tree(files) {
    const names = new Set(
      Object.keys(files)
        .sort()
        .map((file) => /^[^/]+\/?/.exec(file)[0]),
    );
    const entries = [...names].flatMap((name) => {
      const inside = Object.entries(files).flatMap(([file, text]) =>
        file.startsWith(name) ? [[file.slice(name.length), text]] : [],
      );
      const [head, sha] = name.endsWith('/')
        ? [`40000 ${name.slice(0, -1)}`, this.#tree(Object.fromEntries(inside))]
        : [`100644 ${name}`, this.#object('blob', Buffer.from(files[name]))];
      return [Buffer.from(`${head}\0`), Buffer.from(sha, 'hex')];
    });
    return this.#object('tree', Buffer.concat(entries));
  }

  /** @param times When it was written and committed, in seconds. */
  commit(files, parents, message, [written, committed]) {
    const lines = [
      `tree ${this.#tree(files)}`,
      ...parents.map((sha) => `parent ${sha}`),
      `author Fixture <fixture@example.com> ${written} +0000`,
      `committer Fixture <fixture@example.com> ${committed} +0000`,
    ];
    return this.#object('commit', Buffer.from(`${lines.join('\n')}\n\n${message}\n`));
  }

  /** Sets the refs, and checks out `main` and the other branches that are named. @returns The worktrees. */
  checkOut(refs, branches) {
    const { repo } = this;
    repo.write({
      '.git/HEAD': 'ref: refs/heads/main\n',
      '.git/config': '[remote "origin"]\nurl = ../origin.git\nfetch = +refs/heads/*:refs/remotes/origin/*\n',
      ...Object.fromEntries(Object.entries(refs).map(([ref, sha]) => [`.git/refs/${ref}`, `${sha}\n`])),
    });
    repo.git('read-tree', '-u', '--reset', 'HEAD');
    const linked = branches.map((branch) => {
      const dir = path.join(repo.home, branch.replaceAll('/', '-'));
      repo.git('worktree', 'add', '-q', dir, branch);
      return new Repo(dir, repo.home);
    });
    return [repo, ...linked];
  }
}
