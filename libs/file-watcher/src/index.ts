export { fileAreas } from './file-areas.js';
export type { Places } from './file-events.js';
export type { Area, Skip } from './folder-tree.js';
export { Watcher } from './watcher.js';
