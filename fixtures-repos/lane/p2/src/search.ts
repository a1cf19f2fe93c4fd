import { cache } from './cache.js';
