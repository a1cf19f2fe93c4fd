import { expect, test } from '@jest/globals';
import { buildScenario, Repo } from '@workflow-status/fixtures';
import { entryOf, read } from '../../../test/scenes.js';
import { column, detected, problems, unitsOf } from '../../../test/tools.js';
import { next } from '../../present/next/index.js';

const change = (id, marks, more = {}) => ({
  [`openspec/changes/${id}/proposal.md`]: '## Why\n',
  [`openspec/changes/${id}/tasks.md`]: [...marks].map((mark) => `- [${mark}] Step\n`).join(''),
  ...Object.fromEntries(Object.entries(more).map(([name, text]) => [`openspec/changes/${id}/${name}`, text])),
});

test('the fixture', async () => {
  const envelope = await detected(buildScenario('openspec').repo);
  expect(column(envelope, 'standing')).toEqual({
    'add-checkout': 'merged',
    'add-gift-cards': 'interrupted',
    'add-receipts': 'in-flight',
    'add-refunds': 'blocked',
    'add-search': 'startable',
  });
  expect(entryOf(envelope, 'add-gift-cards')).toMatchObject({ branch: 'bot/x7Yz', tasks: { done: 2, total: 3 } });
  expect(envelope.next.recommended).toBe('/opsx:apply add-gift-cards');
});

test.each([
  [[], '/opsx:propose', '/opsx:apply', '/opsx:archive'],
  [['.claude/commands/opsx/apply.md', '.claude/commands/opsx/ff.md'], '/opsx:ff', '/opsx:apply', '/opsx:archive'],
  [['.github/prompts/opsx-continue.prompt.md'], '/opsx-continue', '/opsx-apply', '/opsx-archive'],
  [
    ['.codex/skills/openspec-propose/SKILL.md'],
    '$openspec-propose',
    '$openspec-apply-change',
    '$openspec-archive-change',
  ],
  [
    ['proposal', 'apply', 'archive'].map((name) => `.claude/commands/openspec/${name}.md`),
    '/openspec:proposal',
    '/openspec:apply',
    '/openspec:archive',
  ],
  [
    ['.claude/skills/openspec-tips/SKILL.md', '.cursor/commands/opsx-apply.md'],
    '/opsx-propose',
    '/opsx-apply',
    '/opsx-archive',
  ],
])('with %j installed', async (installed, plan, build, finish) => {
  const files = Object.fromEntries(installed.map((file) => [file, '\n']));
  const envelope = await detected({ ...files, ...change('a', ''), ...change('b', ' '), ...change('c', 'x') });
  expect(column(envelope, 'next')).toEqual({ a: `${plan} a`, b: `${build} b`, c: `${finish} c` });
});

test.each([
  [{ '.amazonq/prompts/opsx-apply.md': '' }, '@opsx-apply'],
  [
    { '.agents/skills/openspec-apply-change/SKILL.md': '', '.agents/skills/.openspec-target': 'zed\n' },
    '/openspec-apply-change',
  ],
  [{ '.agents/skills/openspec-apply-change/SKILL.md': '' }, '$openspec-apply-change'],
  [{ '.rovodev/skills/openspec-apply-change/SKILL.md': '' }, 'Use the skill openspec-apply-change'],
  [{ '.cline/skills/openspec-apply-change/SKILL.md': '', '.clinerules/workflows/opsx-apply.md': '' }, '/opsx-apply'],
  [
    { '.cospec/skills/openspec-apply-change/SKILL.md': '', '.cospec/openspec/commands/opsx-apply.md': '' },
    '/opsx-apply',
  ],
  [
    { '.devin/skills/openspec-apply-change/SKILL.md': '', '.devin/workflows/opsx-apply.md': '' },
    '/openspec-apply-change',
  ],
])('%j spells it %s', async (files, command) => {
  expect((await detected({ ...files, ...change('a', ' ') })).next.recommended).toBe(`${command} a`);
});

const requirement = (name) => `### Requirement: ${name}\nThe system SHALL do so.\n#### Scenario: ok\n- **WHEN** a\n`;
const delta = (verb, name) => ({ 'specs/auth/spec.md': `## ${verb} Requirements\n${requirement(name)}` });
const AUTH = { 'openspec/specs/auth/spec.md': `## Requirements\n${requirement('Login')}` };

test('deltas say what a change will touch, what it builds on, and whether it could be archived', async () => {
  const units = await unitsOf({
    ...AUTH,
    ...change('otp', ' ', delta('MODIFIED', 'Login')),
    ...change('reset', ' ', delta('ADDED', 'Reset')),
    ...change('reset-by-mail', ' ', delta('MODIFIED', 'Reset')),
    ...change('typo', ' ', delta('MODIFIED', 'Logn')),
    ...change('unwritten', '', delta('MODIFIED', 'Logn')),
    ...change('astray', ' ', { 'specs/auth.md': delta('ADDED', 'Other')['specs/auth/spec.md'] }),
  });
  expect(units).toMatchObject({
    otp: { willChange: ['openspec/specs/auth/spec.md'], exclusive: ["the requirement 'Login' of auth"], defect: null },
    reset: { exclusive: [], defect: null },
    'reset-by-mail': { dependsOn: ['reset'], defect: null },
    typo: { defect: { remedy: expect.stringMatching(/spec\.md:2: .*'Logn' is not in the spec/) } },
    unwritten: { defect: null },
    astray: { defect: { remedy: expect.stringContaining('specs/<capability>/spec.md') } },
  });
});

