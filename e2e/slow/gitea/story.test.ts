import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { isolatedEnv, Repo, scratchDir } from '@workflow-status/fixtures';
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { eventually, startGitea } from './gitea-server.js';
import { createRepo } from './hosted-repo.js';

const CLI = fileURLToPath(new URL('../../../packages/cli/bin/workflow-status.js', import.meta.url));
const BRANCH = 'feat/01-parser';

const roadmap = (status) => ({
  'docs/features/ROADMAP.md': [
    '| NN | Slug | Status | Depends on | Summary |',
    '| --- | --- | --- | --- | --- |',
    `| 01 | parser | ${status} | — | Read the file |`,
    '| 02 | export | defined | 01 | Write it again |',
    '',
  ].join('\n'),
});

let gitea;
beforeAll(async () => {
  gitea = await startGitea();
});
afterAll(() => gitea?.stop());

it('a dependent unit becomes startable when the pull request before it is merged', async () => {
  const owner = await gitea.addUser('owner');
  const hosted = await createRepo(gitea, owner, 'shop', { auto_init: false, private: true });
  const repo = Repo.init();
  repo.git('remote', 'add', 'origin', owner.pushUrl('owner/shop'));

  const live = ['--forge', 'gitea', '--forge-url', gitea.url, '--forge-repo', 'owner/shop'];
  const run = async (...args) => {
    const { stdout } = await promisify(execFile)(process.execPath, [CLI, ...args], {
      cwd: repo.dir,
      env: isolatedEnv(hosted.env),
    });
    expect(stdout).not.toContain(owner.token);
    return stdout;
  };
  const sense = async (forge = live) => JSON.parse(await run('--json-only', '--dialect', 'lane', ...forge));

  repo.commit(roadmap('defined'), 'Plan').push();
  expect((await sense()).detail).toMatchObject({ startable_now: ['01-parser'], degradations: [] });

  // The branch is pushed and its pull request opened: done, and not yet merged.
  repo.branch(BRANCH).commit({ 'src/parser.js': 'export {};\n' }, 'Add the parser').push();
  const { html_url } = await eventually(() =>
    hosted.api('POST /pulls', { head: BRANCH, base: 'main', title: 'Parser' }),
  );
  repo.commit(roadmap(`done · [#1](${html_url})`), 'Finish the parser').push();
  await hosted.api(`POST /statuses/${repo.head}`, { context: 'test', state: 'success' });
  expect(await sense()).toMatchObject({
    pr: { number: 1, state: 'open', head_sha: repo.head, ci: 'green', merge_ready: false },
    detail: { startable_now: [], blocked_units: { '02-export': { unmet: ['01-parser'] } } },
  });

  // An audit does not stand in for the review.
  await hosted.api('POST /issues/1/comments', { body: `<!-- audit-pr:merge-ready sha=${repo.head} -->` });
  expect(await sense()).toMatchObject({ pr: { merge_ready: false }, next: { recommended: '/review-change' } });

  // The review passes, and an issue gets its label.
  await hosted.api('POST /issues/1/comments', { body: `<!-- review-change:pass sha=${repo.head} contract=v1 -->` });
  const { id } = await hosted.api('POST /labels', { name: 'urgent', color: '#ff0000' });
  await hosted.api('POST /issues', { title: 'Crash on an empty file' });
  expect((await sense()).detail.urgent.issues).toEqual([]);
  await hosted.api('POST /issues/2/labels', { labels: [id] });
  // Some seconds after a push, Gitea checks the pull request for conflicts again, and would not merge it meanwhile.
  await eventually(async () => {
    const audited = await sense();
    expect(audited).toMatchObject({
      pr: { merge_ready: true },
      detail: { urgent: { issues: [{ number: 2, title: 'Crash on an empty file', label: 'urgent' }] } },
    });

    // A printed snapshot gives the same answer with no server.
    const file = path.join(scratchDir(), 'forge.json');
    fs.writeFileSync(file, await run('forge', ...live));
    expect(await sense(['--forge-file', file])).toEqual(audited);
  });

  // Nothing is fetched after the merge, so only the forge knows of it.
  await hosted.merge(1);
  const { detail } = await sense();
  expect(detail.startable_now).toEqual(['02-export']);
  expect(detail.features[0]).toMatchObject({ id: '01-parser', merged: 'forge' });
});
