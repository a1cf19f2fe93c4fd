import { expect, test } from '@jest/globals';
import { buildScenario, scratchDir } from '@workflow-status/fixtures';
import fs from 'node:fs';
import path from 'node:path';
import { onePlanned } from '../../fleet/fleet.js';
import { NX_JSON } from '../../support/nx.js';
import { attempt, binOf, run, runtime } from './shell.js';
import { CLI_PACKAGE, installedIn, NX, PACKAGES } from './stage.js';

const NPM_12 = 'npm@12.2.3';

/** The installed commands work, and say of the demo what the clone's own do. */
function expectWorkingCli(stage, binDir) {
  const bin = path.join(binDir, 'workflow-status');
  const { repo, flags } = buildScenario('demo');
  const answer = run(repo.dir, bin, '--json-only', ...flags);
  expect(JSON.parse(answer).detail.startable_now.length).toBeGreaterThan(0);
  expect(answer).toBe(run(repo.dir, stage.clone.path('packages/cli/bin/workflow-status.js'), '--json-only', ...flags));
  // A subcommand is a chunk of its own.
  expect(JSON.parse(run(repo.dir, bin, 'forge', ...flags)).pulls.length).toBeGreaterThan(0);
  expect(run(repo.dir, bin, '--version')).toBe(`${CLI_PACKAGE.manifest.version}\n`);

  const site = onePlanned().worktree('feat/1-cart');
  const request = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'next' } });
  const { result } = JSON.parse(run(site.dir, 'sh', '-c', 'echo "$1" | "$0" mcp', bin, request));
  expect(result.structuredContent.work).toMatchObject([{ unit: '1-cart' }]);
  const agent = `sh -c 'sed -i s/planned/done/ ROADMAP.md && touch cart && git add . && git commit -m Cart'`;
  const night = attempt(onePlanned().dir, path.join(binDir, 'workflow-fleet'), '--agents', '1', '--run', agent);
  expect(night).toMatchObject({ status: 3, stdout: expect.stringMatching(/1-cart: build finished[^]*merge/) });
}

export function withoutRegistry(stage) {
  test('a fresh clone runs its own target', () => {
    const report = run(stage.clone.dir, stage.tool('nx'), 'run', 'repo:workflow-status');
    expect(report).toContain('"dialect": "plain"');
    expect(report).toContain('"verdict": "CLEAN"');
  });

  test('the CLI installs from its tarball, alone', () => {
    const consumer = stage.consumer([stage.tarballOf(CLI_PACKAGE)]);
    expect(installedIn(consumer)).toEqual(['@workflow-status/cli']);
    expectWorkingCli(stage, consumer.path('node_modules/.bin'));
  });

  test('the CLI installs globally by the line of the README, as a copy of its own', () => {
    const prefix = scratchDir();
    // The clone has had its `npm ci`.
    const line = stage.recipe('README.md', '--global').replace('npm ci && ', '');
    run(stage.clone.dir, 'sh', '-ec', `export npm_config_prefix="$0"\n${line}`, prefix);
    expect(fs.realpathSync(path.join(prefix, 'bin/workflow-fleet'))).toContain(prefix);
    expectWorkingCli(stage, path.join(prefix, 'bin'));
  });

  test.each([11, 12])('the CLI installs from git, alone, by the documented lines on npm %d', (major) => {
    // npm 12 needs a newer Node than ours, and Node 24 comes with npm 11.
    const folders = [path.dirname(runtime('node24'))];
    if (major === 12) folders.unshift(stage.consumer([NPM_12]).path('node_modules/.bin'));
    const consumer = stage.consumer([]);
    const sh = (script) => run(consumer.dir, 'sh', '-ec', `PATH="$0:$PATH"\n${script}`, folders.join(path.delimiter));
    expect(Number.parseInt(sh('npm --version'), 10)).toBe(major);
    sh(stage.recipe('docs/guides/install.md', 'git+file://').replace('CLONE', stage.clone.dir));
    expect(installedIn(consumer)).toEqual(['workflow-status']);
    expectWorkingCli(stage, consumer.path('node_modules/.bin'));
  });

  /** The install lines of a package's README, for this clone. */
  const installLinesOf = (dir) => stage.recipe(`${dir}/README.md`, 'CLONE').replace('CLONE', stage.clone.dir);

  test('the CLI installs by the line of its own README', () => {
    const prefix = scratchDir();
    run(prefix, 'sh', '-ec', `export npm_config_prefix="$0"\n${installLinesOf(CLI_PACKAGE.dir)}`, prefix);
    expect(run(prefix, path.join(prefix, 'bin/workflow-status'), '--version')).toBe(
      `${CLI_PACKAGE.manifest.version}\n`,
    );
  });

  test.each(PACKAGES.filter(({ project }) => !['cli', 'nx-plugin'].includes(project)))(
    '$project installs by the line of its README, and loads',
    ({ dir, name }) => {
      const consumer = stage.consumer([]);
      run(consumer.dir, 'sh', '-ec', installLinesOf(dir));
      const script = `console.log(Object.keys(await import('${name}')).length > 0)`;
      expect(run(consumer.dir, process.execPath, '--input-type=module', '-e', script)).toBe('true\n');
    },
  );

  test('the Nx plugin installs by the lines of its README, and answers', () => {
    const { dir } = stage.consumer([NX], { 'nx.json': NX_JSON });
    run(dir, 'sh', '-ec', installLinesOf('packages/nx-plugin'));
    run(dir, binOf(dir, 'nx'), 'g', '@workflow-status/nx-plugin:init');
    expect(run(dir, binOf(dir, 'nx'), 'run', 'repo:workflow-next')).toContain('01-first-feature');
  });

  test('all tarballs install together, and init sets up the plugin', () => {
    const specs = [NX, NX.replace('nx@', '@nx/devkit@'), ...PACKAGES.map((pkg) => stage.tarballOf(pkg))];
    const { dir } = stage.consumer(specs, { 'nx.json': NX_JSON });
    run(dir, binOf(dir, 'nx'), 'g', '@workflow-status/nx-plugin:init');
    expect(run(dir, binOf(dir, 'nx'), 'run', 'repo:workflow-check')).toContain('No problems in the documents.');
  });
}
