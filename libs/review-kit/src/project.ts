import fs from 'node:fs';
import path from 'node:path';
import { GitError, openRepository } from '@workflow-status/git-reader';
import type { Project } from './locations.js';

/** Where to look. The kit keeps its files at the top of the work tree, whichever folder of it is named. */
export interface ProjectOptions {
  /** What relative paths are relative to. Defaults to the process's directory. */
  cwd?: string;
  /** A folder in the repository. Defaults to `cwd`. */
  root?: string;
  /** Defaults to the process's. */
  env?: NodeJS.ProcessEnv;
}

export const startDir = ({ cwd = '.', root = '.' }: ProjectOptions): string => path.resolve(cwd, root);

export async function openProject(options: ProjectOptions): Promise<Project> {
  const { cwd, env = process.env } = options;
  const git = await openRepository({ cwd: startDir(options), backend: 'binary', env });
  git.close();
  return { location: git.location, env, cwd };
}

/** The top of the work tree, or null for a folder that is in none. */
export async function findTop(options: ProjectOptions): Promise<string | null> {
  try {
    return (await openProject(options)).location.top;
  } catch (error) {
    if (error instanceof GitError && error.code === 'not-a-repository' && fs.existsSync(startDir(options))) return null;
    throw error;
  }
}
