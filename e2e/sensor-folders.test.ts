import { expect, test } from '@jest/globals';
import { execFileSync } from 'node:child_process';
import { WORKSPACE } from './support/cli.js';

const REFUSED = [
  ['model/a.ts', "import type { A } from '../decide/assess.js';"],
  ['read/a.ts', "import '../resolve/resolve.js';"],
  ['read/a.ts', "import '../decide/assess.js';"],
  ['read/a.ts', "import '../present/render.js';"],
  ['read/git/a.ts', "await import('../../dialects/agentic/index.js');"],
  ['resolve/a.ts', "import '../decide/assess.js';"],
  ['resolve/units/a.ts', "import type { A } from '../../read/documents.js';"],
  ['resolve/a.ts', "import 'node:fs';"],
  ['resolve/a.ts', "import '../dialects/plain/index.js';"],
  ['decide/unit/a.ts', "import '../../read/git/refs.js';"],
  ['decide/a.ts', "import '../resolve/resolve.js';"],
  ['decide/a.ts', "export * from '../present/render.js';"],
  ['decide/a.ts', "import '../dialects/list.js';"],
  ['decide/a.ts', "import 'node:fs/promises';"],
  ['decide/a.ts', "import { readForge } from '@workflow-status/forge-client';"],
  ['present/a.ts', "import '../read/forge.js';"],
  ['present/next/a.ts', "import type { A } from '../../decide/assess.js';"],
  ['present/a.ts', "import '../dialects/list.js';"],
  ['dialects/plain/a.ts', "import 'node:child_process';"],
  ['dialects/plain/a.ts', "await import('@workflow-status/git-reader');"],
  ['dialects/plain/a.ts', "import '../../decide/assess.js';"],
];
const ALLOWED = [
  ['model/a.ts', "import '../util/text.js'; import './unit.js';"],
  ['decide/unit/a.ts', "import type { Commit } from '@workflow-status/git-reader'; import '../graph/waves.js';"],
  ['decide/a.test.ts', "import 'node:fs';"],
  ['read/a.ts', "import 'node:fs';"],
  ['resolve/a.ts', "import '../dialects/detect.js';"],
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
