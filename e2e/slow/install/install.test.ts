// One file, since the suites share one clone and run in this order: nothing is published until `release`.
import { afterAll, beforeAll, describe, jest } from '@jest/globals';
import { fromRegistry } from './from-registry.js';
import { nxWorkspace } from './nx-workspace.js';
import { startRegistry } from './registry.js';
import { release } from './release.js';
import { STEP_MS } from './shell.js';
import { Stage } from './stage.js';
import { tarballs } from './tarballs.js';
import { withoutRegistry } from './without-registry.js';

jest.setTimeout(STEP_MS);

const stage = new Stage();
beforeAll(async () => stage.build(await startRegistry()));
afterAll(() => stage.registry?.stop());

describe('the tarballs', () => tarballs(stage));
describe('with nothing published', () => withoutRegistry(stage));
describe('nx release', () => release(stage));
describe('installed from the registry', () => fromRegistry(stage));
describe('a new Nx workspace', () => nxWorkspace(stage));
