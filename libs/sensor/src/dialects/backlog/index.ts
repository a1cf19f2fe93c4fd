import type { DialectModule } from '../../model/dialect.js';
import type { Document, Documents } from '../../model/readers.js';

const CONFIGS = [
  'backlog.config.yml',
  'backlog/config.yml',
  'backlog/config.yaml',
  '.backlog/config.yml',
  '.backlog/config.yaml',
];

async function findConfig(documents: Documents): Promise<Document | null> {
  return (await documents.readAll(CONFIGS)).find((config) => config !== null) ?? null;
}

export const backlog: DialectModule = {
  name: 'backlog',
  markers: CONFIGS,
  detect: async (documents) => (await findConfig(documents)) !== null,
  open: async (documents, conventions) =>
    (await import('./dialect.js')).openBacklog(documents, await findConfig(documents), conventions),
};
