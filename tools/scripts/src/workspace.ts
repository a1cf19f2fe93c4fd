import { fileURLToPath } from 'node:url';

/** Absolute path of the checkout. */
export const WORKSPACE = fileURLToPath(new URL('../../..', import.meta.url));

export const CLI = `${WORKSPACE}packages/cli/bin/workflow-status.js`;
