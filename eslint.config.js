import js from '@eslint/js';
import nx from '@nx/eslint-plugin';
import fs from 'node:fs';
import tseslint from 'typescript-eslint';
import { sensorFolders } from './tools/sensor-folders.js';

/** The libraries that a library may import. One that is not listed may import none. */
const mayImport = {
  'receipt-verifier': ['git-reader', 'roadmap-parser'],
  'review-kit': ['git-reader'],
  'crash-recovery': ['envelope-schema'],
  sensor: ['*'],
};

const depConstraints = [
  ...fs.readdirSync(new URL('libs', import.meta.url)).map((name) => ({
    sourceTag: `name:${name}`,
    onlyDependOnLibsWithTags: (mayImport[name] ?? []).map((lib) => `name:${lib}`),
  })),
  { sourceTag: 'lib', onlyDependOnLibsWithTags: ['lib'], bannedExternalImports: ['nx', '@nx/*'] },
  { sourceTag: 'front-end', onlyDependOnLibsWithTags: ['lib'] },
  { sourceTag: 'bundle', onlyDependOnLibsWithTags: ['lib', 'front-end'] },
  { sourceTag: 'tool', onlyDependOnLibsWithTags: ['lib', 'tool'] },
];

const boundaries = (allow) => ({
  '@nx/enforce-module-boundaries': [
    'error',
    { depConstraints, allow, checkDynamicDependenciesExceptions: ['@workflow-status/.*'] },
  ],
});

export default tseslint.config(
  { ignores: ['**/dist', '**/bundle', '**/generated', '.nx', 'fixtures-repos'] },
  js.configs.recommended,
  tseslint.configs.strict,
  sensorFolders,
  { plugins: { '@nx': nx }, rules: { ...boundaries([]), eqeqeq: 'error' } },
  {
    files: ['**/*.{js,mjs}'],
    languageOptions: { globals: { process: 'readonly', console: 'readonly', URL: 'readonly' } },
  },
  {
    files: ['packages/cli/bin/*.js'],
    languageOptions: { sourceType: 'commonjs', globals: { __dirname: 'readonly' } },
    rules: { '@typescript-eslint/no-require-imports': 'off' },
  },
  {
    files: ['**/*.test.ts', '**/test/**', 'e2e/**'],
    rules: boundaries(['@workflow-status/fixtures', '/libs/[a-z-]+/test/']),
  },
);
