import { expect, test } from '@jest/globals';
import {
  buildScenario,
  isolatedEnv,
  project,
  ROADMAP,
  roadmapOf,
  scratchDir,
  STATE_LEDGER,
  tasksOf,
} from '@workflow-status/fixtures';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { CLI, WORKSPACE } from './support/cli.js';

const [, DRIVER] = /^```js\n([^]*?)^```$/m.exec(fs.readFileSync(path.join(WORKSPACE, 'docs/driver.md'), 'utf8'));

const AGENT = `#!/bin/sh -e
echo "$(basename "$PWD") $(git branch --show-current) $1 $2"
save() { git add -A; git commit -qm Work; git push -qu origin HEAD; }
edit() { sed "$1" "$2" > "$2.new"; mv "$2.new" "$2"; }
mark() { edit "/^| $1 /s/| [a-z-]* | \\([—0-9]*\\) | Some/| $2 | \\1 | Some/" ${ROADMAP}; }
`;

/** Runs the driver of the page. The stand-in agent prints where it is and what it was given, and then does `work`. */
function drive(repo, work, flags = ['--offline']) {
  const bin = scratchDir();
  fs.writeFileSync(path.join(bin, 'driver.mjs'), DRIVER);
  fs.writeFileSync(path.join(bin, 'agent'), AGENT + work, { mode: 0o755 });
  fs.symlinkSync(CLI, path.join(bin, 'workflow-status'));
  const env = isolatedEnv({ PATH: bin + path.delimiter + process.env.PATH });
  const args = [path.join(bin, 'driver.mjs'), ...flags];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: repo.dir, env, encoding: 'utf8' });
  expect(stderr).toBe('');
  return { status, lines: stdout.trimEnd().split('\n') };
}

const start = (files = {}) => project({ [ROADMAP]: roadmapOf(['01-login', 'idea']), ...files });

test('it takes two units to their merge, through a crash and a switch of branch', () => {
  const repo = project({
    [ROADMAP]: roadmapOf(['01-login', 'planned'], ['02-search', 'idea', '01']),
    'docs/features/01-login/TASKS.md': tasksOf('.'),
    'docs/features/02-search/TASKS.md': tasksOf('.'),
  });
  const work = `
    case "$2" in
      '/unit-lane 01-login') git switch -qc feat/01-login; mark 01 in-progress; save; git switch -q main ;;
      '/unit-lane 02-search') git switch -qc feat/02-search; mark 02 in-progress; save; echo half > src/search.ts; exit 1 ;;
      /execute-phase*) unit=$(basename "$(git branch --show-current)"); echo whole > "src/$unit.ts"
        edit 's/\\[ \\]/[x]/' "docs/features/$unit/TASKS.md"; mark "\${unit%%-*}" done; save ;;
      /review-change) branch=$(git branch --show-current); git switch -q main; git merge -q "$branch"; git push -q; git switch -q "$branch" ;;
    esac`;
  expect(drive(repo, work, ['--offline', '--dialect', 'lane'])).toEqual({
    status: 0,
    lines: [
      'repo main strong /unit-lane 01-login',
      'repo feat/01-login cheap /execute-phase 01 P1',
      'repo feat/01-login strong /review-change',
      'repo main strong /unit-lane 02-search',
      'repo feat/02-search cheap /execute-phase 02 P1',
      'repo feat/02-search strong /review-change',
      expect.stringContaining('2 features merged'),
    ],
  });
});

test('it resumes a turn in the worktree where it died, and stops at a question', () => {
  const { repo } = buildScenario('lane');
  expect(drive(repo, 'echo stray > ../repo/stray.txt')).toEqual({
    status: 3,
    lines: ['feat-12-cache feat/12-cache cheap /execute-phase 12 P2', expect.stringContaining('main')],
  });
});

test('it has a missing ledger made, and stops when a turn leaves its unit where it was', () => {
  const work = `if [ "$2" = /discover-repository-state ]; then mkdir docs/workflow; echo 'Status: frozen' > ${STATE_LEDGER}; save; fi`;
  expect(drive(start({ [STATE_LEDGER]: null }), work)).toEqual({
    status: 4,
    lines: [
      'repo main strong /discover-repository-state',
      'repo main strong /design-feature 01-login',
      expect.stringContaining("01-login still 'idea'"),
    ],
  });
});

test('it starts no agent while the forge cannot be read', () => {
  expect(drive(start(), '', ['--forge-file', 'absent.json'])).toEqual({
    status: 1,
    lines: [expect.stringContaining('--forge-file')],
  });
});
