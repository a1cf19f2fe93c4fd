// The files in `0.1.0/` were made by that release, and are never rewritten.
import { isolatedEnv, Repo } from '@workflow-status/fixtures';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';

export const storedPath = (name) => fileURLToPath(new URL(`0.1.0/${name}`, import.meta.url));

export const stored = (name) => JSON.parse(fs.readFileSync(storedPath(name), 'utf8'));

/** The repository that the stored envelope, forge snapshot and digest are about, commit for commit, on `main`. */
export function storedRepository() {
  const repo = Repo.init().addOrigin();
  const input = fs.readFileSync(storedPath('repository.fast-export'));
  execFileSync('git', ['fast-import', '--quiet'], { cwd: repo.dir, env: isolatedEnv(), input });
  repo.git('reset', '-q', '--hard');
  repo.git('push', '-q', '--all', '--set-upstream', 'origin');
  return repo;
}
