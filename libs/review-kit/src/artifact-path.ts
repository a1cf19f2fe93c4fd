import fs from 'node:fs';
import path from 'node:path';
import { errorCode } from './locations.js';
import { ReviewKitError } from './vocabulary.js';

/** The kit's wrappers write the path into JSON unescaped, so they refuse what would need an escape. */
function refuseUncarriable(what: string, value: string): string {
  const found = [...value].find((char) => char === '"' || char === '\\' || char < ' ' || char === '\x7f');
  if (found === undefined) return value;
  const name = { '"': 'a double quote', '\\': 'a backslash' }[found] ?? 'a control character';
  throw new ReviewKitError('usage', `${what} contains ${name}, which a receipt cannot carry; rename the file`);
}

function realPath(cwd: string, input: string): string {
  try {
    return fs.realpathSync(path.resolve(cwd, input));
  } catch (error) {
    throw new ReviewKitError('usage', `the artifact ${JSON.stringify(input)} cannot be found (${errorCode(error)})`);
  }
}

/** The path as receipts record it: real, and relative to `top` when it lies inside. */
export function normaliseArtifactPath(input: string, cwd: string, top: string | null): string {
  if (input === '') throw new ReviewKitError('usage', 'the artifact path is empty');
  const real = realPath(cwd, refuseUncarriable('the artifact path', input));
  const relative = top === null ? real : path.relative(top, real);
  const outside = relative.split(path.sep, 1)[0] === '..' || path.isAbsolute(relative);
  return refuseUncarriable('the real path of the artifact', (outside ? real : relative).split(path.sep).join('/'));
}
