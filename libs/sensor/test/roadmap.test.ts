import { describe, expect, test } from '@jest/globals';
import {
  DESIGNED_SPEC,
  FIX_INDEX,
  project,
  ROADMAP,
  roadmapOf,
  STATE_LEDGER,
  table,
  tasksOf,
} from '@workflow-status/fixtures';
import { ask, entryOf, notesOf, STAGED, withRows } from './scenes.js';

const fixes = (...rows) => table(['Issue', 'Topic', 'Status', 'Depends on'], rows);

describe('dependencies', () => {
  test('sort units into startable, blocked and design candidates', async () => {
    const envelope = await ask(
      withRows(
        ['1-a', 'done'],
        ['4-d', 'defined', '3'],
        ['2-b', 'defined', '1'],
        ['3-c', 'planned', '2'],
        ['5-e', 'idea', '4'],
      ),
    );
    expect(envelope.detail).toMatchObject({
      startable_now: ['2-b'],
      design_candidates: [{ id: '5-e', next: '/unit-lane 5-e' }],
    });
    expect(envelope.detail.blocked_units).toEqual({
      '4-d': { unmet: ['3-c'], build_order: ['2-b', '3-c', '4-d'] },
      '3-c': { unmet: ['2-b'], build_order: ['2-b', '3-c'] },
    });
    expect(envelope.dependencies).toEqual({ unmet: ['3-c', '2-b'], build_order: ['2-b', '3-c', '4-d'] });
    expect(envelope.summary).toBe('1 feature merged, 2 startable, 4 and 3 blocked, 5 needs design.');
  });

  test('a long build order keeps its start and the unit, while the top-level one is whole', async () => {
    const { detail, dependencies } = await ask(
      withRows(...Array.from({ length: 60 }, (_, n) => [`${n + 1}-u`, 'defined', n ? `${n}` : '—'])),
    );
    expect(detail.blocked_units['50-u']).toEqual({
      unmet: ['49-u'],
      build_order: dependencies.build_order.slice(0, 50),
    });
    expect(detail.blocked_units['60-u']).toMatchObject({
      build_order: [...dependencies.build_order.slice(0, 49), '60-u'],
      build_order_truncated: true,
    });
    expect(dependencies.build_order).toHaveLength(60);
  });

  test.each([
    [
      'a cycle',
      [
        ['1-a', 'defined', '2'],
        ['2-b', 'defined', '1'],
      ],
      '1-a',
      `${ROADMAP}:5: dependency cycle 1-a → 2-b → 1-a`,
    ],
    ['a number of no row', [['1-a', 'defined', '77']], '1-a', `${ROADMAP}:5: depends on 77`],
    ['an unreadable cell', [['1-a', 'defined', 'TBD']], '1-a', `${ROADMAP}:5: depends on TBD`],
    [
      'a shared number',
      [
        ['1-a', 'defined'],
        ['01-b', 'defined'],
      ],
      '1-a',
      `1-a (${ROADMAP}:5), 01-b (${ROADMAP}:6) share a number`,
    ],
    [
      'a merged unit over an unmerged one',
      [
        ['1-a', 'idea'],
        ['2-b', 'done', '1'],
        ['3-c', 'defined', '2'],
      ],
      '2-b',
      `${ROADMAP}:6: is merged, but depends on unmerged 1-a`,
    ],
  ])('%s blocks only what it touches', async (_, rows, id, detail) => {
    const envelope = await ask(withRows(...rows, ['9-free', 'defined']));
    expect(envelope).toMatchObject({ state: 'OK', detail: { startable_now: ['9-free'] } });
    expect(envelope.blockers[0]).toEqual({
      kind: 'substrate',
      id,
      scope: 'unit',
      detail: expect.stringContaining(detail),
    });
    expect(envelope.detail.diagnostics).toContainEqual(
      expect.objectContaining({ severity: 'error', file: ROADMAP, line: expect.any(Number) }),
    );
  });

  test('an issue is unmet until the forge lists it closed', async () => {
    const repo = withRows(['1-a', 'defined', '#40']);
    const waiting = await ask(repo, { snapshot: { issues: [{ number: 40, state: 'open', labels: ['postponed'] }] } });
    expect(waiting).toMatchObject({
      blockers: [],
      dependencies: { unmet: ['#40'] },
      summary: expect.stringContaining('1-a waits for #40'),
    });
    const startable = async (issues) => (await ask(repo, { snapshot: { issues } })).detail.startable_now;
    expect([await startable([]), await startable([{ number: 40, state: 'closed' }])]).toEqual([[], ['1-a']]);
  });

  test('a parked row holds its dependents, and idle says so; a retired one does not', async () => {
    const parked = await ask(withRows(['1-a', 'deferred'], ['2-b', 'defined', '1']));
    expect(parked).toMatchObject({
      next: { reason: 'idle' },
      summary: expect.stringContaining('1-a is parked'),
      detail: { design_candidates: [] },
    });
    expect((await ask(withRows(['1-a', 'cancelled'], ['2-b', 'defined', '1']))).detail.startable_now).toEqual(['2-b']);
  });
});

