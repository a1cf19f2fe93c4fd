import { expect, test } from '@jest/globals';
import { Repo } from '@workflow-status/fixtures';
import fs from 'node:fs';
import { blocksOf } from './support/manual.js';
import { asWorkspace, nx } from './support/nx.js';

test('the guide to gates has an Nx target that deploys only once the unit is in the checked-out commit', () => {
  const files = { 'project.json': blocksOf('docs/guides/gates.md', 'json')[0] };
  const repo = asWorkspace(Repo.init().commit({ 'ROADMAP.md': blocksOf('README.md', 'markdown')[0] }), { files });
  fs.writeFileSync(repo.path('deploy.sh'), '#!/bin/sh\necho DEPLOYED\n', { mode: 0o755 });
  const deploy = () => nx(repo, ['run', 'repo:deploy']);
  const refused = deploy();
  expect(refused).toMatchObject({ status: 1, output: expect.stringContaining('2-sign-in is not') });
  expect(refused.output).not.toContain('DEPLOYED');
  repo.commit({ 'ROADMAP.md': repo.read('ROADMAP.md').replace('to do', 'done') });
  expect(deploy()).toMatchObject({ status: 0, output: expect.stringContaining('DEPLOYED') });
});
