import fs from 'node:fs';
import path from 'node:path';
import { isolatedEnv, Repo, scratchDir } from '@workflow-status/fixtures';
import { checkGate } from '../src/index.js';

export const STORE = '.git/agent-workflow-review-receipts.jsonl';
export const CONFIG = 'docs/ai/orchestration.json';
export const PLAN = 'docs/plans/search.md';

/** A machine with no bridge installed. */
export const at = (repo, env = {}) => ({ cwd: repo.dir, env: isolatedEnv({ HOME: repo.home, ...env }) });
export const gate = (repo, env) => checkGate(at(repo, env));
export const config = (review, rest) => JSON.stringify({ 'plan-execution': { review, ...rest } });

/** A plan is in flight, and one tracked file is edited. */
export async function dirty(review = 'reviewed') {
  const repo = Repo.init().commit({ [CONFIG]: config(review), [PLAN]: '# Search\n', 'app.js': 'old\n' });
  return { repo, fingerprint: (await gate(repo.write({ 'app.js': 'new\n' }))).fingerprint };
}

export const line = (fingerprint, fields) =>
  `${JSON.stringify({
    artifact: 'code',
    fresh: true,
    fingerprint,
    backend: 'codex',
    verdict: 'ship',
    grounded: true,
    probe: false,
    durationS: 10,
    blocking: 0,
    posture: { model: 'large' },
    delivery: 'inline',
    ...fields,
  })}\n`;

const FILES = {
  codex: ['codex-cli-bridge', 'bin/codex', '.codex/auth.json', 'bin/codex-exec', 'bin/codex-review'],
  agy: [
    'antigravity-cli-bridge',
    'bin/agy',
    '.gemini/antigravity-cli/antigravity-oauth-token',
    'bin/agy-run',
    'bin/agy-review',
  ],
};

/** The environment of a machine with these bridges, each installed up to a number of its five parts. */
export function machine(parts) {
  const home = scratchDir();
  const put = (name, content = '') => {
    fs.mkdirSync(path.dirname(path.join(home, name)), { recursive: true });
    fs.writeFileSync(path.join(home, name), content, { mode: 0o755 });
  };
  for (const [backend, count] of Object.entries(parts)) {
    const [name, ...files] = FILES[backend].slice(0, count);
    put(`.claude/skills/${name}/SKILL.md`);
    put(`.claude/skills/${name}/capability.json`, JSON.stringify({ kind: 'execution-backend', name }));
    for (const file of files) put(file);
  }
  const git = process.env.PATH.split(path.delimiter)
    .map((dir) => path.join(dir, 'git'))
    .find(fs.existsSync);
  fs.mkdirSync(path.join(home, 'bin'), { recursive: true });
  fs.symlinkSync(git, path.join(home, 'bin/git'));
  return { HOME: home, PATH: path.join(home, 'bin') };
}
