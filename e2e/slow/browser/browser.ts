import fs from 'node:fs';
import path from 'node:path';
import { chromium } from 'playwright-core';

/** These keep Chromium from calling its vendor. */
const QUIET = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

export function launch() {
  const executablePath = (process.env.PATH ?? '')
    .split(path.delimiter)
    .map((folder) => path.join(folder, 'chromium'))
    .find((file) => fs.existsSync(file));
  if (!executablePath) throw new Error('the browser suite needs chromium on PATH');
  // Chromium cannot use its sandbox as root.
  return chromium.launch({ executablePath, args: QUIET, chromiumSandbox: process.getuid?.() !== 0 });
}
