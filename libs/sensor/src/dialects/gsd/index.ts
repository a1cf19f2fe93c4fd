import type { DialectModule } from '../../model/dialect.js';

export const PLANNING = '.planning';
export const ROADMAP = `${PLANNING}/ROADMAP.md`;

export const gsd: DialectModule = {
  name: 'gsd',
  markers: [ROADMAP],
  detect: async (documents) => (await documents.list(PLANNING)).some(({ name }) => /^roadmap\.md$/i.test(name)),
  open: async (documents, conventions) => (await import('./dialect.js')).openGsd(documents, conventions),
};
