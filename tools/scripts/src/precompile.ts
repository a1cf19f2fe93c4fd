import { createRequire } from 'node:module';
import path from 'node:path';
import v8 from 'node:v8';
import type { Script, ScriptOptions } from 'node:vm';
import { WORKSPACE } from './workspace.js';

const loader = path.join(WORKSPACE, 'packages/cli/bin/precompiled.js');
const { compile } = createRequire(import.meta.url)(loader) as {
  compile(source: string, options: ScriptOptions): Script;
};

/** V8's compiled form of a file of the bundle, with every function in it. */
export function precompile(source: string, filename: string): Buffer {
  v8.setFlagsFromString('--no-lazy');
  const script = compile(source, { filename });
  // V8 takes the result only under the flags that are set when it is made.
  v8.setFlagsFromString('--lazy');
  return script.createCachedData();
}
