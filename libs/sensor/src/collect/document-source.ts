import type { Diagnostic } from '@workflow-status/envelope-schema';
import type { DirEntry, FileSource, Place } from '@workflow-status/git-reader';
import { createFixFolderFinder } from '@workflow-status/roadmap-parser';
import { memoise, once } from '../collections.js';
import { diagnostic } from '../diagnostics.js';
import { UNIT_FOLDERS } from '../layout.js';

export interface Document {
  file: string;
  text: string;
}

/** The documents at one place, each read at most once. */
export class DocumentSource {
  /** Why a path that exists was not read. */
  readonly problems = new Map<string, Diagnostic>();

  /** @param place Null outside a repository. */
  constructor(
    private readonly files: FileSource,
    readonly place: Place | null,
  ) {}

  readonly list: (dir: string) => Promise<DirEntry[]> = memoise((dir) => this.files.list(dir));

  readonly folders: (dir: string) => Promise<string[]> = memoise(async (dir) =>
    (await this.list(dir)).filter(({ type }) => type === 'directory').map(({ name }) => name),
  );

  /** The numbered feature folders, by their name without leading zeros. */
  readonly featureFolders = once(async () => {
    const numbered = (await this.folders(UNIT_FOLDERS.feature)).filter((name) => /^\d+-/.test(name));
    return new Map(numbered.map((name) => [name.replace(/^0+(?=\d)/, ''), name]));
  });

  readonly fixFolders = once(async () => createFixFolderFinder(await this.folders(UNIT_FOLDERS.fix)));

  /** Null for a file that is absent or cannot be read; `problems` tells which. */
  readonly read: (file: string) => Promise<Document | null> = memoise(async (file) => {
    const result = await this.files.read(file);
    if (result.kind === 'file') return { file, text: result.bytes.toString() };
    if (result.kind === 'unreadable') {
      const code = result.reason === 'outside-root' ? 'document-outside-repository' : 'document-unreadable';
      this.problems.set(file, diagnostic(code, file, null, `not read: ${result.detail}`));
    }
    return null;
  });

  /** Why a file that `read` was asked for is there and unreadable. One outside the repository counts as absent. */
  failure(file: string): string | null {
    const problem = this.problems.get(file);
    return problem?.severity === 'error' ? problem.message : null;
  }
}
