export { cleanGitEnv } from './binary/env.js';
export { runGit, type GitResult, type RunOptions } from './binary/run.js';
export { directoryFiles } from './files/disk.js';
export { MAX_DOCUMENT_BYTES, readRegularFile } from './files/regular-file.js';
export { openRepository } from './open.js';
export * from './types.js';
