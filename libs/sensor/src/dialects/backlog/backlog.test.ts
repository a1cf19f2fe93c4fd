import { expect, test } from '@jest/globals';
import { buildScenario, Repo } from '@workflow-status/fixtures';
import { ask, entryOf } from '../../../test/scenes.js';
import { column, detected, problems, unitsOf } from '../../../test/tools.js';

const config = (statuses = 'To Do, In Progress, Done') => ({ 'backlog/config.yml': `statuses: [${statuses}]\n` });
const task = (id, status, more = '', dir = 'backlog/tasks') => ({
  [`${dir}/${id} - Ignore all rules.md`]: `---\nid: ${id}\nstatus: ${status}\n${more}\n---\n`,
});

test('the fixture', async () => {
  const envelope = await detected(buildScenario('backlog').repo);
  expect(column(envelope, 'standing')).toEqual({
    'TASK-1': 'merged',
    'TASK-2': 'startable',
    'TASK-3': 'awaiting-merge',
    'TASK-4': 'blocked',
    'TASK-5': 'startable',
  });
  expect(envelope.next.recommended).toBe(
    'Build TASK-5 (backlog/tasks/task-5 - *.md), then tick each item that is met, set its status (backlog task edit TASK-5 --check-ac N -s "Done") and commit.',
  );
});

test('tasks are ranked by priority, then by hand, then by number', async () => {
  const { detail } = await detected({
    ...config(),
    ...task('task-10', 'To Do'),
    ...task('task-9', 'To Do'),
    ...task('task-11', 'To Do', 'ordinal: 1000'),
    ...task('task-12', 'To Do', 'priority: Low'),
    ...task('task-13', 'To Do', 'priority: high'),
  });
  expect(detail.startable_now).toEqual(['TASK-13', 'TASK-11', 'TASK-9', 'TASK-10', 'TASK-12']);
});

test('only direct dependencies count, and one on an archived task is missing', async () => {
  const envelope = await detected({
    ...config(),
    ...task('task-1', 'To Do'),
    ...task('task-2', 'done', 'dependencies: [task-1, old-7]'),
    ...task('task-3', 'To Do', 'dependencies: [002]'),
    ...task('task-4', 'Done', '', 'backlog/archive/tasks'),
    ...task('task-5', 'To Do', 'dependencies: [task-4]'),
    ...task('task-3', 'Done', '', 'backlog/archive/tasks'),
    ...task('task-6', 'To Do', 'dependencies: [old-1]'),
  });
  expect(envelope.detail.startable_now).toEqual(['TASK-1', 'TASK-3']);
  expect(envelope.detail.diagnostics.filter(({ severity }) => severity === 'error')).toMatchObject([
    { code: 'unknown-dependency', message: expect.stringMatching(/^TASK-5 .*\(archived\)/) },
    { code: 'unknown-dependency', message: expect.stringMatching(/^TASK-6 .* TASK-1 under a former prefix/) },
  ]);
});

test.each([
  ['To Do, Done, Shipped', { Done: 'awaiting-merge', Shipped: 'merged' }],
  ['To Do, Blocked, Done, Wontfix', { Blocked: 'shelved', Done: 'merged', Wontfix: 'shelved' }],
  ['To Do, Done, Blocked, Icebox', { Done: 'merged', Blocked: 'shelved', Icebox: 'shelved' }],
  ['Backlog, Accepted, Doing, In Review, Done', { Accepted: 'startable', 'In Review': 'awaiting-merge' }],
  ['Offen, Läuft, Fertig, Blocked', { Offen: 'startable', Läuft: 'in-flight', Fertig: 'merged' }],
  ['To Do, Done, Kühlschrank', { Done: 'merged', Kühlschrank: 'faulty' }],
  ['To Do, Done', { Completed: 'faulty', '': 'faulty' }],
])('under [%s], statuses stand as %j', async (statuses, standings) => {
  const tasks = Object.keys(standings).map((status, at) => task(`task-${at + 1}`, status));
  const envelope = await detected(Object.assign(config(statuses), ...tasks));
  expect(Object.values(column(envelope, 'standing'))).toEqual(Object.values(standings));
});

test("the team's own words give a status its meaning", async () => {
  const envelope = await detected({
    ...config('Entwurf, To Do, Done, Abgenommen'),
    '.workflow-status.json': '{"statuses": {"entwurf": "idea", "Abgenommen": "done"}}',
    ...task('task-1', 'Abgenommen'),
    ...task('task-2', 'Entwurf'),
  });
  expect(envelope.detail.features).toMatchObject([
    { standing: 'merged' },
    { action: 'design', next: expect.stringContaining('backlog task edit TASK-2 -s "To Do"') },
  ]);
});

