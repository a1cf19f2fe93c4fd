import { buildSync } from 'esbuild';
import fs from 'node:fs';
import path from 'node:path';
import { DEFERRED, linkChunks } from './link-chunks.js';
import { thirdPartyNotices } from './notices.js';
import { WORKSPACE } from './workspace.js';

const outdir = path.join(WORKSPACE, 'packages/cli/bundle');

const { outputFiles, metafile } = buildSync({
  absWorkingDir: WORKSPACE,
  entryPoints: [{ in: 'packages/cli/src/main.ts', out: 'main' }, ...DEFERRED.map(({ entry }) => entry)],
  outdir,
  bundle: true,
  // Subcommands and forge adapters become chunks that a plain run never loads.
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  conditions: ['@workflow-status/source'],
  external: ['nodegit', ...DEFERRED.map(({ importPath }) => `*${importPath}`)],
  logLevel: 'warning',
  metafile: true,
  write: false,
});

const files = await linkChunks(outputFiles, metafile);

// The precompiled validators hold helpers of ajv's, which esbuild cannot see there.
const inputs = [...Object.keys(metafile.inputs), 'node_modules/ajv/package.json'];
const notices = { path: path.join(outdir, 'THIRD-PARTY-NOTICES.txt'), text: thirdPartyNotices(WORKSPACE, inputs) };

// Unchanged files are left alone, so a rebuild does not pull the bundle from under a running CLI.
fs.mkdirSync(outdir, { recursive: true });
const stale = new Set(fs.readdirSync(outdir).map((name) => path.join(outdir, name)));
for (const { path: file, text } of [...files, notices]) {
  if (!stale.delete(file) || fs.readFileSync(file, 'utf8') !== text) fs.writeFileSync(file, text);
}
for (const file of stale) fs.rmSync(file);
