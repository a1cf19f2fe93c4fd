import os from 'node:os';

const shared = {
  transform: {
    '\\.ts$': ['@swc/jest', { swcrc: false, jsc: { parser: { syntax: 'typescript' }, target: 'es2023' } }],
  },
  extensionsToTreatAsEsm: ['.ts'],
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  modulePathIgnorePatterns: ['<rootDir>/fixtures-repos/', '<rootDir>/.nx/'],
  // Workspace packages resolve to their sources, so unit tests need no build.
  testEnvironmentOptions: { customExportConditions: ['@workflow-status/source', 'node'] },
  testTimeout: 120_000,
  // Jest's default leaves a core free, which on two cores means one suite at a time.
  maxWorkers: Math.max(2, os.availableParallelism() - 1),
  // A worker keeps the modules of every file that it ran, and the larger it is, the more each `git` costs to start.
  workerIdleMemoryLimit: '200MB',
  globalSetup: '<rootDir>/tools/jest-scratch.js',
};

// A file that takes over eight seconds is named `*.slow.test.ts`. TESTS=quick leaves those files out,
// and TESTS=slow runs only them. With neither, a run can name any file.
const FILES = {
  quick: ['<rootDir>/{libs,packages,tools,e2e}/**/*.test.ts', '!**/*.slow.test.ts'],
  slow: ['<rootDir>/{libs,packages,tools,e2e}/**/*.slow.test.ts'],
  all: ['<rootDir>/{libs,packages,tools,e2e}/**/*.test.ts'],
};

// A suite under e2e/slow/ needs a server, a browser or a registry, and has an Nx target of its own.
const { SLOW_SUITE, TESTS = 'all' } = process.env;

export default {
  ...shared,
  testMatch: SLOW_SUITE ? [`<rootDir>/e2e/slow/${SLOW_SUITE}/**/*.test.ts`] : [...FILES[TESTS], '!**/e2e/slow/**'],
};
