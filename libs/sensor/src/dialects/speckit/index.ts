import type { DialectModule } from '../../model/dialect.js';

export const speckit: DialectModule = {
  name: 'speckit',
  // A bare `specs/` proves nothing.
  markers: ['.specify'],
  detect: async (documents) => (await documents.list('.specify')).length > 0,
  open: async (documents, conventions) => (await import('./dialect.js')).openSpecKit(documents, conventions),
};
