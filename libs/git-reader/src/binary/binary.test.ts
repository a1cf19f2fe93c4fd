import { afterEach, describe, expect, it, jest } from '@jest/globals';
import { isolatedEnv, Repo, scratchDir } from '@workflow-status/fixtures';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { openIn } from '../../test/backends.js';
import { importHistory } from '../../test/histories.js';
import { survey } from '../../test/survey.js';
import { countingGit, wrappedGit } from '../../test/wrapped-git.js';
import { cleanGitEnv, runGit } from '../index.js';

afterEach(() => void jest.useRealTimers());

describe('the binary back end', () => {
  it('asks about 150 branches with a handful of processes', async () => {
    const branch = (_, n) => ({ parents: [1], time: 2 + n, files: { 'docs/a.md': `${n}\n` } });
    const trunk = [[], [0]].map((parents, time) => ({ branch: 'main', parents, time, files: { x: `${time}` } }));
    const { repo } = importHistory([...trunk, ...Array.from({ length: 150 }, branch)]);
    const git = countingGit();
    const { onBranches } = await survey(await openIn(repo, { env: git.env }));
    expect(new Set(onBranches.flatMap(({ added }) => added)).size).toBe(150);
    expect(git.calls().length).toBeLessThan(25);
  });

  it('asks git for a HEAD that is only a stub, as when refs are kept in another folder', async () => {
    const repo = Repo.init().commit();
    repo.worktree('topic');
    repo.write({ '.git/worktrees/topic/HEAD': 'ref: refs/heads/.invalid\n' });
    const env = wrappedGit('case "$*" in *worktrees/topic*symbolic-ref*) echo refs/heads/topic; exit;; esac');
    expect(await (await openIn(repo, { env })).worktrees()).toMatchObject([{}, { branch: 'topic', head: repo.head }]);
  });

  it('knows its own worktree however git spells the git directory', async () => {
    const repo = Repo.init().commit();
    const topic = repo.worktree('topic');
    const spelt = `${repo.dir}//.git/worktrees/./topic`;
    const env = wrappedGit(`case "$*" in *--absolute-git-dir*) printf 'true\\n\\n%s\\n' '${spelt}'; exit;; esac`);
    const worktrees = await (await openIn(topic, { env })).worktrees();
    expect(worktrees.map(({ branch }) => branch)).toEqual(['topic', 'main']);
  });

  it('lets the process end when a reader is never closed', () => {
    const input = `import { openRepository } from '${new URL('../../dist/index.js', import.meta.url)}';
      console.log((await (await openRepository({ cwd: '.' })).commit('main')).sha);`;
    const repo = Repo.init().commit();
    const options = { cwd: repo.dir, env: isolatedEnv(), input, encoding: 'utf8', timeout: 60_000 };
    expect(execFileSync(process.execPath, ['--input-type=module'], options)).toBe(`${repo.head}\n`);
  });

  it.each([
    ['for-each-ref', (reader) => reader.refs()],
    ['cat-file', (reader) => reader.commit('main')],
  ])('gives up on a silent git %s after 15 s', async (command, ask) => {
    jest.useFakeTimers({ doNotFake: ['nextTick', 'setImmediate'] });
    const env = wrappedGit(`case "$*" in *${command}*) exec sleep 60;; esac`);
    const reader = await openIn(Repo.init().commit(), { env });
    const answer = expect(ask(reader)).rejects.toThrow('gave no answer within the limit of 15 s');
    await new Promise((resolve) => setImmediate(resolve));
    jest.advanceTimersByTime(15_000);
    await answer;
  });
});

describe('runGit', () => {
  it("passes bytes both ways under the user's configuration, and resolves for any status", async () => {
    const repo = Repo.init();
    const config = { GIT_CONFIG_COUNT: '1', GIT_CONFIG_KEY_0: 'a.b', GIT_CONFIG_VALUE_0: 'c' };
    const options = { cwd: repo.dir, env: isolatedEnv({ ...config, GIT_DIR: '/nowhere' }) };
    const input = Buffer.from([255, 254, 10]);
    expect(await runGit(['stripspace'], { ...options, input })).toEqual({ status: 0, stdout: input, stderr: '' });
    expect((await runGit(['config', 'a.b'], options)).stdout.toString()).toBe('c\n');
    expect(await runGit(['log'], options)).toMatchObject({ status: 128, stderr: expect.stringContaining('commits') });
  });

  it('never runs a git that lies in the repository or one of its worktrees', async () => {
    const repo = Repo.init().commit();
    const [topic, links] = [repo.worktree('topic'), scratchDir()];
    const folders = [repo.dir, repo.path('node_modules/.bin'), repo.path('.git/bin'), topic.dir, topic.path('inner')];
    Repo.init(topic.path('inner'));
    for (const folder of folders) {
      fs.mkdirSync(folder, { recursive: true });
      fs.writeFileSync(`${folder}/git`, '#!/bin/sh\necho planted\n', { mode: 0o755 });
    }
    fs.symlinkSync(repo.path('git'), `${links}/git`);
    fs.symlinkSync(repo.dir, `${links}/folder`);
    const planted = ['', '.', 'node_modules/.bin', ...folders, links, `${links}/folder`].join(':');
    for (const cwd of [repo.dir, repo.path('node_modules'), topic.dir]) {
      const { stdout } = await runGit(['--version'], { cwd, env: { PATH: `${planted}:${process.env.PATH}` } });
      expect(stdout.toString()).toMatch(/^git version/);
      await expect(runGit([], { cwd, env: { PATH: planted } })).rejects.toMatchObject({ code: 'git-missing' });
    }
  });

  it('tells a missing git from a missing folder', async () => {
    await expect(runGit([], { cwd: scratchDir(), env: { PATH: '/nowhere' } })).rejects.toMatchObject({
      code: 'git-missing',
    });
    await expect(runGit([], { cwd: '/nowhere', env: isolatedEnv() })).rejects.toMatchObject({
      code: 'not-a-repository',
    });
  });
});

it('cleanGitEnv drops what a hook sets and keeps the rest', () => {
  expect(cleanGitEnv({ GIT_DIR: 'x', GIT_INDEX_FILE: 'x', GIT_OPTIONAL_LOCKS: '1', GIT_DIFF_OPTS: '-u1' })).toEqual({
    GIT_DIFF_OPTS: '-u1',
    GIT_OPTIONAL_LOCKS: '0',
    GIT_TERMINAL_PROMPT: '0',
    GIT_NO_LAZY_FETCH: '1',
    GIT_ALLOW_PROTOCOL: '',
  });
});
