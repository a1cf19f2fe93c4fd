import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { readText } from './read-text.js';
import { parseObject } from './values.js';
import type { Backend } from './vocabulary.js';

/** The first thing that a bridge lacks. `degraded` means that one of its wrappers is not on `PATH`. */
export type Readiness = 'needs-skill' | 'needs-cli' | 'needs-credentials' | 'degraded' | 'ready';

interface Bridge {
  skill: string;
  skillVariable: string;
  signIn: { dir: string; variable?: string; file: string };
  wrappers: string[];
}

const BRIDGES: Record<Backend, Bridge> = {
  codex: {
    skill: 'codex-cli-bridge',
    skillVariable: 'CODEX_CLI_BRIDGE_DIR',
    signIn: { dir: '.codex', variable: 'CODEX_HOME', file: 'auth.json' },
    wrappers: ['codex-exec', 'codex-review'],
  },
  agy: {
    skill: 'antigravity-cli-bridge',
    skillVariable: 'ANTIGRAVITY_CLI_BRIDGE_DIR',
    signIn: { dir: '.gemini/antigravity-cli', file: 'antigravity-oauth-token' },
    wrappers: ['agy-review', 'agy-run'],
  },
};

/** Never opens the file. A check that cannot be answered counts as a gap. */
export function isFile(file: string, mode = fs.constants.F_OK): boolean {
  try {
    fs.accessSync(file, mode);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}

function hasSkill(dir: string, name: string): boolean {
  if (!isFile(path.join(dir, 'SKILL.md'))) return false;
  const read = readText(path.join(dir, 'capability.json'), { followLink: true });
  const manifest = read.kind === 'text' ? parseObject(read.text) : null;
  return manifest?.['kind'] === 'execution-backend' && manifest['name'] === name && manifest['available'] !== false;
}

/** Judged from files alone: no program is started, and a sign-in marker is only tested for existence. */
export function checkReadiness(backend: Backend, env: NodeJS.ProcessEnv): Readiness {
  const { skill, skillVariable, signIn, wrappers } = BRIDGES[backend];
  const home = env['HOME'] || os.homedir();
  const searchPath = (env['PATH'] ?? '').split(path.delimiter).filter(Boolean);
  const onPath = (name: string) => searchPath.some((dir) => isFile(path.join(dir, name), fs.constants.X_OK));

  if (!hasSkill(env[skillVariable] || path.join(home, '.claude/skills', skill), skill)) return 'needs-skill';
  if (!onPath(backend)) return 'needs-cli';
  const signInDir = (signIn.variable && env[signIn.variable]) || path.join(home, signIn.dir);
  if (!isFile(path.join(signInDir, signIn.file))) return 'needs-credentials';
  return wrappers.every(onPath) ? 'ready' : 'degraded';
}
