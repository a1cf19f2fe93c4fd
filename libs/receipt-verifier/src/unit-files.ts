import type { FileRead, FileSource } from '@workflow-status/git-reader';
import { AGENTS_GUIDE, artifactFiles, CLAUDE_GUIDE, CONTEXT_FILES, type BoundFile } from './bound-files.js';
import { sha256 } from './digest.js';
import { SnapshotError, type ContextRow, type Target } from './snapshot.js';
import { PROFILES, type Profile } from './vocabulary.js';

export type Artifact = BoundFile & { text: string };

type Unreadable = Extract<FileRead, { kind: 'unreadable' }>;

export const describeUnreadable = (path: string, { detail }: Unreadable): string => `${path} cannot be read: ${detail}`;

/** Only a regular file is bound. The kit decodes it before hashing, so a bad byte counts as U+FFFD and a BOM stays. */
export const boundText = (read: FileRead): string | null =>
  read.kind === 'file' && !read.symlink ? read.bytes.toString('utf8') : null;

/** A regular file is there, and would be bound if it could be read. */
const isHidden = (read: FileRead): read is Unreadable =>
  read.kind === 'unreadable' && (read.reason === 'io' || read.reason === 'too-large');

/** The files behind one verification. Each is read once, so every step sees the same bytes. */
export class UnitFiles {
  readonly #source: FileSource;
  readonly #reads = new Map<string, Promise<FileRead>>();
  readonly #contexts = new Map<Profile, Promise<ContextRow[]>>();

  constructor(source: FileSource) {
    this.#source = source;
  }

  read(path: string): Promise<FileRead> {
    const read = this.#reads.get(path) ?? this.#source.read(path);
    this.#reads.set(path, read);
    return read;
  }

  async #text(path: string): Promise<string | null> {
    const read = await this.read(path);
    if (isHidden(read)) throw new SnapshotError(describeUnreadable(path, read));
    return boundText(read);
  }

  /** Reads the files in one round, so that an error is always about the first path at fault. */
  async #texts(files: readonly BoundFile[]): Promise<(string | null)[]> {
    await Promise.all(files.map(({ path }) => this.read(path)));
    return Promise.all(files.map(({ path }) => this.#text(path)));
  }

  async artifacts({ stage, dir }: Target): Promise<Artifact[]> {
    const files = artifactFiles(stage, dir);
    const texts = await this.#texts(files);
    const artifacts: Artifact[] = [];
    for (const [index, file] of files.entries()) {
      const text = texts[index] ?? null;
      if (text !== null) artifacts.push({ ...file, text });
      else if (file.kind === 'spec') throw absentSpec(file.path, await this.read(file.path));
    }
    return artifacts;
  }

  contexts(profile: Profile): Promise<ContextRow[]> {
    const files = CONTEXT_FILES[profile];
    const rows =
      this.#contexts.get(profile) ??
      this.#texts(files).then((texts) =>
        files.map(({ kind, identifier }, index): ContextRow => {
          const text = texts[index] ?? null;
          return text === null
            ? { kind, identifier, presence: 'absent', digest: null }
            : { kind, identifier, presence: 'present', digest: sha256(text) };
        }),
      );
    this.#contexts.set(profile, rows);
    return rows;
  }

  /** The profile of a new receipt: that of the project guide in use. */
  async defaultProfile(): Promise<Profile> {
    const [claude, agents] = await Promise.all(
      [CLAUDE_GUIDE, AGENTS_GUIDE].map(async ({ path }) => {
        const read = await this.read(path);
        return read.kind === 'file' ? !read.symlink : isHidden(read);
      }),
    );
    return agents && !claude ? 'agents' : 'claude';
  }

  /** A receipt does not say which profile made it: this finds the first whose rows fit. */
  async findProfile(fits: (contexts: ContextRow[]) => boolean): Promise<Profile | null> {
    for (const profile of PROFILES) {
      const reads = await Promise.all(CONTEXT_FILES[profile].map(({ path }) => this.read(path)));
      if (!reads.some(isHidden) && fits(await this.contexts(profile))) return profile;
    }
    return null;
  }

  /** Those of the paths that lead out of the repository. */
  async strayLinks(paths: readonly string[]): Promise<string[]> {
    const reads = await Promise.all(paths.map((path) => this.read(path)));
    return paths.filter((_, index) => reads[index]?.kind === 'unreadable' && reads[index].reason === 'outside-root');
  }
}

function absentSpec(path: string, read: FileRead): SnapshotError {
  const cause = read.kind === 'absent' ? '' : ` (${read.kind === 'file' ? 'it is a symbolic link' : read.detail})`;
  return new SnapshotError(`required artifact(s) absent: ${path}${cause}`);
}
