import { expect, test } from '@jest/globals';
import { buildScenario, isolatedEnv, scratchDir } from '@workflow-status/fixtures';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { CLI, cli } from './support/cli.js';

const { repo } = buildScenario('lane');

/** Runs a shell script in the repository. There, `sense` is the CLI and `$OUT` an empty folder. */
function sh(script) {
  const out = scratchDir();
  const env = isolatedEnv({ NODE: process.execPath, CLI, OUT: out, REPO: repo.dir });
  const args = ['-c', `sense() { $AS "$NODE" "$CLI" --json-only --offline "$@"; }; ${script}`];
  const { status, stderr } = spawnSync('sh', args, { cwd: repo.dir, env, encoding: 'utf8', timeout: 60_000 });
  return { status, stderr, read: (name) => fs.readFileSync(path.join(out, name), 'utf8') };
}

const oneLine = (text) => ({ status: 1, stderr: expect.stringMatching(new RegExp(`^workflow-status: ${text}.*\n$`)) });
const linuxTest = process.platform === 'linux' ? test : test.skip;

linuxTest.each(['', '--watch'])('a full disk is one line and exit 1 %s', (flag) => {
  expect(sh(`sense ${flag} > /dev/full`)).toMatchObject(oneLine('the output cannot be written: ENOSPC'));
});

test('so is a file that takes only a part of the answer', () => {
  expect(sh('ulimit -f 1; sense > "$OUT/status.json"')).toMatchObject(oneLine('the output cannot be written: EFBIG'));
});

test('so is a current folder that is gone', () => {
  expect(sh('cd "$OUT"; rmdir "$OUT"; sense --root "$REPO"')).toMatchObject(oneLine('the current folder cannot'));
});

linuxTest('the answer goes to a file in a folder that the user cannot enter', () => {
  // Root enters any folder, until it gives up the right to.
  const as = process.getuid() === 0 ? 'setpriv --bounding-set=-dac_override,-dac_read_search' : '';
  const { read, ...result } = sh(
    `exec > "$OUT/status.json"; chmod 0 "$OUT"; trap 'chmod 700 "$OUT"' EXIT; AS="${as}" sense`,
  );
  expect(result).toEqual({ status: 0, stderr: '' });
  expect(read('status.json')).toBe(cli(repo, ['--json-only', '--offline']).stdout);
});

test('or to a file that has been deleted', () => {
  expect(sh('exec > "$OUT/status.json"; rm "$OUT/status.json"; sense')).toMatchObject({ status: 0, stderr: '' });
});
