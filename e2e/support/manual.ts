// Reading the manual, and doing what it says.
import { expect } from '@jest/globals';
import { isolatedEnv, scratchDir } from '@workflow-status/fixtures';
import MarkdownIt from 'markdown-it';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { CLI, WORKSPACE } from './cli.js';

export const readPage = (page) => fs.readFileSync(path.join(WORKSPACE, page), 'utf8');

export const tokensOf = (page) => new MarkdownIt({ html: true }).parse(readPage(page), {});

/** A page's code blocks in one language. */
export const blocksOf = (page, language) =>
  tokensOf(page)
    .filter(({ type, info }) => type === 'fence' && info === language)
    .map(({ content }) => content);

/** Runs a command line in a repository, where `workflow-status` is this checkout's, with or without `npx --no --`. */
export function shell(repo, line) {
  const bin = scratchDir();
  fs.symlinkSync(CLI, path.join(bin, 'workflow-status'));
  const script = `npx() { [ "$1 $2" = '--no --' ] && shift 2 && "$@"; }; exec 2>&1; ${line}`;
  const env = isolatedEnv({ PATH: bin + path.delimiter + process.env.PATH });
  return spawnSync('sh', ['-c', script], { cwd: repo.dir, env, encoding: 'utf8' });
}

/** `…` stands for any text. */
export const asPattern = (shown) =>
  new RegExp(`^${shown.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/…(?:\n(?!$))?/g, '[^]*')}$`);

/** Types each `$` line of a page's console blocks, and expects what the page shows under it. */
export function replay(repo, page) {
  const steps = blocksOf(page, 'console').join('').split(/^\$ /m).slice(1);
  expect(steps).not.toEqual([]);
  for (const step of steps) {
    const [line, ...shown] = step.split('\n');
    expect({ line, output: shell(repo, line).stdout }).toEqual({
      line,
      output: expect.stringMatching(asPattern(shown.join('\n'))),
    });
  }
}
