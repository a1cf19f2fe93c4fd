import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

/** Jest's global set-up: all repositories of one run go into a folder that is removed when the run ends. */
export default function setUp() {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'workflow-status-tests-'));
  process.env.FIXTURE_SCRATCH = scratch;
  process.on('exit', () => fs.rmSync(scratch, { recursive: true, force: true }));
}
