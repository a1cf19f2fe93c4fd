import { expect, test } from '@jest/globals';
import { buildScenario, project, ROADMAP, roadmapOf } from '@workflow-status/fixtures';
import fs from 'node:fs';
import { CLI, cli } from './support/cli.js';

test('check lists every fault with its file and line, and exits 1', () => {
  const { repo } = buildScenario('faulty-roadmap');
  const { status, stdout } = cli(repo, ['check']);
  const errors = [...stdout.matchAll(/^docs\/features\/ROADMAP.md:(\d+): error: .* \[(.*)\]$/gm)].map(
    ([, line, code]) => `${line} ${code}`,
  );
  expect(status).toBe(1);
  expect(errors).toEqual([
    '5 dependency-cycle',
    '6 dependency-cycle',
    '7 unknown-dependency',
    '8 duplicate-number',
    '9 duplicate-number',
    '10 unsafe-slug',
  ]);
  expect(JSON.parse(cli(repo, ['check', '--json']).stdout)).toEqual({
    passed: false,
    diagnostics: JSON.parse(cli(repo, ['--json-only']).stdout).detail.diagnostics,
  });
});

test('a warning fails only under --strict', () => {
  const repo = project({ [ROADMAP]: roadmapOf(['01-a', 'defined']) });
  expect([cli(repo, ['check']).status, cli(repo, ['check', '--strict']).status]).toEqual([0, 1]);
  expect(cli(buildScenario('demo').repo, ['check', '--strict'])).toMatchObject({
    status: 0,
    stdout: 'No problems in the documents.\n',
  });
});

test('a missing roadmap fails', () => {
  expect(cli(project({}), ['check'])).toMatchObject({ status: 1, stdout: expect.stringContaining('no roadmap') });
});

test('annotations name the file from the top of the repository, and are escaped', () => {
  const repo = project({ [`a,b/${ROADMAP}`]: roadmapOf(['01-a', '100%']) });
  expect(cli(repo, ['check', '--root', 'a,b', '--format', 'github']).stdout).toMatch(
    /^::warning file=a%2Cb\/docs\/features\/ROADMAP.md,line=5,title=unknown-status::.*100%25/,
  );
});

test('as a pre-commit hook it refuses a fault, and lets its repair through', () => {
  const repo = project({ [ROADMAP]: roadmapOf(['01-a', 'done', '77']) }).write({
    '.git/hooks/pre-commit': `#!/bin/sh\nexec "${process.execPath}" "${CLI}" check\n`,
  });
  fs.chmodSync(repo.path('.git/hooks/pre-commit'), 0o755);
  expect(() => repo.commit({ [ROADMAP]: roadmapOf(['01-a', 'done', '77'], ['02-b', 'idea']) })).toThrow(/77/);
  expect(() => repo.commit({ [ROADMAP]: roadmapOf(['01-a', 'done'], ['02-b', 'idea', '88']) })).toThrow(/88/);
  expect(repo.commit({ [ROADMAP]: roadmapOf(['01-a', 'done']) }).git('rev-list', '--count', 'HEAD')).toBe('2');
});

test('gate exits 0 or 1, with the reason', () => {
  const { repo, flags } = buildScenario('demo');
  expect(cli(repo, ['gate', '08', ...flags])).toMatchObject({ status: 0, stdout: '08-recurring is startable\n' });
  const refused = cli(repo, ['gate', 'tax-rules', '--until', 'merged', '--json', ...flags]);
  expect([refused.status, JSON.parse(refused.stdout)]).toEqual([
    1,
    {
      unit: '05-tax-rules',
      until: 'merged',
      notes: [],
      passed: false,
      reason: '05-tax-rules is not merged: it waits for PR #22 to be merged',
    },
  ]);
});
