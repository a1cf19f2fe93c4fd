import { describe, expect, test } from '@jest/globals';
import { DESIGNED_SPEC, doneWith, findingsOf, reviewMark, tasksOf } from '@workflow-status/fixtures';
import fs from 'node:fs';
import {
  ask,
  BRANCH,
  buildPhase,
  built,
  DIR,
  entryOf,
  finding,
  FINDINGS,
  ID,
  notesOf,
  openPull,
  planned,
  SPEC,
  STAGED,
  TASKS,
  underway,
} from './scenes.js';

const mark = (repo, ...rows) => repo.commit({ [FINDINGS]: findingsOf(...rows, reviewMark(repo.head)) }).push();
const triggers = ({ next }) => next.suggested.map(({ trigger }) => trigger);

function mergeMainIn(repo, files) {
  repo.checkout('main').commit(files).push().checkout(BRANCH).git('merge', '-q', '--no-edit', 'main');
  return repo.push();
}

describe('a review mark', () => {
  test.each([
    ['holds across its own commit', (repo) => repo, false, '/audit-pr 9'],
    [
      'holds across code, which is reviewed all the same',
      (repo) => repo.commit({ 'src/late.ts': '' }),
      false,
      '/review-change',
    ],
    ['ends with an edit of the SPEC', (repo) => repo.commit({ [SPEC]: 'new' }), true, '/review-change'],
    [
      'ends with an edit that is reverted',
      (repo) => repo.commit({ [SPEC]: 'new' }).commit({ [SPEC]: DESIGNED_SPEC }),
      true,
      '/review-change',
    ],
    [
      'ends with a guide that a merge brings in',
      (repo) => mergeMainIn(repo, { 'AGENTS.md': 'Be brief.' }),
      true,
      '/review-change',
    ],
    ['holds across a merge of other files', (repo) => mergeMainIn(repo, { 'src/other.ts': '' }), false, '/audit-pr 9'],
    [
      'ends with a newer mark for an unknown commit',
      (repo) => repo.commit({ [FINDINGS]: findingsOf(reviewMark(repo.head), reviewMark('a'.repeat(40))) }),
      true,
      '/review-change',
    ],
  ])('%s', async (_, change, pending, recommended) => {
    const repo = change(mark(built(doneWith(9))))
      .push()
      .checkout('main');
    const envelope = await ask(repo, { snapshot: { pulls: [openPull(repo)] } });
    expect(entryOf(envelope)).toMatchObject({ review_pending: pending, review: { terminal_done: !pending } });
    expect(envelope.next.recommended).toBe(recommended);
  });

  test('does not cover a head that has not been fetched', async () => {
    const repo = mark(built(doneWith(9)));
    const envelope = await ask(repo, { snapshot: { pulls: [openPull(repo, { headSha: 'b'.repeat(40) })] } });
    expect([envelope.next.recommended, notesOf(envelope)]).toEqual([
      '/review-change',
      expect.stringContaining('git fetch'),
    ]);
  });

  test('in the log of a lane document is compared by content', async () => {
    const doc = (objective, log = '') =>
      `# Search\n## Specs\n${objective}\n## Tasks\n- [x] P1 — index\n## Findings\n## Log\n${log}`;
    const repo = built('done', { [TASKS]: null, [SPEC]: doc('Fast.') });
    const log = `- **R1** — 2026-03-01, review at HEAD ${repo.head} · verdict REVIEW-PASS · cycle 1\n`;
    expect((await ask(repo.commit({ [SPEC]: doc('Fast.', log) }).push())).gates.review_pending).toBe(false);
    expect((await ask(repo.commit({ [SPEC]: doc('Slow.', log) }).push())).gates.review_pending).toBe(true);
  });

  test('is not asked of a unit with no commits', async () => {
    expect((await ask(planned().branch(BRANCH))).gates).toEqual({
      verification: null,
      review_pending: null,
      audit_pending: null,
    });
  });
});

test.each([
  [0, 'green'],
  [2, 'red'],
])('a gate run with exit %d holds for its commit alone', async (exit, verification) => {
  const repo = underway();
  repo.write({ [FINDINGS]: findingsOf(['GATE-RAN', `HEAD ${repo.head}`, 'npm test', `exit ${exit}`]) });
  expect((await ask(repo)).gates.verification).toBe(verification);
  expect((await ask(repo.commit())).gates.verification).toBeNull();
});

