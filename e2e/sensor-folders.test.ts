import { expect, test } from '@jest/globals';
import { execFileSync } from 'node:child_process';
import { WORKSPACE } from './support/cli.js';

const REFUSED = [
  ['model/a.ts', "import type { A } from '../decide/assess.js';"],
  ['decide/unit/a.ts', "import '../../collect/git/refs.js';"],
  ['decide/a.ts', "export * from '../present/render.js';"],
  ['decide/a.ts', "import '../dialects/list.js';"],
  ['decide/a.ts', "import 'node:fs/promises';"],
  ['decide/a.ts', "import { readForge } from '@workflow-status/forge-client';"],
  ['dialects/plain/a.ts', "import 'node:child_process';"],
  ['dialects/plain/a.ts', "await import('@workflow-status/git-reader');"],
  ['dialects/plain/a.ts', "import { GitError, runGit } from '@workflow-status/git-reader';"],
  ['collect/a.ts', "import '../present/render.js';"],
  ['collect/git/a.ts', "await import('../../dialects/agentic/index.js');"],
  ['present/a.ts', "import '../collect/collect.js';"],
  ['present/a.ts', "import '../dialects/plain/index.js';"],
];
const ALLOWED = [
  ['model/a.ts', "import '../util/text.js'; import './unit.js';"],
  ['decide/unit/a.ts', "import type { Commit } from '@workflow-status/git-reader'; import '../graph/waves.js';"],
  ['decide/a.test.ts', "import 'node:fs';"],
  ['collect/a.ts', "import '../dialects/list.js'; import 'node:fs';"],
];

test("the linter refuses the imports that would mix the jobs of the sensor's folders", () => {
  const script = `
    import { ESLint } from 'eslint';
    const eslint = new ESLint({ ruleFilter: ({ ruleId }) => ruleId.startsWith('no-restricted-') });
    const refused = [];
    for (const [file, code] of JSON.parse(process.argv[1])) {
      const [{ errorCount, fatalErrorCount }] = await eslint.lintText(code, { filePath: 'libs/sensor/src/' + file });
      if (errorCount > fatalErrorCount) refused.push([file, code]);
    }
    console.log(JSON.stringify(refused));`;
  const args = ['--input-type=module', '-e', script, JSON.stringify([...REFUSED, ...ALLOWED])];
  expect(JSON.parse(execFileSync(process.execPath, args, { cwd: WORKSPACE }))).toEqual(REFUSED);
});
