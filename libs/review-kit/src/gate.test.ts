import fs from 'node:fs';
import { beforeAll, beforeEach, describe, expect, test } from '@jest/globals';
import { diskState, Repo } from '@workflow-status/fixtures';
import { at, config, CONFIG, dirty, gate, line, machine, PLAN, STORE } from '../test/kit.js';
import { senseReviewKit } from './index.js';
import { hasReviewKit } from './presence.js';

const EVIDENCE = '.git/agent-workflow-core-evidence.jsonl';
const agy = (fields) => ({ backend: 'agy', verdict: 'SHIP', ...fields });
const project = (repo, env) => {
  const gitDir = repo.path('.git');
  return { ...at(repo, env), location: { top: repo.dir, gitDir, commonDir: gitDir } };
};

let repo;
let fingerprint;
const store = (...receipts) =>
  repo.write({ [STORE]: receipts.map((item) => (typeof item === 'string' ? item : line(fingerprint, item))).join('') });

describe('on one dirty tree', () => {
  beforeAll(async () => ({ repo, fingerprint } = await dirty()));
  beforeEach(() => repo.write({ [STORE]: null, [EVIDENCE]: null }));

  test.each([
    [[], 'fail', 'missing missing'],
    [[{}], 'pass', 'current missing'],
    [[agy({ verdict: ' Ship with Nits' })], 'pass', 'missing current'],
    [[{}, agy({ verdict: 'REWORK' })], 'fail', 'current current'],
    [[{ verdict: 'rethink' }, {}], 'pass', 'current missing'],
    [[{}, { verdict: 'revise', probe: true }], 'pass', 'current missing'],
    [[{}, agy({ verdict: 7 })], 'fail', 'current unrecognized-verdict'],
    [[{}, agy({ verdict: 'REWORK', grounded: false })], 'pass', 'current ungrounded'],
    [[{ probe: true }, agy({ fingerprint: 'f'.repeat(64) })], 'fail', 'probe stale'],
    [[{ probe: undefined }, agy({ probe: 0 })], 'fail', 'rejected rejected'],
    [[{ posture: undefined }, agy({ delivery: 'Inline' })], 'fail', 'rejected rejected'],
    [[{ posture: { model: 'm', effort: null } }, agy({ posture: [] })], 'fail', 'rejected rejected'],
    [[{ artifact: 'plan' }, agy({ fresh: false })], 'fail', 'stale stale'],
  ])('%j gives %s, with the states %s', async (receipts, decision, states) => {
    const result = await gate(store(...receipts));
    expect([result.decision, result.backends.map(({ state }) => state).join(' ')]).toEqual([decision, states]);
  });

  test('a ship with blocking findings, and a torn line after it, pass with warnings', async () => {
    expect(await gate(store('oops\n', { blocking: 2 }, '{"backend":"cod', { verdict: 'revise' }))).toMatchObject({
      decision: 'pass',
      warnings: [
        'the codex receipt on line 2 ships with 2 blocking finding(s)',
        'the codex receipt on line 2 is followed by the torn or foreign line 3, which may hide a later verdict',
        '2 line(s) of the receipts store are not receipts; the first is line 1',
      ],
    });
  });

  test('CRLF is harmless, and a BOM is named as the cause of a lost line', async () => {
    expect((await gate(store(line(fingerprint).replace('\n', '\r\n\r\n')))).decision).toBe('pass');
    const warnings = [expect.stringContaining('byte order mark')];
    expect(await gate(store('\uFEFF', {}))).toMatchObject({ decision: 'fail', warnings });
  });

  test.each([
    ['not valid UTF-8', () => fs.appendFileSync(store({}).path(STORE), Buffer.from([0xc3, 0x0a]))],
    ['a folder', () => fs.mkdirSync(repo.path(STORE))],
    ['a symbolic link', () => fs.symlinkSync('real', repo.write({ '.git/real': line(fingerprint) }).path(STORE))],
  ])('a store that is %s holds no receipt', async (cause, spoil) => {
    spoil();
    expect(await gate(repo)).toMatchObject({ decision: 'fail', warnings: [expect.stringContaining(`it is ${cause}`)] });
  });

  test('AW_REVIEW_RECEIPTS moves the store', async () => {
    repo.write({ '../moved.jsonl': line(fingerprint) });
    expect((await gate(repo, { AW_REVIEW_RECEIPTS: '../moved.jsonl' })).decision).toBe('pass');
  });

  test.each([
    [null, /is missing/],
    [{ extra: 1 }, /is invalid/],
    [{ findings: '\ud800' }, /is invalid/],
    [{ fingerprint: null }, /another fingerprint/],
    [{ findings: 'Verdict: revise\n' }, /its verdict is revise/],
    [{ findings: '[major] Leak\nVerdict: ship\n' }, /it has 1 blocking/],
    [{}, /^$/],
  ])('the finding manifest %j warns %s', async (fields, warning) => {
    const manifest = { schema: 1, backend: 'codex', nonce: 'n1', fingerprint, findings: 'Verdict: ship\n', ...fields };
    repo.write({ '.git/agent-workflow-finding-manifest-codex-n1.json': fields && JSON.stringify(manifest) });
    const { decision, warnings } = await gate(store({ nonce: 'n1' }));
    expect([decision, warnings.join()]).toEqual(['pass', expect.stringMatching(warning)]);
  });

  test('a nonce never becomes a path', async () => {
    expect((await gate(store({ nonce: '/../x' }))).warnings).toEqual([expect.stringContaining('invalid nonce')]);
  });

  test('the summary is small, printable and read without writing', async () => {
    fs.utimesSync(store({ verdict: 'ship\x1b[2J' }).path(PLAN), 1, 1);
    const before = diskState(repo.dir);
    expect(await senseReviewKit(project(repo))).toEqual({
      decision: 'fail',
      reason: 'the verdict of codex is not one that the kit recognises',
      recipe: 'reviewed',
      fingerprint,
      backends: [
        { backend: 'codex', state: 'unrecognized-verdict', verdict: 'ship\uFFFD[2J' },
        { backend: 'agy', state: 'missing', verdict: null },
      ],
      warnings: [],
    });
    expect(diskState(repo.dir)).toEqual(before);
  });

  test('with no git to ask, the decision is unknown', async () => {
    expect(await senseReviewKit(project(repo, { PATH: repo.home }))).toMatchObject({
      decision: 'unknown',
      fingerprint: null,
    });
  });
});