describe('findings', () => {
  const replan = finding('F2', { route: 'replan-in-unit' });
  const decision = finding('F3', { kind: 'decision-required' });
  const product = finding('F4', { route: 'product owner: reword AC1' });

  test.each([
    [[finding('F1')], '/fold-findings', ['/fold-findings'], 0],
    [[finding('F1'), replan], '/unit-lane 04-search', ['/unit-lane 04-search'], 0],
    [[product], '/unit-lane 04-search', ['/unit-lane 04-search'], 0],
    [[finding('F1'), decision], '/workflow-status', [], 1],
    [[replan, decision], '/workflow-status', ['/unit-lane 04-search'], 1],
    [
      [
        finding('F5', { kind: 'postpone' }),
        finding('F6', { kind: 'postpone', route: 'see #70' }),
        finding('F7', { folded: 'yes' }),
      ],
      '/audit-pr',
      [],
      1,
    ],
  ])('route a reviewed unit (%#)', async (rows, recommended, suggested, untriaged) => {
    const { next, findings } = await ask(mark(built(), ...rows));
    expect([next.recommended, next.suggested.map(({ command }) => command), findings.untriaged]).toEqual([
      recommended,
      suggested,
      untriaged,
    ]);
  });

  test('a replan waits while a phase is open or a review is pending', async () => {
    const repo = mark(built(), replan)
      .commit({ [TASKS]: tasksOf('xx', 'xx', 'xx', '.') })
      .push();
    expect((await ask(repo)).next.recommended).toBe('/execute-phase 04 P4');
    expect((await ask(repo.commit({ [TASKS]: tasksOf('xx', 'xx', 'xx', 'x') }).push())).next.recommended).toBe(
      '/review-change',
    );
  });

  test('an unknown severity leaves the list, with a note, and still routes', async () => {
    const envelope = await ask(mark(built(), finding('F1', { severity: 'spicy' })));
    expect([envelope.findings.fix_now, envelope.next.recommended]).toEqual([[], '/fold-findings']);
    expect(notesOf(envelope)).toContain(`${DIR}: dropped review-findings row 'F1' — severity 'spicy' is outside`);
  });

  test('a ledger saved as UTF-16 stops its unit, and an empty one is pointed out', async () => {
    const utf16 = await ask(built('done', { [FINDINGS]: Buffer.from(findingsOf(finding('F1')), 'utf16le') }));
    expect(utf16).toMatchObject({ blockers: [{ kind: 'substrate', id: ID }], next: { reason: 'idle' } });
    expect((await ask(built('done', { [FINDINGS]: '' }))).detail.diagnostics).toMatchObject([
      { code: 'document-empty', file: FINDINGS },
    ]);
  });

  test('a ledger that cannot be read stops its unit rather than skip a fold', async () => {
    const repo = built();
    fs.mkdirSync(repo.path(FINDINGS));
    expect(await ask(repo)).toMatchObject({
      blockers: [{ kind: 'substrate', id: ID }],
      next: { reason: 'idle' },
      detail: { diagnostics: [{ code: 'document-unreadable' }] },
    });
  });
});

describe('suggestions', () => {
  const layered = tasksOf('..', '..', '..')
    .replace('Part 1\n', 'Part 1\nLayer: domain.\n')
    .replace('Part 2\n', 'Part 2\nLayer: api.\n');

  test('checkpoint triggers fire after the phase, and stop at a checkpoint or a mark', async () => {
    const repo = buildPhase(
      planned({ [TASKS]: layered })
        .branch(BRANCH)
        .commit({ 'db/migrations/1.sql': 'DROP TABLE a;\n' }),
      1,
    ).push();
    const fired = [
      'layer boundary: next phase declares api, this one was domain',
      'sensitivity: phase touched destructive migrations (db/migrations/1.sql)',
    ];
    expect(triggers(await ask(repo))).toEqual(fired);
    const checkpoint = repo.head.slice(0, 7);
    const envelope = await ask(repo.commit({ [`${DIR}/progress.md`]: `Last reviewed: ${checkpoint}\n` }).push());
    expect([triggers(envelope), entryOf(envelope).review]).toMatchObject([
      [],
      { last_checkpoint_sha: checkpoint, unreviewed_diff: { lines: 1, files: 1 } },
    ]);
    const lost = await ask(repo.commit({ [`${DIR}/progress.md`]: 'Last reviewed: abcdef0\n' }).push());
    expect([triggers(lost), notesOf(lost)]).toEqual([fired, expect.stringContaining('starts at the merge base')]);
    expect(triggers(await ask(mark(repo)))).toEqual([]);
  });

  test.each([
    [{}, []],
    [{ [SPEC]: DESIGNED_SPEC.replace('## Size', '## Size\n`L` — big') }, ['the change is L']],
    [{ '.github/workflows/ci.yml': '' }, ['the change touches a sensitive surface (CI config)']],
  ])('an adversarial review, for %j', async (files, expected) => {
    expect(triggers(await ask(built('done', files)))).toEqual(expected);
  });

  test('the closure retrofit is for a SPEC that predates the rule and has work to come', async () => {
    expect((await ask(planned(), STAGED)).next.suggested).toEqual([
      {
        command: `/design-feature ${ID}`,
        trigger: 'closure absent, SPEC predates the rule — retrofit trigger',
        source_skill: 'audit-pr',
      },
    ]);
    for (const repo of [underway(), planned({ [SPEC]: null }), planned({ [SPEC]: '## Tasks\n## Log\n' })])
      expect(triggers(await ask(repo))).toEqual([]);
  });
});

test('issues born of a unit are counted, and their text is never echoed', async () => {
  const repo = underway({
    [SPEC]: `${DESIGNED_SPEC}## Amendments\n- 2026-03-02 — descoped: "x" — approved by user — follow-up: #21\n- follow-up: #22\n`,
  });
  const issue = (number, body, createdAt = '2026-03-01T00:00:00Z') => ({
    number,
    state: 'closed',
    body: `SECRET ${body}`,
    createdAt,
  });
  const issues = [
    issue(21, ''),
    issue(22, ''),
    issue(23, 'From Search.'),
    issue(24, 'research, search-box, #4'),
    issue(25, 'search', '2026-02-28T23:59:59Z'),
  ];
  const envelope = await ask(repo, { snapshot: { issues } });
  expect(entryOf(envelope).issues_born).toEqual({ n: 3, with_descope_amendment: 1 });
  expect(JSON.stringify(envelope)).not.toContain('SECRET');
  expect(entryOf(await ask(repo)).issues_born).toEqual({ n: null, with_descope_amendment: null });
});