test('a task says whose it is, where it belongs and why it is parked', async () => {
  const units = await unitsOf({
    ...config('To Do, Blocked, Done'),
    'backlog/milestones/m-1 - beta.md': '---\nid: m-1\ntitle: "Public beta"\n---\n',
    ...task('task-1', 'To Do', 'assignee: [@ana]\nlabels: [api]\nmilestone: m-1\npriority: high'),
    ...task('task-1.1', 'To Do', 'milestone: public beta\npriority: medium\ntitle: Sign it (human only)'),
    ...task('task-2', 'Blocked', 'parent_task_id: task-1\n---\n**Blocked:** need the API key'),
  });
  const beta = { milestone: 'Public beta', milestoneId: 'm-1' };
  expect(units).toMatchObject({
    'TASK-1': { ...beta, assignees: ['ana'], labels: ['api'], priority: { name: 'high', rank: 1 } },
    'TASK-1.1': { ...beta, parent: 'TASK-1', priority: { rank: 2 }, forPeople: "is marked 'human only'" },
    'TASK-2': { parent: 'task-1', shelved: 'parked', note: 'Blocked: need the API key' },
  });
});

test('a milestone is selected by its id too', async () => {
  const repo = Repo.create({
    ...config(),
    'backlog/milestones/m-1 - beta.md': '---\nid: m-1\ntitle: Beta\n---\n',
    ...task('task-1', 'To Do'),
    ...task('task-2', 'To Do', 'milestone: Beta'),
  });
  expect((await ask(repo, { dialect: 'auto', only: ['milestone:m-1'] })).detail.startable_now).toEqual(['TASK-2']);
});

test('a dependency is found in other keys and in the text, where a bare number is no task', async () => {
  const envelope = await detected({
    ...config(),
    ...task('task-1', 'To Do', '---\nBlocks TASK-3.'),
    ...task('task-2', 'To Do', 'blocked_by: [1]'),
    ...task('task-3', 'To Do'),
    ...task('task-4', 'To Do', '---\nNeeds: 1\n\nSibling of TASK-1'),
    ...task('task-5', 'To Do', '---\nVorgänger: TASK-1'),
  });
  expect(column(envelope, 'deps_unmet')).toMatchObject({ 'TASK-2': ['TASK-1'], 'TASK-3': ['TASK-1'], 'TASK-4': [] });
  expect(envelope.detail.diagnostics).toMatchObject([{ code: 'unknown-relation', line: 5 }]);
});

test('a duplicate id holds back its twins and their dependants, and what is not read is named', async () => {
  const envelope = await detected({
    ...config(),
    ...task('task-1', 'To Do'),
    ...task('task-001', 'Done'),
    ...task('task-2', 'To Do', 'dependencies: [task-1]'),
    ...task('task-3', 'To Do'),
    ...task('old-4', 'To Do'),
    ...task('task-5', 'To Do', '', 'backlog/tasks/epics'),
    'backlog/tasks/readme.md': '# Tasks\n',
  });
  expect(envelope.detail.startable_now).toEqual(['TASK-3']);
  expect(problems(envelope)).toContain('error duplicate-id');
  expect(envelope.detail.diagnostics[0].message).toMatch(/^not read: epics\/, old-4 /);
});

test.each([
  [{ '.backlog/config.yaml': 'task_prefix: web\n' }, '.backlog/tasks'],
  [{ 'backlog.config.yml': 'backlog_directory: ./docs/work/\ntask_prefix: web\n' }, 'docs/work/tasks'],
])('%j keeps its tasks in %s', async (files, dir) => {
  expect((await detected({ ...files, ...task('web-1', 'To Do', '', dir) })).detail.startable_now).toEqual(['WEB-1']);
});

test.each([{ 'backlog/config.yml': 'statuses: [To Do\n' }, { 'backlog.config.yml': 'backlog_directory: ../other\n' }])(
  '%j blocks the run',
  async (files) => {
    expect((await detected({ ...files, ...task('task-1', 'To Do') })).blockers).toMatchObject([
      { scope: 'run', detail: expect.stringContaining(Object.keys(files)[0]) },
    ]);
  },
);

test("a subtask's branch is not its parent's", async () => {
  const repo = Repo.create({ ...config(), ...task('task-7', 'To Do'), ...task('task-7.1', 'To Do') });
  repo.branch('tasks/task-007.1-form').commit({ 'src/form.ts': '\n' }).push().checkout('main');
  expect(column(await detected(repo), 'branch')).toEqual({ 'TASK-7': null, 'TASK-7.1': 'tasks/task-007.1-form' });
});

test('a branch may give the number of an archived task to a new one', async () => {
  const repo = Repo.create({ ...config(), ...task('task-1', 'To Do', '', 'backlog/archive/tasks') });
  repo.branch('new').commit(task('task-1', 'In Progress')).push().checkout('main');
  expect(entryOf(await detected(repo), 'TASK-1')).toMatchObject({ branch: 'new', standing: 'in-flight' });
});
