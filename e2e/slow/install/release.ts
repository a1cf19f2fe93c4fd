import { expect, test } from '@jest/globals';
import fs from 'node:fs';
import { run } from './shell.js';
import { PACKAGES, readJson } from './stage.js';

/** Above any real version, so that the result is the same before and after real releases. */
const VERSION = '90.0.0';

const PROJECTS = PACKAGES.map(({ project }) => project).sort();

export function release(stage) {
  const { clone } = stage;
  const nx = (...args) => run(clone.dir, stage.tool('nx'), ...args);

  /** The versions that a release would write after one more commit, and what it prints. */
  function dryRunAfter(subject, ...files) {
    const released = clone.head;
    clone.commit(Object.fromEntries(files.map((file) => [file, `${clone.read(file)}\n`])), subject);
    const output = nx('release', '--dry-run', '--skip-publish');
    expect(clone.git('status', '--porcelain')).toBe('');
    clone.git('reset', '-q', '--hard', released);
    const written = output.matchAll(/^(\S+) .*New version (\S+) written to manifest/gm);
    return { output, versions: Object.fromEntries([...written].map(([, project, version]) => [project, version])) };
  }

  test('the first release gives each package a tag and a changelog', () => {
    nx('release', VERSION, '--first-release', '--skip-publish');
    expect(clone.git('tag').split('\n').sort()).toEqual(PROJECTS.map((project) => `${project}@${VERSION}`).sort());
    for (const { dir } of PACKAGES) expect(clone.read(`${dir}/CHANGELOG.md`)).toContain(`# ${VERSION}`);
    expect(readJson(clone.dir, 'package-lock.json').packages['libs/sensor'].version).toBe(VERSION);
    expect(clone.git('status', '--porcelain')).toBe('');
    // The publish workflow waits for this subject.
    expect(clone.git('log', '-1', '--format=%s')).toBe('chore(release): publish');
  });

  test('a fix in one library bumps it and its dependents, the bundled CLI too, and nothing else', () => {
    // By default, Nx takes any change to the lockfile to affect every project.
    const files = ['libs/review-kit/src/index.ts', 'docs/releasing.md', 'package-lock.json'];
    const { versions, output } = dryRunAfter('fix: read an empty receipt', ...files);
    const bumped = ['cli', 'fleet', 'mcp-server', 'nx-plugin', 'review-kit', 'sensor'];
    expect(versions).toEqual(Object.fromEntries(bumped.map((project) => [project, '90.0.1'])));
    expect(output).toMatch(/^\+ - read an empty receipt/m);
  });

  test('a feature with a scope is a minor version there, and a patch in dependents', () => {
    const { versions } = dryRunAfter('feat(sensor): say more', 'libs/sensor/src/index.ts');
    expect(versions).toEqual({
      sensor: '90.1.0',
      cli: '90.0.1',
      fleet: '90.0.1',
      'mcp-server': '90.0.1',
      'nx-plugin': '90.0.1',
    });
  });

  test('every package is published, and publishing again skips them', async () => {
    const { url, npmrc } = stage.registry;
    fs.appendFileSync(clone.path('.npmrc'), npmrc);
    expect(run(clone.dir, 'npm', 'config', 'get', '@workflow-status:registry').trim()).toBe(url);
    nx('release', 'publish', `--registry=${url}`);
    for (const { name } of PACKAGES) {
      expect((await (await fetch(url + name)).json())['dist-tags']).toEqual({ latest: VERSION });
    }
    expect(nx('release', 'publish', `--registry=${url}`, '--projects=envelope-schema')).toMatch(
      /Skipped.*already exists/,
    );
  });
}
