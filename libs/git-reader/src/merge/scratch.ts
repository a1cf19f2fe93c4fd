import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { codeOf } from '../errors.js';
import { readGitFile } from '../git-dir.js';

export class NoTemporaryFolder extends Error {}

export interface ScratchOptions {
  commonDir: string;
  env: NodeJS.ProcessEnv;
  sha256: boolean;
}

function filesOf({ commonDir, sha256 }: ScratchOptions): Record<string, string> {
  const shallow = readGitFile(commonDir, 'shallow');
  const config = [
    `[core]\nbare = true\nrepositoryformatversion = ${sha256 ? '1\n[extensions]\nobjectformat = sha256' : 0}`,
    // libgit2 follows renamed files, but not renamed folders.
    '[merge]\nrenames = true\ndirectoryRenames = false\nrenormalize = false\n',
  ];
  return {
    HEAD: 'ref: refs/heads/none\n',
    config: config.join('\n'),
    'objects/info/alternates': `${path.join(commonDir, 'objects')}\n`,
    // This file outranks the user's own attributes, which could name a merge driver or a filter.
    'info/attributes': '* merge -filter\n',
    ...(shallow ? { shallow: `${shallow}\n` } : {}),
  };
}

/**
 * Calls `use` with a bare repository in the temporary folder, and removes it afterwards. Git and libgit2 both store
 * the files that they merge, so a trial merge runs there. It borrows the real repository's objects, and has none of its
 * settings, hooks or remotes.
 */
export async function inScratchRepository<Result>(
  options: ScratchOptions,
  use: (gitDir: string) => Promise<Result>,
): Promise<Result> {
  const parent = path.resolve(options.env['TMPDIR'] || os.tmpdir());
  let gitDir: string | undefined;
  const remove = () => gitDir && fs.rmSync(gitDir, { recursive: true, force: true, maxRetries: 3 });

  function create(): string {
    try {
      gitDir = fs.mkdtempSync(path.join(parent, 'workflow-status-merge-'));
      for (const folder of ['refs', 'info', 'objects/info'])
        fs.mkdirSync(path.join(gitDir, folder), { recursive: true });
      for (const [name, text] of Object.entries(filesOf(options))) fs.writeFileSync(path.join(gitDir, name), text);
      return gitDir;
    } catch (cause) {
      throw new NoTemporaryFolder(codeOf(cause), { cause });
    }
  }

  process.once('exit', remove);
  try {
    return await use(create());
  } finally {
    process.off('exit', remove);
    remove();
  }
}
