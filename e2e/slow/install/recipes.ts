// What the docs tell a user to paste, taken from the docs.
import { beforeAll, expect, test } from '@jest/globals';
import { ROADMAP, roadmapOf } from '@workflow-status/fixtures';
import fs from 'node:fs';
import { attempt, binOf, run, runtime } from './shell.js';
import { CLI_PACKAGE } from './stage.js';

export function recipes(stage) {
  let repo, worktree;

  beforeAll(() => {
    repo = stage.consumer([stage.tarballOf(CLI_PACKAGE)], {
      '.workflow-status.json': '{ "dialect": "lane" }',
      [ROADMAP]: roadmapOf(['01-accounts', 'defined']),
      'scripts/workflow-status.mjs': stage.recipe('docs/kits/migrating.md', "'--json-only'"),
    });
    worktree = repo.worktree('feat/01-accounts');
  });

  test.each(['node', 'bun'])("the CLI takes the place of the skill pack's script, under %s", (name) => {
    const program = name === 'node' ? process.execPath : runtime(name);
    for (const { dir } of [repo, worktree]) {
      const answer = run(dir, program, 'scripts/workflow-status.mjs', '--compact', '--offline');
      expect(answer).toBe(run(dir, binOf(repo.dir, 'workflow-status'), '--json-only', '--compact', '--offline'));
      expect(JSON.parse(answer).next.recommended).toBe('/unit-lane 01-accounts');
    }
    expect(attempt(repo.dir, program, 'scripts/workflow-status.mjs', '--no-such-flag').status).toBe(2);
  });

  test('the pre-commit hook checks the worktree that commits, also a new one with nothing installed', () => {
    fs.mkdirSync(repo.path('.git/hooks'), { recursive: true });
    fs.writeFileSync(repo.path('.git/hooks/pre-commit'), stage.recipe('docs/guides/gates.md', '#!/bin/sh'), {
      mode: 0o755,
    });
    const commit = (place, dependsOn) => {
      place.write({ [ROADMAP]: roadmapOf(['01-accounts', 'defined'], ['02-cart', 'defined', dependsOn]) });
      return attempt(place.dir, 'git', 'commit', '-am', 'Plan the cart');
    };
    for (const place of [worktree, repo]) {
      expect(commit(place, '09')).toMatchObject({ status: 1, output: expect.stringContaining('unknown-dependency') });
      expect(commit(place, '01')).toMatchObject({ status: 0 });
    }
  });
}
