import js from '@eslint/js';
import nx from '@nx/eslint-plugin';
import tseslint from 'typescript-eslint';

const mayImport = {
  'envelope-schema': [],
  'roadmap-parser': [],
  'git-reader': [],
  'forge-client': [],
  'graph-page': [],
  'file-watcher': [],
  'receipt-verifier': ['git-reader', 'roadmap-parser'],
  'review-kit': ['git-reader'],
  'crash-recovery': ['envelope-schema'],
};

const depConstraints = [
  ...Object.entries(mayImport).map(([name, allowed]) => ({
    sourceTag: `name:${name}`,
    onlyDependOnLibsWithTags: allowed.map((lib) => `name:${lib}`),
  })),
  { sourceTag: 'lib', onlyDependOnLibsWithTags: ['lib'], bannedExternalImports: ['nx', '@nx/*'] },
  { sourceTag: 'front-end', onlyDependOnLibsWithTags: ['lib'] },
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
  { plugins: { '@nx': nx }, rules: { ...boundaries([]), eqeqeq: 'error' } },
  { files: ['**/*.js'], languageOptions: { globals: { process: 'readonly', console: 'readonly', URL: 'readonly' } } },
  {
    files: ['**/*.test.ts', '**/test/**', 'e2e/**'],
    rules: boundaries(['@workflow-status/fixtures', '/libs/[a-z-]+/test/']),
  },
);