describe('rows', () => {
  test('an unknown status is an idea, with a note', async () => {
    const envelope = await ask(withRows(['1-a', 'someday']), STAGED);
    expect(envelope.next).toMatchObject({ recommended: '/design-feature 1-a', reason: 'idea', tier: 'strong' });
    expect(notesOf(envelope)).toContain("1-a: roadmap status 'someday' mapped to 'idea' (nearest five-state value)");
  });

  test('in staged, planned with nothing behind it is an idea', async () => {
    const repo = project({
      [ROADMAP]: roadmapOf(['1-bare', 'planned'], ['2-phased', 'planned']),
      'docs/features/2-phased/TASKS.md': tasksOf('.'),
    });
    expect((await ask(repo, STAGED)).detail.features.map(({ status }) => status)).toEqual(['idea', 'planned']);
  });

  test('an unsafe slug is listed and never part of a command', async () => {
    const envelope = await ask(withRows(['1-../../x; rm', 'defined'], ['2-$(id)', 'idea']));
    expect(envelope).toMatchObject({
      next: { reason: 'idle', alternatives: [] },
      detail: { startable_now: [], design_candidates: [], pre_execution: [] },
    });
    expect(envelope.detail.features.map(({ next }) => next)).toEqual([null, null]);
    expect(notesOf(envelope)).toContain('is not a safe path segment — its files are not read');
  });

  test('a pending fix is planned once it has a SPEC, and takes the --fix commands', async () => {
    const repo = project({
      [FIX_INDEX]: fixes(['#7', 'leak', 'pending', '—'], ['#8', 'typo', 'pending', '—']),
      'docs/fix/07-leak/SPEC.md': '# Leak\n',
    });
    expect((await ask(repo)).detail.fixes).toMatchObject([
      { id: 'fix-7', issue: 7, status: 'planned', next: '/unit-lane --fix 7', closure: { state: 'n/a' } },
      { id: 'fix-8', status: 'idea', next: '/unit-lane --fix 8' },
    ]);
    expect((await ask(repo, STAGED)).detail.fixes.map(({ next }) => next)).toEqual([
      '/review-plan fix-7',
      '/plan-fix 8',
    ]);
  });

  test('a feature that a fix carries is worked on as that fix, and only once', async () => {
    const files = {
      [ROADMAP]: roadmapOf(['1-a', 'in-progress · carried by fix #8']),
      'docs/fix/8-typo/TASKS.md': tasksOf('x', '.'),
    };
    expect((await ask(project(files))).next.recommended).toBe('/execute-phase --fix 8 P2');
    const both = await ask(project({ ...files, [FIX_INDEX]: fixes(['#8', 'typo', 'in-progress', '—']) }));
    expect(both).toMatchObject({
      next: { candidate_count: 1 },
      detail: { next_unit: { id: 'fix-8' }, features: [{ next: null }] },
    });
  });

  test('folders and rows that do not match are warnings', async () => {
    const repo = project({
      [ROADMAP]: roadmapOf(['1-a', 'planned'], ['2-b', 'planned']),
      'docs/features/02-b/tasks.md': tasksOf('.'),
      'docs/features/03-c/SPEC.md': '',
      'docs/features/_TEMPLATE/SPEC.md': '',
    });
    expect(
      (await ask(repo)).detail.diagnostics.map(({ code, severity, file }) => `${severity} ${code} ${file}`),
    ).toEqual([
      'warning document-name-case docs/features/02-b/tasks.md',
      'warning folder-without-row docs/features/03-c',
      `warning folder-missing ${ROADMAP}`,
    ]);
  });

  test('documents saved on Windows give the same envelope', async () => {
    const files = {
      [ROADMAP]: roadmapOf(['1-a', 'in-progress']),
      'docs/features/1-a/TASKS.md': tasksOf('x', '.'),
      [STATE_LEDGER]: 'Status: frozen\n',
      '.workflow-status.json': '{\n"dialect": "Lane"\n}\n',
    };
    const windows = Object.fromEntries(
      Object.entries(files).map(([name, text]) => [name, `\uFEFF${text.replaceAll('\n', '\r\n')}`]),
    );
    const clean = await ask(project(files), { dialect: undefined });
    expect(clean).toMatchObject({ next: { recommended: '/execute-phase 1 P2' }, detail: { dialect: 'lane' } });
    expect(await ask(project(windows), { dialect: undefined })).toEqual(clean);
  });
});

