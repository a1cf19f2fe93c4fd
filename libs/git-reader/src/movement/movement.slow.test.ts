import { expect, it, jest } from '@jest/globals';
import { isolatedEnv, Repo } from '@workflow-status/fixtures';
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { promisify } from 'node:util';
import { contract } from '../../test/backends.js';
import { conflicting } from '../../test/histories.js';
import { nextToGo } from './signs.js';

/** What a caller would make of the repository, or null when the reader says that it moved. */
async function look(reader) {
  const describe = async (worktree) => {
    const { branch, present, broken, lock, detached, operation } = worktree;
    const dirty = (await reader.status(worktree)).length;
    const files = (await reader.files({ worktree }).list('docs')).length;
    return { branch, present, broken, lock, detached, operation, dirty, files };
  };
  const state = await Promise.all((await reader.worktrees()).map(describe));
  const hasMoved = await reader.hasMoved();
  reader.close();
  return hasMoved ? null : JSON.stringify(state);
}

const documents = (count, text) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`docs/${n}/a.md`, `${text} ${n}`]));

/** `main` and `topic` have each gone their own way, in many files. */
function diverged() {
  const repo = Repo.init().commit(documents(60, 'base')).branch('topic');
  for (const count of [70, 80, 90]) repo.commit(documents(count, count));
  return repo.checkout('main').commit({ other: '' });
}

const withWorktree = () => {
  const repo = Repo.init().commit({ 'docs/a.md': 'a', 'docs/b.md': 'b' });
  return [repo, repo.worktree('team/one')];
};

contract('hasMoved', (open) => {
  it('is false at rest and after an edit, and true after each kind of change', async () => {
    const [repo, other] = withWorktree();
    const hasMovedBy = async (change) => {
      const reader = await open(repo);
      change();
      return reader.hasMoved();
    };
    expect(await hasMovedBy(() => other.write({ 'docs/a.md': 'edited', 'new.md': '' }))).toBe(false);
    for (const command of [
      `-C ${other.dir} add -A`,
      `-C ${other.dir} commit -m x`,
      'branch team/two',
      'branch -f team/two team/one',
      'update-ref refs/remotes/origin/main HEAD',
      'pack-refs --all',
      'branch -D team/two',
      'switch --detach',
      'bisect start',
      `worktree lock ${other.dir}`,
      `worktree remove -ff ${other.dir}`,
      'worktree add --detach ../again',
    ]) {
      expect([command, await hasMovedBy(() => repo.git(...command.split(' ')))]).toEqual([command, true]);
      expect([command, await hasMovedBy(() => undefined)]).toEqual([command, false]);
    }
  });

  it.each(['index.lock', 'HEAD.lock', 'rebase-merge', 'locked'])(
    'is true for a new %s, but not an old one',
    async (name) => {
      const [repo] = withWorktree();
      const file = repo.path(`.git/worktrees/team-one/${name}`);
      fs.writeFileSync(file, 'initializing\n');
      expect(await (await open(repo)).hasMoved()).toBe(true);
      for (const time of [1e9, 4e9]) {
        fs.utimesSync(file, time, time);
        expect(await (await open(repo)).hasMoved()).toBe(false);
      }
    },
  );

  it.each([
    ['a conflict', ['rebase', 'main']],
    ['a conflict under --apply', ['rebase', '--apply', 'main']],
    ['an edit', ['-c', 'sequence.editor=sed -i 1s/pick/edit/', 'rebase', '-i', 'HEAD~']],
    ['a break', ['-c', 'sequence.editor=echo break >>', 'rebase', '-i', 'HEAD~']],
  ])('is false for a rebase that has stopped on %s', async (_, args) => {
    const repo = conflicting();
    await promisify(execFile)('git', args, { cwd: repo.dir, env: isolatedEnv() }).catch((stop) => stop);
    expect(await look(await open(repo))).toContain('"operation":"rebase"');
  });

  /** Asks at the moment when `written` was, and takes a command's next step as soon as the first look is over. */
  async function hasMovedBefore(reader, written, nextStep) {
    await Promise.all((await reader.worktrees()).map(reader.status));
    const clock = jest.spyOn(Date, 'now').mockReturnValue(fs.statSync(written).mtimeMs);
    const answer = reader.hasMoved();
    clock.mockRestore();
    nextStep();
    return answer;
  }

  it('waits for a switch that has written the index and not yet HEAD', async () => {
    const repo = conflicting();
    repo.git('read-tree', '-m', '-u', 'main');
    const moveHead = () => repo.git('symbolic-ref', 'HEAD', 'refs/heads/main');
    expect(await hasMovedBefore(await open(repo), repo.path('.git/index'), moveHead)).toBe(true);
  });

  it('waits for a removal that has deleted some files', async () => {
    const [repo, other] = withWorktree();
    other.write({ 'docs/a.md': null });
    const next = nextToGo(other.dir).at(-1);
    expect(await hasMovedBefore(await open(repo), other.dir, () => fs.rmSync(next))).toBe(true);
  });

  it('is false for a worktree whose first file has a name that is not UTF-8', async () => {
    const repo = Repo.init().commit();
    const other = repo.worktree('other').write({ '.git': null });
    fs.writeFileSync(Buffer.from(`${other.dir}/\xff`, 'latin1'), '');
    expect(await (await open(repo)).hasMoved()).toBe(false);
  });

  it('has no call fail when a worktree goes after it was listed', async () => {
    const [repo, other] = withWorktree();
    const reader = await open(repo);
    const [, worktree] = await reader.worktrees();
    repo.git('worktree', 'remove', other.dir);
    await expect(Promise.all([reader.status(worktree), reader.blobId({ worktree }, 'docs/a.md')])).resolves.toEqual([
      expect.any(Array),
      null,
    ]);
    expect(await reader.hasMoved()).toBe(true);
  });

  it.each([
    ['worktree add and remove', 'git worktree add -q ../other topic', 'git worktree remove ../other'],
    ['a locked worktree', 'git worktree add -q --lock ../other topic', 'git worktree remove -ff ../other'],
    ['switch', 'git switch -q topic', 'git switch -q main'],
    ['rebase', 'git switch -q topic && git rebase -q main', 'git reset -q --hard ORIG_HEAD && git switch -q main'],
    ['merge', 'git merge -q --no-edit topic', 'git reset -q --hard HEAD~'],
  ])('is true for every read that catches %s half done', async (_, there, back) => {
    const repo = diverged();
    const run = (script) => promisify(execFile)('sh', ['-ec', script], { cwd: repo.dir, env: isolatedEnv() });
    const whole = new Set();
    for (const command of [there, back]) {
      await run(command);
      whole.add(await look(await open(repo)));
    }
    expect(whole.size).toBe(2);
    expect(whole).not.toContain(null);

    let isRunning = true;
    const team = run(`${there}; sleep 0.05; ${back}; sleep 0.05; `.repeat(3)).finally(() => (isRunning = false));
    const seen = [];
    while (isRunning) seen.push(await look(await open(repo)));
    await team;
    expect(seen).toContain(null);
    expect(seen.filter((state) => state !== null && !whole.has(state))).toEqual([]);
  });
});
