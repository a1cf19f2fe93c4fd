// An Nx plugin that gives each package of this workspace its `build`, `lint` and `test`, so a new one declares none.
// Plain JavaScript, since Nx loads it before anything is built.
import path from 'node:path';

const inWorkspace = (files) => files.map((file) => `{workspaceRoot}/${file}`);

/** What a project's tests read, beyond its own folder and the projects that it imports. */
const TESTS_ALSO_READ = {
  'libs/sensor': ['docs/reference/diagnostics.md', 'docs/reference/holds.md'],
  'tools/scripts': ['libs/**/*', 'packages/**/*'],
};

function targetsOf(root) {
  return {
    build: {
      command: `tsc --build ${root}`,
      dependsOn: ['^build'],
      cache: true,
      inputs: ['source', '^source', ...inWorkspace(['tsconfig.base.json'])],
      outputs: ['{projectRoot}/dist'],
    },
    lint: {
      command: `eslint --max-warnings 0 ${root}`,
      cache: true,
      // The rule on module boundaries reads the tags of the projects that are imported.
      inputs: [
        'default',
        '^{projectRoot}/package.json',
        ...inWorkspace(['eslint.config.js', 'tools/sensor-folders.js']),
      ],
    },
    test: {
      command: `npm run --silent jest -- --roots ${root} --passWithNoTests`,
      options: { env: { TESTS: 'quick' } },
      // Some tests run the built package in a process of its own, as the README examples do.
      dependsOn: ['build'],
      cache: true,
      inputs: ['default', '^testSupport', 'testRunner', ...inWorkspace(TESTS_ALSO_READ[root] ?? [])],
    },
  };
}

export const name = 'workspace-targets';

export const createNodes = [
  '{libs,packages,tools}/*/package.json',
  (manifests) =>
    manifests.map((manifest) => {
      const root = path.posix.dirname(manifest);
      return [manifest, { projects: { [root]: { targets: targetsOf(root) } } }];
    }),
];
