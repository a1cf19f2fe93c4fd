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
  globalSetup: '<rootDir>/tools/jest-scratch.js',
};

// A suite under e2e/slow/ needs a server, a browser or a registry, and has an Nx target of its own.
const slow = process.env.SLOW_SUITE;

export default {
  ...shared,
  testMatch: slow
    ? [`<rootDir>/e2e/slow/${slow}/**/*.test.ts`]
    : ['<rootDir>/{libs,packages,tools,e2e}/**/*.test.ts', '!**/e2e/slow/**'],
};
