export { createServer } from './server.js';
export { serve } from './stdio.js';
