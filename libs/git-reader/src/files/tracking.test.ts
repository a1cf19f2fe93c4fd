import { expect, it } from '@jest/globals';
import { Repo } from '@workflow-status/fixtures';
import fs from 'node:fs';
import { contract, here, openIn } from '../../test/backends.js';

contract('tracking', (open) => {
  it('tells committed, new, ignored and submodule paths apart, through links too', async () => {
    const repo = Repo.init().write({ '.gitignore': 'private\n', 'docs/plan.md': '', 'private/plan.md': '', gone: '' });
    repo.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', Repo.init().commit({ s: 's' }).dir, 'sub');
    fs.symlinkSync('private/plan.md', repo.path('to-private'));
    fs.symlinkSync('docs', repo.path('to-docs'));
    repo.commit().write({ 'docs/plan.md': 'edited', 'new/plan.md': '', staged: '', gone: null });
    repo.git('add', 'staged');
    Repo.init(repo.path('nested')).commit({ 'plan.md': '' });
    const expected = {
      'docs/plan.md': ['committed', 'committed'],
      docs: ['committed', 'committed'],
      'to-docs/plan.md': ['committed', 'committed'],
      'new/plan.md': ['uncommitted', 'absent'],
      new: ['uncommitted', 'absent'],
      staged: ['uncommitted', 'absent'],
      'nested/plan.md': ['uncommitted', 'absent'],
      'private/plan.md': ['ignored', 'absent'],
      'to-private': ['ignored', 'absent'],
      sub: ['submodule', 'submodule'],
      'sub/s': ['submodule', 'submodule'],
      gone: ['absent', 'committed'],
      nothing: ['absent', 'absent'],
    };
    const reader = await open(repo);
    const places = [await here(reader), { commit: repo.head }];
    const ask = async (name) => [name, await Promise.all(places.map((place) => reader.tracking(place, name)))];
    expect(Object.fromEntries(await Promise.all(Object.keys(expected).map(ask)))).toEqual(expected);
  });

  it('tells whether a file that is not there yet would be ignored', async () => {
    const reader = await open(Repo.init().commit({ '.gitignore': '.state/\n*.log\n!keep.log\n' }));
    const { worktree } = await here(reader);
    const names = ['.state/a.md', 'deep/a.log', 'keep.log', 'state/a.md', ':a.log', '../a.log'];
    const answers = await Promise.all(names.map((name) => reader.wouldIgnore(worktree, name)));
    expect(answers).toEqual([true, true, false, false, true, false]);
  });
});

it('takes a file that a sparse checkout leaves out for committed', async () => {
  const repo = Repo.init().commit({ 'app/a': '', 'docs/plan.md': '' });
  repo.git('sparse-checkout', 'set', 'app');
  const reader = await openIn(repo);
  expect(await reader.tracking(await here(reader), 'docs/plan.md')).toBe('committed');
});
