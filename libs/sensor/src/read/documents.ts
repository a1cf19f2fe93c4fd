import type { Diagnostic } from '@workflow-status/envelope-schema';
import type { DirEntry, FileRead, FileSource, Place } from '@workflow-status/git-reader';
import { diagnostic } from '../model/diagnostics.js';
import { withParents } from '../model/paths.js';
import type { Document, Documents } from '../model/readers.js';
import { groupBy, memoize, once, present } from '../util/collections.js';
import { compareText } from '../util/words.js';

/** The documents at one place, each read at most once. */
export class DocumentCache implements Documents {
  readonly #documents = new Map<string, Document | null>();
  readonly #problems = new Map<string, Diagnostic>();

  constructor(
    private readonly files: FileSource,
    readonly place: Place | null,
  ) {}

  readonly list: (dir: string) => Promise<DirEntry[]> = memoize(async (dir) => {
    const entries = await this.files.list(dir);
    if (entries.unreadable) this.#refuse(dir, entries.unreadable);
    return entries;
  });

  readonly folders: (dir: string) => Promise<string[]> = memoize(async (dir) =>
    (await this.list(dir)).filter(({ type }) => type === 'directory').map(({ name }) => name),
  );

  readonly read = async (file: string): Promise<Document | null> => (await this.readAll([file]))[0] ?? null;

  async readAll(files: readonly string[]): Promise<(Document | null)[]> {
    const unread = files.filter((file) => !this.#documents.has(file));
    const results = unread.length > 0 ? await this.files.readAll(unread) : [];
    unread.forEach((file, index) => {
      if (!this.#documents.has(file)) this.#documents.set(file, this.#decode(file, results[index]));
    });
    return files.map((file) => this.#documents.get(file) ?? null);
  }

  problem(path: string): Diagnostic | null {
    return this.#problems.get(path) ?? null;
  }

  forget(files: readonly string[]): void {
    for (const file of files) this.#documents.delete(file);
  }

  readUnder(path: string): readonly Document[] {
    return (
      this.#byPath()
        .get(path)
        ?.map(({ document }) => document) ?? []
    );
  }

  readonly #byPath = once(() => {
    const documents = [...this.#documents.values()].filter(present).sort((a, b) => compareText(a.file, b.file));
    const placed = documents.flatMap((document) =>
      [...withParents([document.file])].map((path) => ({ path, document })),
    );
    return groupBy(placed, ({ path }) => path);
  });

  #decode(file: string, result: FileRead | undefined): Document | null {
    if (result?.kind === 'file') return { file, text: result.bytes.toString() };
    if (result?.kind === 'unreadable') this.#refuse(file, result);
    return null;
  }

  #refuse(path: string, { reason, detail }: { reason: string; detail: string }): void {
    const code = reason === 'outside-root' ? 'document-outside-repository' : 'document-unreadable';
    this.#problems.set(path, diagnostic(code, path, null, `not read: ${detail}`));
  }
}
