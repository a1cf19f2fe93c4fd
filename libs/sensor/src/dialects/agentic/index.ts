// The two dialects of the agentic-workflow skill pack. They read the same documents, and differ in their commands.
import type { DialectModule } from '../../model/dialect.js';
import { hasIndex, isLane } from './detect.js';
import { INDEX_FILES } from './layout.js';

const moduleOf = (name: 'staged' | 'lane', detect: DialectModule['detect']): DialectModule => ({
  name,
  markers: INDEX_FILES,
  hasRows: true,
  detect,
  open: async (_, conventions) => (await import('./dialect.js')).agenticDialect(name, conventions),
});

export const lane = moduleOf('lane', isLane);
export const staged = moduleOf('staged', hasIndex);
