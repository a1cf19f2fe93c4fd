// A coding agent with no model. It does what the words of its command say, and nothing more.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { codeOf, PLAN, type Script, type TurnRecord } from './script.js';

const STATUS_FILES = '.workflow-status';

const { api, token, journal, edits } = JSON.parse(process.env['NIGHT'] ?? '') as Script;
const { WORKFLOW_UNIT: unit = '', WORKFLOW_ACTION: action = '' } = process.env;
const [command = ''] = (process.argv.at(-1) ?? '').split('\n');
const record: TurnRecord = { unit, action, idle: true, conflicts: [] };

const git = (...args: string[]) => execFileSync('git', args, { encoding: 'utf8' }).trim();
const read = (file: string) => fs.readFileSync(file, 'utf8');

function write(file: string, text: string): void {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
}

function markRow(id: string): void {
  write(PLAN, read(PLAN).replace(new RegExp(`^(\\| ${parseInt(id, 10)} .*)planned`, 'm'), '$1done'));
}

function build(): void {
  const other = edits[unit];
  write(codeOf(unit), `export const owner = '${unit}';\n`);
  if (other) write(codeOf(other), read(codeOf(other)).replace(other, `${other} and ${unit}`));
  const statusFile = /\.workflow-status\/[\w-]+\.md/.exec(command)?.[0];
  if (statusFile) write(statusFile, 'done\n');
  else markRow(unit);
}

function recordStatuses(): void {
  for (const name of fs.existsSync(STATUS_FILES) ? fs.readdirSync(STATUS_FILES) : []) {
    const file = path.join(STATUS_FILES, name);
    if (read(file) !== 'done\n') continue;
    markRow(name);
    fs.rmSync(file);
  }
}

/** In code it keeps its own side, and in the plan every row that either side has done. */
function merge(named: string): void {
  const ref = named === 'the default branch' ? 'origin/main' : named;
  spawnSync('git', ['merge', '--no-edit', ref]);
  record.conflicts = git('diff', '--name-only', '--diff-filter=U').split('\n').filter(Boolean);
  for (const file of record.conflicts) git('checkout', '--ours', '--', file);
  if (!record.conflicts.includes(PLAN)) return;
  for (const [, id = ''] of git('show', `${ref}:${PLAN}`).matchAll(/^\| (\d+) .*done/gm)) markRow(id);
}

/** Resolves to whether it is new. */
async function openPull(): Promise<boolean> {
  const head = git('branch', '--show-current');
  const response = await fetch(`${api}/pulls`, {
    method: 'POST',
    headers: { authorization: `token ${token}`, 'content-type': 'application/json' },
    body: JSON.stringify({ head, base: 'main', title: head }),
  });
  if (response.ok || response.status === 409) return response.ok;
  throw new Error(`the forge refused the pull request: ${response.status} ${await response.text()}`);
}

const tips = () =>
  git('rev-parse', 'HEAD') + git('for-each-ref', `refs/remotes/origin/${git('branch', '--show-current')}`);

const before = tips();
try {
  const toMerge = /\bmerge (the default branch|\S+) into\b/i.exec(command)?.[1];
  if (toMerge) merge(toMerge);
  if (action === 'build') build();
  if (action === 'record') recordStatuses();
  if (action === 'fix-ci') fs.appendFileSync(codeOf(unit), '// Another try.\n');
  if (git('status', '--porcelain') !== '' || record.conflicts.length > 0) {
    git('add', '--all');
    git('commit', '--quiet', '--message', `${action} ${unit}`);
  }
  if (/\bpush\b/i.test(command)) git('push', '--quiet', '--set-upstream', 'origin', 'HEAD');
  const opened = /\bopen (?:a|its|the) pull request/i.test(command) && (await openPull());
  record.idle = !opened && tips() === before;
} finally {
  fs.appendFileSync(journal, `${JSON.stringify(record)}\n`);
}
