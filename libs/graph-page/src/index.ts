export type * from './details.js';
export type * from './graph.js';
export { mermaid } from './mermaid.js';
export { page } from './page/page.js';
