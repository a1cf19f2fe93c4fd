import fs from 'node:fs';
import path from 'node:path';
import { OptionError } from './options/options.js';

/** Writes a file that the user named, so that a reader sees all of it or none. @throws OptionError */
export function writeOutput(file: string, text: string): void {
  const draft = `${file}.${process.pid}.tmp`;
  try {
    // A device, a pipe or a link is written through, since a rename would replace it.
    if (fs.lstatSync(file, { throwIfNoEntry: false })?.isFile() === false) return fs.writeFileSync(file, text);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(draft, text);
    fs.renameSync(draft, file);
  } catch (error) {
    if (fs.existsSync(draft)) fs.rmSync(draft);
    throw new OptionError(
      `cannot write ${file} (${(error as NodeJS.ErrnoException).code}): name a file in a folder that you may write to`,
      { cause: error },
    );
  }
}
