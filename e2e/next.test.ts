import { afterEach, describe, expect, test } from '@jest/globals';
import { buildScenario, isolatedEnv, project, scratchDir, setStatus } from '@workflow-status/fixtures';
import { Ajv } from 'ajv';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { CLI, cli, cliProcess, scratchFile } from './support/cli.js';
import { awkwardProject, laneOf, output, TERMINAL_CODES } from './support/views.js';

const schema = createRequire(import.meta.url)('@workflow-status/sensor/next.schema.json');
const validate = new Ajv({ allowUnionTypes: true }).compile(schema);

/** An answer, which must fit the published schema. */
function answerOf(repo, ...args) {
  const answer = JSON.parse(output(repo, ['next', '--json', '--offline', ...args]));
  expect([validate(answer), validate.errors]).toEqual([true, null]);
  return answer;
}

const unitsOf = (items) => items.map(({ unit }) => unit);
const three = () => laneOf(['01-a', 'defined'], ['02-b', 'defined'], ['03-c', 'defined', '01']);
const lock = (tree, reason) => tree.git('worktree', 'lock', '--reason', reason, '.');

test('the text has the work with its place, then what needs a person, then who is working', () => {
  const { repo, flags } = buildScenario('demo');
  const text = output(repo, ['next', '--count', '3', ...flags]);
  expect(text.replace(/ on F2: .*/, ' on F2…'))
    .toBe(`work: 8 can run now, 2 need a person, 1 busy, 1 blocked, 3 merged, 1 shelved.

Can run now
  07-csv-export  a turn was interrupted on feat/07-csv-export
    /execute-phase 07 P2
    cheap model, on feat/07-csv-export in ${repo.dir}
  04-payment-links  has findings to fold (F1)
    /fold-findings
    cheap model, on feat/04-payment-links
  fix-43  is ready to be built
    /execute-phase --fix 43
    cheap model, on a new branch fix/43-rounding from origin/main
  … and 5 more with --count all

Merge, in this order
  1. 05-tax-rules  merge  waits for PR #22 to be merged  (unblocks 2)
     feat/05-tax-rules  since 2026-03-01  https://forge.example/acme/invoicing/pull/22

Needs a person
  06-reminders  decide  waits for a decision on F2…

Working
  13-credit-notes  on feat/13-credit-notes, locked: agent-2
`);
});

test('a unit, or that of the checkout, has the answer to itself', () => {
  const repo = three();
  expect(answerOf(repo, '03')).toMatchObject({ outlook: 'wait', work: [] });
  const tree = repo.worktree('feat/02-b');
  expect(unitsOf(answerOf(tree, '--here').work)).toEqual(['02-b']);
  expect(JSON.parse(output(tree, ['explain', '--json', '--offline'])).id).toBe('02-b');
});

test('--busy takes commas and repeats, and --fail-on sets the exit code', () => {
  const repo = three();
  for (const busy of [
    ['--busy', '1, b'],
    ['--busy', '01', '--busy', '02-b'],
  ]) {
    expect(answerOf(repo, ...busy)).toMatchObject({ outlook: 'wait', counts: { work: 0, busy: 2 } });
  }
  const failing = (outlooks) => cli(repo, ['next', '--offline', '--fail-on', outlooks]);
  expect(failing('done, Work')).toMatchObject({ status: 1, stdout: expect.stringMatching(/^work: /) });
  expect(failing('person').status).toBe(0);
});

test.each([
  [['next', '--here'], 'belongs to no unit'],
  [['explain'], 'belongs to no unit'],
  [['next', '01', '--here'], 'not both'],
  [['next', '01', '02'], 'name one unit'],
  [['next', '09'], "no unit is named '09'"],
  [['next', '09', '--watch'], "no unit is named '09'"],
  [['next', '--count', '0'], '--count must be'],
  [['next', '--count', 'few'], '--count must be'],
  [['next', '--fail-on', 'OK'], 'one of blocked, work, wait, person, done'],
  [['next', '--forge-interval', '5'], 'needs --watch'],
])('%j exits 2', (args, message) => {
  expect(cli(three(), [...args, '--offline'])).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});

test('no text of a document or a lock reaches the terminal as a control character', () => {
  const repo = awkwardProject();
  lock(repo.worktree('feat/2-unit'), 'me\u001b[2J\u202e\nyou');
  for (const format of [[], ['--json']]) {
    expect(output(repo, ['next', '--offline', ...format])).toMatch(/locked: me/);
    expect(output(repo, ['next', '--offline', ...format])).not.toMatch(TERMINAL_CODES);
  }
});

