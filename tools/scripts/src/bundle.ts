import { buildSync } from 'esbuild';
import fs from 'node:fs';
import path from 'node:path';
import { WORKSPACE } from './workspace.js';

const outdir = path.join(WORKSPACE, 'packages/cli/bundle');

fs.rmSync(outdir, { recursive: true, force: true });
buildSync({
  absWorkingDir: WORKSPACE,
  entryPoints: ['packages/cli/src/main.ts'],
  outdir,
  bundle: true,
  // Subcommands and forge adapters become chunks that a plain run never loads.
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  conditions: ['@workflow-status/source'],
  external: ['nodegit'],
  // Bundled CommonJS dependencies call `require` for Node's own modules.
  banner: {
    js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);",
  },
  logLevel: 'warning',
});
