import { beforeAll, describe, expect, test } from '@jest/globals';
import { scratchDir } from '@workflow-status/fixtures';
import fs from 'node:fs';
import { isBuiltin } from 'node:module';
import path from 'node:path';
import ts from 'typescript';
import { run } from './shell.js';
import { CLI_PACKAGE, PACKAGES, readJson } from './stage.js';

// The bundled proxy agent loads this only for Negotiate authentication, which we never turn on.
const NEVER_LOADED = ['kerberos'];

function importedPackages(text) {
  return ts
    .preProcessFile(text)
    .importedFiles.map(({ fileName }) => fileName)
    .filter((name) => !name.startsWith('.') && !isBuiltin(name) && !NEVER_LOADED.includes(name))
    .map((name) => name.split('/', name.startsWith('@') ? 2 : 1).join('/'));
}

function unpack(tarball) {
  const dir = scratchDir();
  run(dir, 'tar', '-xzf', tarball, '--strip-components=1');
  const files = fs.readdirSync(dir, { recursive: true });
  return {
    files,
    manifest: readJson(dir, 'package.json'),
    read: (file) => fs.readFileSync(path.join(dir, file), 'utf8'),
  };
}

export function tarballs(stage) {
  describe.each(PACKAGES)('$project', (pkg) => {
    let packed;
    beforeAll(() => {
      packed = unpack(stage.tarballOf(pkg));
    });

    test('has its README, licence, exports and engines, and no source or test', () => {
      expect(packed.files).toEqual(expect.arrayContaining(['README.md', 'LICENSE']));
      expect(packed.manifest).toMatchObject({ license: 'MIT', exports: {}, engines: { node: expect.any(String) } });
      expect(packed.files.filter((file) => /^(?:src|test)\b|\.test\.|\.tsbuildinfo$/.test(file))).toEqual([]);
    });

    test('depends on exactly what it imports', () => {
      const { dependencies = {}, peerDependencies = {} } = packed.manifest;
      const code = packed.files.filter((file) => /\.(?:c?js|d\.ts)$/.test(file));
      const imported = new Set(code.flatMap((file) => importedPackages(packed.read(file))));
      expect([...imported].filter((name) => !(name in peerDependencies)).sort()).toEqual(
        Object.keys(dependencies).sort(),
      );
    });

    test('passes publint and attw', () => {
      const tarball = stage.tarballOf(pkg);
      run(stage.tarballs, stage.tool('publint'), 'run', tarball, '--strict');
      const types = run(stage.tarballs, stage.tool('attw'), tarball, '--profile=esm-only', '--no-definitely-typed');
      // A package that is only a program has nothing to import.
      expect(types.includes('does not contain types')).toBe(packed.manifest.exports['.'] === undefined);
    });
  });

  test('what `next` loads has none of the fleet or the MCP server', () => {
    const { files, read } = unpack(stage.tarballOf(CLI_PACKAGE));
    const holding = (text) => files.filter((file) => file.endsWith('.cjs') && read(file).includes(text));
    expect(holding('refs/workflow-fleet')).toEqual(['bundle/fleet.cjs']);
    expect(holding('tools/list')).toEqual([expect.stringMatching(/^bundle\/mcp-/)]);
  });

  test('the CLI carries the licences of what it bundles', () => {
    const { read } = unpack(stage.tarballOf(CLI_PACKAGE));
    expect(read('bundle/THIRD-PARTY-NOTICES.txt')).toMatch(/^@octokit\/core \S+ \(MIT\)\n\nThe MIT License/m);
  });
}
