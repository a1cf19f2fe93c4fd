import fs from 'node:fs';
import path from 'node:path';

const MANY_OBJECTS = 10_000;
/** A pack's index holds an id, a checksum and an offset for each object. */
const INDEX_BYTES_PER_OBJECT = 28;

/** An estimate from the packs, taken without either back end. It is fit for choosing one, and for nothing else. */
export function isLargeRepository(commonDir: string): boolean {
  const packs = path.join(commonDir, 'objects', 'pack');
  try {
    const indexes = fs.readdirSync(packs).filter((name) => name.endsWith('.idx'));
    const bytes = indexes.reduce((sum, name) => sum + fs.statSync(path.join(packs, name)).size, 0);
    return bytes > MANY_OBJECTS * INDEX_BYTES_PER_OBJECT;
  } catch {
    // There are no packs, or git is replacing them just now.
    return false;
  }
}