describe('the repository-state ledger', () => {
  const withLedger = (text) => project({ [ROADMAP]: roadmapOf(['1-a', 'defined']), [STATE_LEDGER]: text });
  const contradictions = table(
    ['ID', 'Frozen fact', 'New evidence', 'Reported by', 'Resolution'],
    [['C004', 'F1', 'x', 'y', 'open']],
  );

  test.each([
    ['draft', 'Status: draft\n', {}, '/discover-repository-state'],
    ['resolved', 'Status: resolved\n', {}, '/discover-repository-state'],
    [
      'contradicted',
      `Status: contradicted\n## Contradictions\n${contradictions}`,
      {},
      '/resolve-repository-state C004',
    ],
    ['missing', null, STAGED, '/discover-repository-state'],
    ['missing', null, { repositoryState: 'required' }, '/discover-repository-state'],
  ])('blocks the run when %s (%#)', async (status, text, options, recommended) => {
    const envelope = await ask(withLedger(text), options);
    expect(envelope).toMatchObject({
      state: 'BLOCKED',
      next: { recommended, reason: 'blocking' },
      detail: { startable_now: [], repository_state: { status } },
    });
    expect(envelope.blockers[0]).toEqual({
      kind: 'substrate',
      id: 'repository-state',
      scope: 'run',
      detail: `repository-state ledger is ${status}`,
    });
    expect(envelope.detail).not.toHaveProperty('substrate_notice');
  });

  test.each([{}, { ...STAGED, repositoryState: 'optional' }])(
    'a missing one is only a notice with %j',
    async (options) => {
      expect(await ask(withLedger(null), options)).toMatchObject({
        state: 'OK',
        next: { alternatives: ['/discover-repository-state'] },
        detail: { substrate_notice: { id: 'repository-state', state: 'missing', blocking: false } },
      });
    },
  );
});

test.each([
  ['staged', {}],
  ['lane', { 'docs/ROADMAP.md': roadmapOf(['1-a', 'idea']) }],
  ['staged', { 'docs/ROADMAP.md': '# Our vision\n' }],
  ['lane', { '.claude/skills/unit-lane/SKILL.md': '', 'skills/plan-feature/SKILL.md': '' }],
  ['staged', { '.agents/skills/plan-feature/SKILL.md': '', 'AGENTS.md': 'unit-lane' }],
  ['lane', { 'CLAUDE.md': 'Use /unit-lane.' }],
  ['lane', { 'docs/features/_TEMPLATE/SPEC.md': '## Tasks\n## Log\n' }],
  ['lane', { 'docs/features/1-a/SPEC.md': '## Tasks\n## Progress log\n' }],
  ['staged', { 'docs/features/1-a/SPEC.md': DESIGNED_SPEC }],
  ['staged', { 'CLAUDE.md': 'unit-lane', '.workflow-status.json': '{"dialect":"staged"}' }],
])('the dialect is %s with %j', async (dialect, files) => {
  const envelope = await ask(project({ [ROADMAP]: roadmapOf(['1-a', 'idea']), ...files }), { dialect: undefined });
  expect(envelope).toMatchObject({ state: 'OK', detail: { dialect } });
  expect(entryOf(envelope, '1-a').next).toBe(dialect === 'lane' ? '/unit-lane 1-a' : '/design-feature 1-a');
});
