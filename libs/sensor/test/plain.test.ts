import { describe, expect, test } from '@jest/globals';
import { Repo, table } from '@workflow-status/fixtures';
import { entryOf, read } from './scenes.js';
import { unitsOf } from './tools.js';

const CONFIG = '.workflow-status.json';
const board = (...rows) => table(['ID', 'Feature', 'Status', 'Depends on'], rows);
const shop = (second = 'To do', needs = 'S-2') =>
  board(['S-1', 'Catalogue', 'Done', ''], ['S-2', 'Sign in', second, 'S-1'], ['S-3', 'Checkout', 'To do', needs]);
const start = (files) => Repo.init().addOrigin().commit(files).push();
const ask = async (repo, options) => (await read(repo, { dialect: 'auto', ...options })).envelope;

test('the summary names a unit by its id, since a bare number would read as a count', async () => {
  const plan = board(['1', 'Cart', 'Done', ''], ['13', 'Pay', 'To do', '1'], ['10', 'Mail', 'To do', '13']);
  expect((await ask(start({ 'ROADMAP.md': plan }))).summary).toBe(
    '1 feature merged, 13-pay startable, 10-mail blocked.',
  );
});

describe('which file is the plan', () => {
  test.each([
    [{ 'ROADMAP.md': shop(), 'docs/ROADMAP.md': '- [ ] Other' }, 'ROADMAP.md'],
    [{ 'docs/ROADMAP.md': shop() }, 'docs/ROADMAP.md'],
    [{ 'Roadmap.md': shop() }, 'Roadmap.md'],
    [{ 'Docs/roadmap.md': shop() }, 'Docs/roadmap.md'],
    [{ 'ROADMAP.md': 'It has moved to docs.', 'docs/ROADMAP.md': shop() }, 'docs/ROADMAP.md'],
    [{ 'ROADMAP.md': '- [ ] Other', 'a/B.md': shop(), [CONFIG]: '{"roadmap":"a/B.md"}' }, 'a/B.md'],
    [
      { 'docs/ROADMAP.md': shop().replace('Feature', 'Tarea'), [CONFIG]: '{"columns":{"name":"Tarea"}}' },
      'docs/ROADMAP.md',
    ],
  ])('%#', async (files, file) => {
    expect(await ask(start(files))).toMatchObject({
      state: 'OK',
      next: { recommended: `Build S-2-sign-in (${file}:4), then set its status there to "done" and commit.` },
      detail: { dialect: 'plain', diagnostics: [] },
    });
  });

  test.each([
    ['We hope to be faster.', /lists no units.*\| Status \|/],
    [shop().replace('Status', 'Tila'), /\{"columns": \{"status": "Tila"\}\}/],
  ])('one with no units blocks the run, and says what would settle it (%#)', async (text, remedy) => {
    expect(await ask(start({ 'ROADMAP.md': text }))).toMatchObject({
      state: 'BLOCKED',
      blockers: [{ id: 'roadmap', detail: expect.stringMatching(remedy) }],
    });
  });
});

test.each(['Gamma', '', '[ ] done', 'Done (reverted)'])(
  'the status %j holds only its unit and what needs it',
  async (status) => {
    const envelope = await ask(start({ 'ROADMAP.md': `${shop(status)}| S-4 | Search | To do | |\n` }));
    expect(envelope.detail).toMatchObject({ startable_now: ['S-4-search'], diagnostics: [{ line: 4 }] });
    expect(entryOf(envelope, 'S-2-sign-in')).toMatchObject({ merged: null, action: null });
  },
);

test('in review on the default branch is no merge', async () => {
  const envelope = await ask(start({ 'ROADMAP.md': shop('In review') }));
  expect([entryOf(envelope, 'S-2-sign-in').merged, envelope.detail.startable_now]).toEqual([null, []]);
});

test("a branch gives a unit's status, and the default branch its new name and dependencies", async () => {
  const repo = start({ 'ROADMAP.md': shop('To do', '') });
  repo
    .branch('claude/x7Yz')
    .commit({ 'ROADMAP.md': shop('To do', '').replace('Checkout | To do', 'Checkout | Doing'), 'src/pay.ts': '\n' });
  repo
    .push()
    .checkout('main')
    .commit({ 'ROADMAP.md': shop().replace('Checkout', 'Pay') })
    .push();
  const envelope = await ask(repo);
  expect(envelope.detail.features).toHaveLength(3);
  expect(entryOf(envelope, 'S-3-pay')).toMatchObject({
    status: 'in-progress',
    branch: 'claude/x7Yz',
    deps_unmet: ['S-2-sign-in'],
  });
});

test('a dependency whose row was removed after its merge is met', async () => {
  const repo = start({ 'ROADMAP.md': shop() })
    .commit({ 'ROADMAP.md': shop().replace(/.*Catalogue.*\n/, '') })
    .push();
  expect((await ask(repo)).detail).toMatchObject({ startable_now: ['S-2-sign-in'], diagnostics: [] });
});

