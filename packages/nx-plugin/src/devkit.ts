import type * as Devkit from '@nx/devkit';
import { createRequire } from 'node:module';
import { PLUGIN } from './names.js';

const require = createRequire(import.meta.url);

/**
 * The workspace's own `@nx/devkit`. The peer dependency is optional, so that npm does not install the newest devkit:
 * each devkit accepts only three major versions of Nx, and the newest would not fit an older workspace.
 */
export function loadDevkit(): typeof Devkit {
  try {
    require.resolve('@nx/devkit');
  } catch (cause) {
    const { version } = require('nx/package.json') as { version: string };
    throw new Error(
      `${PLUGIN} needs @nx/devkit, at the same version as Nx. Install it: npm install --save-dev --save-exact @nx/devkit@${version}`,
      { cause },
    );
  }
  return require('@nx/devkit') as typeof Devkit;
}
