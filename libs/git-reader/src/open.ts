import fs from 'node:fs';
import { openBinary } from './binary/backend.js';
import { notARepository } from './errors.js';
import { createReader } from './reader.js';
import type { GitReader, OpenOptions } from './types.js';

/** Opens the repository that holds a folder. */
export async function openRepository(options: OpenOptions): Promise<GitReader> {
  if (!fs.existsSync(options.cwd) || !fs.statSync(options.cwd).isDirectory()) throw notARepository(options.cwd);
  const cwd = fs.realpathSync.native(options.cwd);
  const backend = await openBinary(cwd, options.env ?? process.env);
  return createReader(backend, options.root === 'cwd' ? cwd : backend.top);
}
