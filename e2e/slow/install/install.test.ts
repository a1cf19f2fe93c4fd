// One file, since the suites share one clone and run in this order: nothing is published until `release`.
import { afterAll, beforeAll, describe, jest } from '@jest/globals';
import { fromRegistry } from './from-registry.js';
import { nxWorkspace } from './nx-workspace.js';
import { recipes } from './recipes.js';
import { startRegistry } from './registry.js';
import { release } from './release.js';
import { runtimes } from './runtimes.js';
import { STEP_MS } from './shell.js';
import { NX, Stage } from './stage.js';
import { tarballs } from './tarballs.js';
import { withoutRegistry } from './without-registry.js';
import { workflows } from './workflows.js';

jest.setTimeout(STEP_MS);

const OLDER_NX = ['nx@20.8.4', 'nx@21.6.11', 'nx@22.7.12', 'nx@23.3.2'];

const stage = new Stage();
beforeAll(async () => stage.build(await startRegistry()));
afterAll(() => stage.registry?.stop());

describe('the tarballs', () => tarballs(stage));
describe('with nothing published', () => withoutRegistry(stage));
describe('other runtimes', () => runtimes(stage));
describe('the recipes', () => recipes(stage));
describe('the workflows', () => workflows(stage));
describe('nx release', () => release(stage));
describe('installed from the registry', () => fromRegistry(stage));
describe.each([...OLDER_NX, NX])('a new workspace of %s', (spec) => nxWorkspace(stage, spec));
