import { expect, it } from '@jest/globals';
import { Repo } from '@workflow-status/fixtures';
import fs from 'node:fs';
import { contract, openIn } from '../../test/backends.js';
import { importHistory } from '../../test/histories.js';
import { countingGit } from '../../test/wrapped-git.js';

/** An old branch that took `main` in once, and then landed by a merge commit. */
function withMerge() {
  const repo = Repo.init().commit({ start: '' }, 'Start');
  repo.branch('topic').commit({ 'src/a': '' }, 'Begin task-1', '2026-03-02T00:00:00Z');
  repo.checkout('main').commit({ other: '' }, 'Other', '2026-03-03T00:00:00Z');
  repo.checkout('topic').git('merge', '-q', '-m', 'Update', 'main');
  repo.commit({ 'src/b': '' }, 'Finish').checkout('main').git('merge', '-q', '--no-ff', '-m', 'Land', 'topic');
  return repo.commit({ last: '' }, 'Last');
}

contract('recentCommits', (open) => {
  it('lists commits in the order of landing, each with the merge that brought it in', async () => {
    const repo = withMerge();
    const reader = await open(repo);
    const commits = await reader.recentCommits(repo.head, { limit: 99 });
    const messageOf = (id) => commits.find(({ sha }) => sha === id).message;
    const row = async ({ sha, message, landedIn }) => [message, messageOf(landedIn), await reader.commitPaths(sha)];
    expect(await Promise.all(commits.map(row))).toEqual([
      ['Last', 'Last', ['last']],
      ['Land', 'Land', ['src/a', 'src/b']],
      ['Finish', 'Land', ['src/b']],
      ['Update', 'Land', ['other']],
      ['Begin task-1', 'Land', ['src/a']],
      ['Other', 'Other', ['other']],
      ['Start', 'Start', ['start']],
    ]);
    const steps = await Promise.all([0, 2, 4, 6, 8].map((skip) => reader.recentCommits(repo.head, { limit: 2, skip })));
    expect(steps.flat()).toEqual(commits);
  });

  it('does not take the end of a shallow history for a commit that added everything', async () => {
    const clone = Repo.create({ a: '' }).commit({ b: '' }).commit({ c: '' }).push().clone('--depth=2');
    const reader = await open(clone);
    const commits = await reader.recentCommits(clone.head, { limit: 9 });
    expect(await Promise.all(commits.map(({ sha }) => reader.commitPaths(sha)))).toEqual([['c'], null]);
  });

  it('decodes the author and the message', async () => {
    const repo = Repo.init();
    repo.gitWith({ GIT_AUTHOR_NAME: 'Zoë 李' }, 'commit', '-q', '--allow-empty', '-m', 'Añadir\n\nencoding none');
    fs.writeFileSync(`${repo.home}/message`, 'Café\n', 'latin1');
    repo.git('-c', 'i18n.commitEncoding=ISO-8859-1', 'commit', '-q', '--allow-empty', '-F', '../message');
    expect(await (await open(repo)).recentCommits(repo.head, { limit: 2 })).toMatchObject([
      { message: 'Café' },
      { message: 'Añadir\n\nencoding none', author: { name: 'Zoë 李', email: 'fixture@example.com' } },
    ]);
  });
});

it('reads one page of a long history for its 200 newest commits', async () => {
  const commit = (_, n) => ({ branch: 'main', parents: n === 0 ? [] : [n - 1], time: n, files: {} });
  const { repo, shas } = importHistory(Array.from({ length: 3000 }, commit));
  const git = countingGit();
  const commits = await (await openIn(repo, { env: git.env })).recentCommits(shas.at(-1), { limit: 200 });
  expect(commits.map(({ sha }) => sha)).toEqual(shas.slice(-200).reverse());
  expect(git.calls().flatMap((call) => /rev-list --max-count=(\d+)/.exec(call)?.[1] ?? [])).toEqual(['257']);
});
