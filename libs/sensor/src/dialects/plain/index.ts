// A roadmap that follows no skill pack: tables or a checklist, in one file.
import type { Conventions } from '../../model/conventions.js';
import type { DialectModule } from '../../model/dialect.js';

const ROADMAPS = ['ROADMAP.md', 'docs/ROADMAP.md'];

const roadmapFiles = ({ roadmap }: Conventions) => (roadmap === null ? ROADMAPS : [roadmap]);

export const plain: DialectModule = {
  name: 'plain',
  markers: ROADMAPS,
  hasRows: true,
  async detect(documents, conventions) {
    const files = roadmapFiles(conventions);
    const found = await documents.readAll(files);
    return found.some(Boolean) || files.some((file) => documents.problem(file)?.severity === 'error');
  },
  open: async (_, conventions) => (await import('./dialect.js')).plainDialect(roadmapFiles(conventions), conventions),
};