test('a task that OpenSpec does not count keeps a change from being archived, and its dependant waiting', async () => {
  const envelope = await detected({
    ...change('cards', '', { 'tasks.md': '- [x] a\n- ⬜ b\n' }),
    ...change('refunds', ' ', { 'proposal.md': '## Why\nDepends on `cards`.\n' }),
  });
  expect(column(envelope, 'standing')).toEqual({ cards: 'faulty', refunds: 'blocked' });
  expect(envelope.detail.diagnostics).toMatchObject([{ code: 'stray-task', line: 2 }]);
});

test.each([
  [{ '.openspec.yaml': 'created: 2026-01-05\n', 'notes.txt': '\n' }, 'merged'],
  [{ 'proposal.md': '## Why\n' }, 'merged'],
  [{ 'proposal.md': 'Moved to ../archive/2026-02-01-cards\n' }, 'merged'],
  [{ '.openspec.yaml': 'created: 2026-03-01\n' }, 'needs-design'],
])('beside its archive, a folder with %j is %s', async (files, standing) => {
  const left = Object.entries(files).map(([name, text]) => [`openspec/changes/cards/${name}`, text]);
  const envelope = await detected({ ...change('archive/2026-02-01-cards', 'x'), ...Object.fromEntries(left) });
  expect(column(envelope, 'standing')).toEqual({ cards: standing });
});

test('a ticked change meets a dependency before it is archived, and a name can be used again', async () => {
  const envelope = await detected({
    ...change('archive/2026-01-01-2026-01-01-dated', 'x'),
    ...change('archive/2026-01-01-again', 'x'),
    ...change('again', ' '),
    ...change('ticked', 'x'),
    ...change('礼品卡', ' ', { '.openspec.yaml': 'depends_on: [ticked, dated]\n' }),
  });
  expect(column(envelope, 'action')).toEqual({ again: 'build', ticked: 'finish', 礼品卡: 'build', dated: null });
  expect(envelope.detail.startable_now).toEqual(['again', '礼品卡']);
});

test('writing one more artifact changes the key of the same command', async () => {
  const repo = Repo.create(change('cards', ''));
  const item = async () => next(await read(repo, { dialect: 'auto' })).work[0];
  const before = await item();
  repo.commit({ 'openspec/changes/cards/design.md': '# Design\n' }).push();
  expect(await item()).toMatchObject({ command: before.command, key: expect.not.stringMatching(before.key) });
});

test('a custom schema says where the tasks are', async () => {
  const envelope = await detected({
    'openspec/config.yaml': 'schema: lean\n',
    'openspec/schemas/lean/schema.yaml': `artifacts:
  - { id: brief, generates: brief.md }
  - { id: tasks, generates: '{steps,more}/*.md' }`,
    ...change('split', 'x', { 'steps/a.md': '- [x] a\n', 'more/b.md': '- [ ] b\n- [ ] c\n' }),
    ...change('elsewhere', 'x ', { '.openspec.yaml': 'schema: personal\n' }),
    'openspec/changes/briefed/brief.md': '# Why\n',
  });
  expect(column(envelope, 'tasks')).toEqual({
    briefed: null,
    elsewhere: { done: 1, total: 2 },
    split: { done: 1, total: 3 },
  });
  expect(entryOf(envelope, 'briefed').status).toBe('defined');
  expect(problems(envelope)).toEqual(['warning unknown-schema']);
});

test('a folder of changes and a name that is no word get no command', async () => {
  const envelope = await detected({ ...change('group/inner', ' '), ...change('a; b', ' '), ...change('.draft', ' ') });
  expect(Object.values(column(envelope, 'next'))).toEqual([null, null]);
  expect(problems(envelope)).toEqual(['error unsafe-slug', 'error nested-unit']);
});

test('plans in a store elsewhere do not pass for an empty plan', async () => {
  expect((await detected({ 'openspec/config.yaml': 'store: team\n' })).blockers).toMatchObject([
    { scope: 'run', detail: expect.stringContaining('store') },
  ]);
});

test('an old branch does not bring back a change that has been archived since', async () => {
  const repo = Repo.create({ 'openspec/config.yaml': '\n' });
  repo
    .branch('old')
    .commit({ ...change('cards', 'x '), 'src/a.ts': '\n' })
    .push();
  repo.checkout('main').commit(change('archive/2026-02-01-cards', 'xx')).push();
  expect(column(await detected(repo), 'standing')).toEqual({ cards: 'merged' });
});

test('a change that a branch has archived is not archived again', async () => {
  const repo = Repo.create(change('cards', 'x'));
  repo
    .branch('tidy')
    .commit({ 'openspec/changes/cards': null, ...change('archive/2026-02-01-cards', 'x') })
    .push();
  expect(entryOf(await detected(repo.checkout('main')), 'cards')).toMatchObject({
    branch: 'tidy',
    standing: 'awaiting-merge',
  });
});