test.each([['council'], [['agy-review', 'security', 'codex-review']]])(
  '%j needs both backends, or a degrade record',
  async (review) => {
    ({ repo, fingerprint } = await dirty(review));
    const record = { schema: 1, kind: 'degrade', backend: 'agy', reason: 'quota', fingerprint, timestamp: 'now' };
    const withEvidence = (fields, tail = '') =>
      gate(repo.write({ [EVIDENCE]: `${JSON.stringify({ ...record, ...fields })}\n${tail}` }));
    expect(await gate(store({}))).toMatchObject({ decision: 'fail', recipe: 'council' });
    expect((await withEvidence({ fingerprint: 'other' })).decision).toBe('fail');
    expect((await withEvidence({}, '{"schema":1}\n')).warnings).toEqual([
      expect.stringContaining('line 2 of the evidence'),
    ]);
    expect((await withEvidence({})).decision).toBe('pass');
    expect((await gate(store({}, agy({ verdict: 'REWORK' })))).reason).toMatch(/^agy vetoed/);
  },
);

test.each([
  [{ [CONFIG]: config('solo') }, 'pass', /solo/],
  [{ [CONFIG]: config(['security']) }, 'pass', /solo/],
  [{ [CONFIG]: '{}' }, 'pass', /solo/],
  [{ [CONFIG]: config('pair') }, 'fail', /^docs\/ai\/orchestration\.json: /],
  [
    { [PLAN]: null, 'docs/plans/queue.md': '', 'docs/plans/EXECUTE-a.md': '', 'docs/plans/a-handoff.md': '' },
    'pass',
    /no plan/,
  ],
  [{ 'app.js': 'old\n' }, 'pass', /clean/],
  [{ '.git/agent-workflow-flow.jsonl': '' }, 'unknown', /flow store.*would fail/],
  [{ [CONFIG]: config('solo', { execute: 'delegated' }) }, 'unknown', /delegated.*would pass/],
  [{ [CONFIG]: config('reviewed', { execute: 'delegated' }) }, 'fail', /no review covers/],
])('with no receipt, %j gives %s', async (files, decision, reason) => {
  expect(await gate((await dirty()).repo.write(files))).toMatchObject({
    decision,
    reason: expect.stringMatching(reason),
  });
});

test('a ready bridge makes review the default', async () => {
  ({ repo } = await dirty());
  expect(await gate(repo.write({ [CONFIG]: null }), machine({ agy: 5 }))).toMatchObject({
    decision: 'fail',
    recipe: 'reviewed',
  });
});

test('a linked worktree has a store of its own', async () => {
  ({ repo, fingerprint } = await dirty());
  const other = store({}).worktree('side').write({ 'app.js': 'new\n' });
  expect(await gate(other)).toMatchObject({ decision: 'fail', fingerprint, store: { receipts: 0 } });
});

test('the kit is in use only where a store or a configuration exists', async () => {
  repo = Repo.init().write({ docs: 'a file' });
  expect(await senseReviewKit(project(repo))).toBeNull();
  expect(hasReviewKit(project(repo.write({ [STORE]: '' })))).toBe(true);
  expect(hasReviewKit(project(Repo.init().write({ [CONFIG]: '{}' })))).toBe(true);
});
