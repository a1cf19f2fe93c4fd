// `npm start`: the CLI, on the demo repository unless the arguments name a root of their own.
import { buildScenario, scratchDir } from '@workflow-status/fixtures';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { CLI } from './workspace.js';

const args = process.argv.slice(2);
const has = (pattern: RegExp) => args.some((arg) => pattern.test(arg));
const here = process.env['INIT_CWD'] ?? process.cwd();

function runCli(extra: string[]): number {
  return spawnSync(process.execPath, [CLI, ...args, ...extra], { cwd: here, stdio: 'inherit' }).status ?? 1;
}

function runOnDemo(): number {
  const home = scratchDir();
  // An interrupt reaches the CLI too. Outliving it lets the demo be removed.
  process.on('SIGINT', () => undefined);
  try {
    const { flags } = buildScenario('demo', home);
    const takesForge = !has(/^(?:snapshot|reviews)$|^--(?:offline|forge)/);
    return runCli([
      '--root',
      path.join(home, 'repo'),
      ...(takesForge ? flags : []),
      ...(args.length === 0 ? ['--summary'] : []),
    ]);
  } finally {
    fs.rmSync(home, { recursive: true, force: true });
  }
}

process.exitCode = has(/^--(?:root|help|version)/) ? runCli([]) : runOnDemo();
