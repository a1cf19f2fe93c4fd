import { expect, it } from '@jest/globals';
import { diskState, Repo } from '@workflow-status/fixtures';
import fs from 'node:fs';
import { contract, openIn, readerEnv } from '../test/backends.js';
import { survey, touch } from '../test/survey.js';

function busyRepo() {
  const repo = Repo.create({ 'docs/a.md': 'one\n\ntwo\n', 'docs/b.md': 'b\n', 'docs/é.md': 'moved\n' });
  repo.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', Repo.init().commit({ s: 's' }).dir, 'sub');
  const topic = repo.commit().worktree('topic');
  topic.commit({ 'docs/a.md': 'one\n\nthree\n', 'docs/é.md': null, 'docs/ü.md': 'moved\n' });
  topic.write({ 'docs/a.md': 'dirty\n', 'new/ö.md': '' });
  touch(repo, 'docs/a.md', 'docs/b.md', 'sub/s');
  touch(topic, 'docs/b.md');
  return repo;
}

contract('a reader', (open) => {
  it('writes nothing and starts no monitor, with touched files present', async () => {
    const repo = busyRepo();
    const monitor = `${repo.home}/monitor`;
    fs.writeFileSync(monitor, `#!/bin/sh\ntouch "${monitor}-ran"\n`, { mode: 0o755 });
    for (const folder of ['.', 'sub']) {
      repo.git('-C', folder, 'config', 'core.untrackedCache', 'true');
      repo.git('-C', folder, 'config', 'core.fsmonitor', monitor);
    }
    // A lock that came and went would show in the time of its folder.
    const before = diskState(repo.home);
    const { inWorktrees } = await survey(await open(repo));
    expect(inWorktrees.map(({ status }) => status)).toEqual([[], ['docs/a.md', 'new/ö.md']]);
    expect(diskState(repo.home)).toEqual(before);
  });

  it('gives the same answers whatever the configuration, and inside a hook', async () => {
    const repo = busyRepo();
    const expected = await survey(await openIn(repo));
    const settings = [
      '[color]\nui = always\ndiff = always\nstatus = always',
      '[core]\nquotePath = true\nabbrev = 5\npager = false',
      '[status]\nshowUntrackedFiles = no\nbranch = true\nshort = true\nshowStash = true\nrenames = copies',
      '[log]\nshowSignature = true\nfollow = true\ndate = relative\nshowRoot = false\ndecorate = full',
      '[diff]\nrenames = copies\nrelative = true\nnoprefix = true\ncontext = 9\nexternal = false\nalgorithm = patience',
      '[diff]\nsuppressBlankEmpty = true\nmnemonicPrefix = true',
      '[format]\npretty = oneline\n[i18n]\nlogOutputEncoding = UTF-16\n[branch]\nsort = -refname\n',
    ];
    fs.appendFileSync(repo.path('.git/config'), settings.join('\n'));
    const elsewhere = Repo.init().commit({ other: '' });
    const env = readerEnv({
      GIT_DIR: elsewhere.path('.git'),
      GIT_WORK_TREE: elsewhere.dir,
      GIT_INDEX_FILE: elsewhere.path('.git/index'),
      GIT_PREFIX: 'x/',
      GIT_GLOB_PATHSPECS: '1',
      GIT_DIFF_OPTS: '-u5',
    });
    expect(await survey(await open(repo, { env }))).toEqual(expected);
  });

  it('refuses to read objects once closed', async () => {
    const reader = await open(Repo.init().commit());
    reader.close();
    await expect(reader.commit('main')).rejects.toThrow('The reader is closed');
  });
});
