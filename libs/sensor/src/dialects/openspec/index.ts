import type { DialectModule } from '../../model/dialect.js';

export const openspec: DialectModule = {
  name: 'openspec',
  markers: ['openspec/changes', 'openspec/config.yaml', 'openspec/project.md'],
  detect: async (documents) =>
    (await documents.list('openspec')).some(({ name }) => /^(?:changes|config\.ya?ml|project\.md)$/.test(name)),
  open: async (documents, conventions) => (await import('./dialect.js')).openOpenSpec(documents, conventions),
};
