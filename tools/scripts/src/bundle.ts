import fs from 'node:fs';
import path from 'node:path';
import { build } from 'rolldown';
import { thirdPartyNotices } from './notices.js';
import { precompile } from './precompile.js';
import { WORKSPACE } from './workspace.js';

const outdir = path.join(WORKSPACE, 'packages/cli/bundle');

const bundle = (name: string) =>
  build({
    cwd: WORKSPACE,
    input: `packages/cli/src/${name}.ts`,
    platform: 'node',
    resolve: { conditionNames: ['@workflow-status/source', 'node', 'import', 'default'] },
    external: ['nodegit'],
    preserveEntrySignatures: false,
    // The group below does what this check is about.
    checks: { ineffectiveChunkOptimization: false },
    write: false,
    output: {
      // Node starts CommonJS much faster than ES modules, and one `import()` would start their loader.
      format: 'cjs',
      dynamicImportInCjs: false,
      strict: true,
      entryFileNames: '[name].cjs',
      chunkFileNames: '[name]-[hash].cjs',
      // What every run needs is one file. Subcommands and forge adapters are chunks that a plain run never loads.
      codeSplitting: { groups: [{ name, tags: ['$initial'] }] },
      // One wide character makes V8 hold a whole file at two bytes a character.
      charset: 'ascii',
      comments: false,
    },
  });

const bundles = await Promise.all(['main', 'fleet'].map(bundle));
const chunks = bundles.flatMap(({ output }) => output).filter((file) => file.type === 'chunk');
const inputs = chunks.flatMap(({ moduleIds }) => moduleIds.map((id) => path.relative(WORKSPACE, id)));
const files = new Map<string, string | Buffer>(chunks.map(({ fileName, code }) => [fileName, code]));
// The fleet and the MCP server run for hours, so their start does not matter.
for (const file of bundles[0]?.output ?? [])
  if (file.type === 'chunk' && file.name !== 'mcp')
    files.set(`${file.fileName}.v8`, precompile(file.code, file.fileName));
// The precompiled validators hold helpers of ajv's, which the bundler cannot see there.
files.set('THIRD-PARTY-NOTICES.txt', thirdPartyNotices(WORKSPACE, [...inputs, 'node_modules/ajv/package.json']));

// Unchanged files are left alone, so a rebuild does not pull the bundle from under a running CLI.
fs.mkdirSync(outdir, { recursive: true });
const stale = new Set(fs.readdirSync(outdir));
for (const [name, content] of files) {
  const file = path.join(outdir, name);
  if (!stale.delete(name) || !fs.readFileSync(file).equals(Buffer.from(content))) fs.writeFileSync(file, content);
}
for (const name of stale) fs.rmSync(path.join(outdir, name));
