import type { ConfigEntry, LoggedStash, RawRef } from '../backend.js';
import { gitOutput, records, runGit, type RunOptions } from './run.js';

export async function readConfig(options: RunOptions): Promise<ConfigEntry[]> {
  return records(await gitOutput(['config', '--list', '-z'], options), '\0').map((record) => {
    const end = record.indexOf('\n');
    return end < 0 ? [record, 'true'] : [record.slice(0, end), record.slice(end + 1)];
  });
}

export async function listRefs(folders: readonly string[], options: RunOptions): Promise<RawRef[]> {
  const output = await gitOutput(['for-each-ref', '--format=%(objectname) %(refname) %(symref)', ...folders], options);
  return records(output, '\n').map((line) => {
    const [id = '', name = '', target] = line.split(' ');
    return { name, id, target: target || null };
  });
}

/** For a repository that does not keep a ref's log in the usual file. */
export async function askForStashes(options: RunOptions): Promise<LoggedStash[]> {
  const output = await gitOutput(['rev-list', '--walk-reflogs', '--ignore-missing', 'refs/stash', '--'], options);
  return records(output, '\n').map((id) => ({ id, message: '' }));
}

/** For a repository that does not keep `HEAD` and its kin in the usual files. */
export async function askForRef(gitDir: string, name: string, options: RunOptions): Promise<string | null> {
  const ask = async (...args: string[]) =>
    (await runGit([`--git-dir=${gitDir}`, ...args, '--quiet', name], options)).stdout.toString().trim();
  const target = name === 'HEAD' && (await ask('symbolic-ref'));
  return target ? `ref: ${target}` : (await ask('rev-parse', '--verify')) || null;
}
