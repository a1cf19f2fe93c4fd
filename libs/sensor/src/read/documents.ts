import type { Diagnostic } from '@workflow-status/envelope-schema';
import type { DirEntry, FileRead, FileSource, Place } from '@workflow-status/git-reader';
import { diagnostic } from '../model/diagnostics.js';
import { withParents } from '../model/paths.js';
import type { Document, Documents } from '../model/readers.js';
import { groupBy, memoize, once, present } from '../util/collections.js';
import { compareText } from '../util/words.js';

/** A longer file is kept as bytes, which lie outside the heap. Hundreds of copies of a long roadmap would fill it. */
const LONGEST_TEXT_KEPT = 64 * 1024;

/** The documents at one place, each read at most once. */
export class DocumentCache implements Documents {
  readonly #contents = new Map<string, string | Buffer | null>();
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
    const unread = files.filter((file) => !this.#contents.has(file));
    const results = unread.length > 0 ? await this.files.readAll(unread) : [];
    unread.forEach((file, index) => this.#keep(file, results[index]));
    return files.map((file) => this.#document(file));
  }

  problem(path: string): Diagnostic | null {
    return this.#problems.get(path) ?? null;
  }

  readUnder(path: string): readonly Document[] {
    return (this.#filesByPath().get(path) ?? []).map(({ file }) => this.#document(file)).filter(present);
  }

  readonly #filesByPath = once(() => {
    const files = [...this.#contents.keys()].filter((file) => present(this.#contents.get(file))).sort(compareText);
    const placed = files.flatMap((file) => [...withParents([file])].map((path) => ({ path, file })));
    return groupBy(placed, ({ path }) => path);
  });

  #keep(file: string, result: FileRead | undefined): void {
    if (this.#contents.has(file)) return;
    const bytes = result?.kind === 'file' ? result.bytes : null;
    this.#contents.set(file, bytes && bytes.length <= LONGEST_TEXT_KEPT ? bytes.toString() : bytes);
    if (result?.kind === 'unreadable') this.#refuse(file, result);
  }

  #document(file: string): Document | null {
    const content = this.#contents.get(file);
    return present(content) ? { file, text: content.toString() } : null;
  }

  #refuse(path: string, { reason, detail }: { reason: string; detail: string }): void {
    const code = reason === 'outside-root' ? 'document-outside-repository' : 'document-unreadable';
    this.#problems.set(path, diagnostic(code, path, null, `not read: ${detail}`));
  }
}
