// A roadmap that follows no skill pack: tables or a checklist, in one file.
import type { Conventions } from '../../model/conventions.js';
import type { DialectModule } from '../../model/dialect.js';
import type { Documents } from '../../model/readers.js';
import { present, unique } from '../../util/collections.js';
import { realPath } from '../real-path.js';

const ROADMAPS = ['ROADMAP.md', 'docs/ROADMAP.md'];

/** The usual names come first, so `docs/roadmap.md` is read only where there is no better plan. */
async function roadmapFiles(documents: Documents, { roadmap }: Conventions): Promise<string[]> {
  const usual = roadmap === null ? ROADMAPS : [roadmap];
  const real = await Promise.all(usual.map((file) => realPath(documents, file)));
  return unique([...usual, ...real.filter(present)]);
}

export const plain: DialectModule = {
  name: 'plain',
  markers: ROADMAPS,
  hasRows: true,
  async detect(documents, conventions) {
    const files = await roadmapFiles(documents, conventions);
    const found = await documents.readAll(files);
    return found.some(Boolean) || files.some((file) => documents.problem(file)?.severity === 'error');
  },
  open: async (documents, conventions) =>
    (await import('./dialect.js')).plainDialect(await roadmapFiles(documents, conventions), conventions),
};