test('a checklist is built box by box, and an uncommitted tick is resumed', async () => {
  const list = (form, whole = ' ') =>
    `- [${whole}] Sign in\n  - [${form}] Form\n  - [${whole}] Cookie\n- [ ] Checkout (depends on Sign in)\n`;
  const repo = start({ 'ROADMAP.md': list(' ') }).write({ 'ROADMAP.md': list('x'), 'src/form.ts': '\n' });
  const envelope = await ask(repo);
  expect(envelope.next.recommended).toBe(
    'Build sign-in (ROADMAP.md:1), then tick its tasks, tick its box there and commit.',
  );
  expect(envelope.detail.crash_recovery.verdict).toBe('RESUMABLE');
  expect(entryOf(envelope, 'sign-in').tasks).toEqual({ done: 1, total: 2 });
  expect((await ask(repo.commit({ 'ROADMAP.md': list('x', 'x') }).push())).detail.startable_now).toEqual(['checkout']);
});

test("a unit's folder gives its tasks, and a sentence uses the team's word", async () => {
  const config = { unitFolder: 'plans/{id}', statuses: { '$(done)': 'done', hecho: 'done' } };
  const repo = start({
    'ROADMAP.md': shop(),
    [CONFIG]: JSON.stringify(config),
    'plans/S-2-sign-in/TASKS.md': '- [ ] a\n- [ ] b\n',
  });
  repo.branch('spike').commit({ 'plans/S-2-sign-in/TASKS.md': '- [x] a\n- [ ] b\n' }).push().checkout('main');
  expect(entryOf(await ask(repo), 'S-2-sign-in')).toMatchObject({
    standing: 'in-flight',
    branch: 'spike',
    tasks: { done: 1, total: 2 },
    next: 'Build S-2-sign-in (ROADMAP.md:4, plans/S-2-sign-in/), then set its status in the roadmap to "hecho" and commit.',
  });
});

test('columns say whose a unit is, where it belongs and how urgent it is', async () => {
  const header = ['ID', 'Feature', 'Status', 'Owner', 'Labels', 'Priority', 'Parent', 'Projects'];
  const rows = [
    [1, 'Cart', 'todo', '@ana, Bo', 'api', 'P0', '', 'web'],
    [2, 'Pay (human only)', 'todo', '—', '', 'Low', 1, ''],
    [3, 'Mail', 'blocked: need the API key', '', '', 'soon', '', ''],
  ];
  expect(Object.values(await unitsOf({ 'ROADMAP.md': `# Plan\n\n## Beta\n\n${table(header, rows)}` }))).toMatchObject([
    { assignees: ['ana', 'Bo'], labels: ['api'], priority: { rank: 0 }, milestone: 'Beta', projects: ['web'] },
    { assignees: [], priority: { name: 'Low', rank: 3 }, parent: '1', forPeople: "is marked 'human only'" },
    { priority: { rank: 2 }, note: 'need the API key' },
  ]);
});

test("the config's skipSections and relations reach the parser, and only a note that names a unit is a dependency", async () => {
  const text =
    '## Now\n- [ ] Cards\n- [ ] Refunds (nach Cards)\n- [ ] Mail (after we know who wants it)\n\n## Old\n- [ ] Fax\n';
  const { detail } = await ask(
    start({ 'ROADMAP.md': text, [CONFIG]: '{"skipSections":["Old"],"relations":{"nach":"dependsOn"}}' }),
  );
  expect(detail).toMatchObject({
    features: [{ id: 'cards' }, { deps: ['Cards'], deps_unmet: ['cards'] }, { deps: [], deps_unmet: [] }],
    diagnostics: [],
  });
});

test('a finished unit with an open task meets no dependency', async () => {
  const text = '- [x] Cards\n  - [x] Form\n  - [ ] Mail\n- [ ] Refunds (depends on Cards)\n';
  expect(entryOf(await ask(start({ 'ROADMAP.md': text })), 'refunds').deps_unmet).toEqual(['cards']);
});

test.each([
  ['## Now\n- Cards\n', 'start its bullet there with "[x]"', '## Now\n- [x] Cards\n'],
  [
    '## Shop\nStatus: done\n## Cards\nStatus: todo\n',
    'write "Status: done" under its heading',
    '## Shop\nStatus: done\n## Cards\nStatus: done\n',
  ],
])('in %j, doing as the command says finishes the unit', async (before, clause, after) => {
  const repo = start({ 'ROADMAP.md': before });
  expect((await ask(repo)).next.recommended).toContain(clause);
  expect(entryOf(await ask(repo.commit({ 'ROADMAP.md': after }).push()), 'cards').standing).toBe('merged');
});