describe('with a dozen each of work, long jobs for a person and busy units', () => {
  function crowded(slug) {
    const status = (at) => (at >= 12 && at < 24 ? ['defined', '901 902 903 904'] : ['defined']);
    const repo = laneOf(...Array.from({ length: 36 }, (_, at) => [`${at + 1}-${slug}`, ...status(at)]));
    return [repo, '--busy', Array.from({ length: 12 }, (_, at) => at + 25).join()];
  }
  const lengths = ({ work, waiting, busy }) => [work.length, waiting.length, busy.length];
  const bytesOf = (repo, ...args) => Buffer.byteLength(output(repo, ['next', '--json', '--offline', ...args]));

  test('reasons are cut to stay under 4 kB, unless a count is given', () => {
    const asked = crowded('export-the-invoices');
    expect(bytesOf(...asked)).toBeLessThan(4000);
    const [cut, whole] = [answerOf(...asked), answerOf(...asked, '--count', '5')];
    expect([cut.work.length, lengths(whole)]).toEqual([5, [5, 10, 10]]);
    expect(cut.waiting[0].why).toMatch(/^needs its .*…$/);
    expect(whole.waiting[0].why).not.toContain('…');
    expect(lengths(answerOf(...asked, '--count', 'ALL'))).toEqual([12, 12, 12]);
  });

  test('then lists are, and never a command or a count', () => {
    const asked = crowded('x'.repeat(60));
    expect(bytesOf(...asked)).toBeLessThan(4000);
    expect(answerOf(...asked)).toMatchObject({
      work: expect.arrayContaining([expect.objectContaining({ command: `/unit-lane 1-${'x'.repeat(60)}` })]),
      counts: { work: 12, waiting: 12, busy: 12 },
    });
  });
});

test('only a command that prints an envelope loads the code for one', () => {
  const repo = three();
  function loadsValidator(...args) {
    const log = path.join(scratchDir(), 'loaded');
    const spy = `const fs = require('fs'), read = fs.readFileSync, files = [];
      fs.readFileSync = (file, ...rest) => (/\\.cjs$/.test(file) && files.push(file), read(file, ...rest));
      process.on('exit', () => fs.writeFileSync(${JSON.stringify(log)}, files.join('\\n')));`;
    cliProcess(repo, [...args, '--offline'], { NODE_OPTIONS: `--require ${scratchFile('spy.cjs', spy)}` });
    const files = fs.readFileSync(log, 'utf8').split('\n');
    return files.some((file) => fs.readFileSync(file, 'utf8').includes('function validateEnvelope'));
  }
  expect(loadsValidator('--json-only')).toBe(true);
  const light = [['next'], ['gate', '01'], ['explain', '01'], ['plan'], ['check']];
  expect(light.filter((args) => loadsValidator(...args))).toEqual([]);
});

describe('--watch', () => {
  const children = [];
  afterEach(() => children.splice(0).forEach((child) => child.kill('SIGKILL')));

  function watching(repo, ...args) {
    // Less than the minute after which a watch looks again unprompted.
    const options = { cwd: repo.dir, env: isolatedEnv(), timeout: 45_000 };
    const child = spawn(process.execPath, [CLI, 'next', '--watch', '--json', '--offline', ...args], options);
    children.push(child);
    const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
    return { exited: once(child, 'exit'), answer: async () => JSON.parse((await lines.next()).value) };
  }

  test('prints only when its own answer changes, and ends on --fail-on', async () => {
    const repo = three();
    const [ofOne, ofAll] = [watching(repo, '02', '--fail-on', 'done'), watching(repo)];
    expect([(await ofOne.answer()).outlook, (await ofAll.answer()).counts.busy]).toEqual(['work', 0]);
    lock(repo.worktree('feat/01-a'), 'agent 1');
    while ((await ofAll.answer()).counts.busy === 0);
    const other = repo.clone();
    setStatus(other, '02', 'done').commit().push();
    repo.git('fetch', '-q');
    expect((await ofOne.answer()).outlook).toBe('done');
    expect((await ofOne.exited)[0]).toBe(1);
  });

  test('notices that the process which holds a lock has died', async () => {
    const agent = spawn('sleep', ['120']);
    children.push(agent);
    const repo = project({ 'ROADMAP.md': '- [ ] Sign in\n' });
    lock(repo.worktree('feat/sign-in').write({ 'src/sign-in.ts': 'half' }), `agent (pid ${agent.pid})`);
    const run = watching(repo);
    expect(await run.answer()).toMatchObject({ outlook: 'wait', busy: [{ unit: 'sign-in' }] });
    agent.kill('SIGKILL');
    expect(await run.answer()).toMatchObject({ outlook: 'work', busy: [], work: [{ unit: 'sign-in', resume: true }] });
  });
});
