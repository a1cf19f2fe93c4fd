import fs from 'node:fs';
import path from 'node:path';
import type { Location } from '@workflow-status/git-reader';

export const CONFIG_FILE = 'docs/ai/orchestration.json';

/** A repository that is already located. */
export interface Project {
  location: Pick<Location, 'top' | 'gitDir' | 'commonDir'>;
  env: NodeJS.ProcessEnv;
  /** What a relative path in the environment is relative to. Defaults to the process's directory. */
  cwd?: string;
}

function overridable({ env, cwd = '.' }: Project, variable: string, dir: string, name: string): string {
  const override = env[variable];
  return override ? path.resolve(cwd, override) : path.join(dir, name);
}

export const storePath = (project: Project): string =>
  overridable(project, 'AW_REVIEW_RECEIPTS', project.location.gitDir, 'agent-workflow-review-receipts.jsonl');

export const evidencePath = (project: Project): string =>
  overridable(project, 'AW_CORE_EVIDENCE', project.location.gitDir, 'agent-workflow-core-evidence.jsonl');

export const flowStorePath = (project: Project): string =>
  overridable(project, 'AW_FLOW_STORE', project.location.commonDir, 'agent-workflow-flow.jsonl');

export const errorCode = (error: unknown): string => (error as NodeJS.ErrnoException).code ?? 'unknown error';

/** What is at a path, without following a link there. */
export function entryAt(file: string): fs.Stats | 'absent' | 'unreadable' {
  try {
    return fs.lstatSync(file, { throwIfNoEntry: false }) ?? 'absent';
  } catch (error) {
    return errorCode(error) === 'ENOTDIR' ? 'absent' : 'unreadable';
  }
}
