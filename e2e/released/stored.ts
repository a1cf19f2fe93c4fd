// Each folder beside this file holds what one release wrote, and is never rewritten. A release is named by its version,
// or by its commit when it kept the version of the one before.
import { isolatedEnv, Repo } from '@workflow-status/fixtures';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';

export const storedPath = (name) => fileURLToPath(new URL(name, import.meta.url));

export const stored = (name) => JSON.parse(fs.readFileSync(storedPath(name), 'utf8'));

/** A repository that stored files are about, commit for commit. By default it is the one that every release shares. */
export function storedRepository(history = '0.1.0/repository.fast-export', branch = 'main') {
  const repo = Repo.init().addOrigin();
  const input = fs.readFileSync(storedPath(history));
  execFileSync('git', ['fast-import', '--quiet'], { cwd: repo.dir, env: isolatedEnv(), input });
  repo.git('switch', '-q', '--force', branch);
  repo.git('push', '-q', '--all', '--set-upstream', 'origin');
  return repo;
}
