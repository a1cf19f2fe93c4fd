import fs from 'node:fs';
import path from 'node:path';
import { mayWrite, type Clone } from './clone.js';
import type { Job } from './job.js';

/** Commits a status file that asks for a person, and no other file. Resolves to false where there can be none. @throws Setback */
export async function park(job: Job, reason: string, clone: Clone): Promise<boolean> {
  const git = clone.git.in(job.folder);
  if (!job.status_file || !mayWrite(clone, job.branch, job.folder)) return false;
  // In the middle of a merge, git commits all files or none.
  if ((await git.commitOf('MERGE_HEAD')) !== null) return false;
  const file = path.join(job.folder, job.cwd, job.status_file);
  const below = fs.existsSync(file) ? fs.readFileSync(file, 'utf8').replace(/^.*\r?\n?/, '') : '';
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, `blocked: ${reason}\n${below}`);
  await git.run('add', '--force', '--', `:(literal)${file}`);
  await git.run('commit', '--only', '-m', `chore: ask for help with ${job.name}`, '--', `:(literal)${file}`);
  return true;
}
