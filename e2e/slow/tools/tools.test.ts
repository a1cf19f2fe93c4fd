import { beforeAll, describe, expect, test } from '@jest/globals';
import { Repo } from '@workflow-status/fixtures';
import { cli, envelopeOf } from '../../support/cli.js';
import { STEP_MS } from '../install/shell.js';
import { installTools } from './installed-tools.js';
import { backlogPlan, deltaPlan, gsdPlan, openspecPlan } from './plans.js';

const SEEDS = [1, 2, 3];

let tools;
beforeAll(() => {
  tools = installTools();
}, STEP_MS);

/** What we say of a repository. It comes first, since the tools may write to it. */
function ours(repo, dialect) {
  const { detail } = envelopeOf(cli(repo, ['--json-only', '--offline']));
  expect(detail.dialect).toBe(dialect);
  const { work } = JSON.parse(cli(repo, ['next', '--json', '--count', 'all', '--offline']).stdout);
  return { units: detail.features, startable: detail.startable_now, work };
}

const by = (key, items, value) => Object.fromEntries(items.map((item) => [key(item), value(item)]));
const counts = (units) =>
  by(
    ({ id }) => id,
    units,
    ({ tasks }) => [tasks?.done ?? 0, tasks?.total ?? 0],
  );
const sorted = (items, key) => items.map((item) => item[key]).sort();

test('OpenSpec: a change needs repair exactly when archive refuses it', () => {
  const repo = Repo.create(deltaPlan(1, 30));
  const { units } = ours(repo, 'openspec');
  const isRefused = ({ id }) => tools.run(repo, 'openspec', 'archive', id, '--yes').status !== 0;
  const refused = by(({ id }) => id, units, isRefused);
  expect(new Set(Object.values(refused))).toEqual(new Set([true, false]));
  expect(
    by(
      ({ id }) => id,
      units,
      ({ standing }) => standing === 'faulty',
    ),
  ).toEqual(refused);
});

test("Backlog.md: the command's own `backlog task edit` finishes the task", () => {
  const repo = Repo.create({ 'backlog/config.yml': 'project_name: shop\nremote_operations: false\n' });
  tools.run(repo, 'backlog', 'task', 'create', 'Cards', '--ac', 'A card is sold', '--dod', 'Tests pass');
  const [{ command }] = ours(repo.commit().push(), 'backlog').work;
  const args = /\(backlog (task edit .*)\)/.exec(command)[1].replaceAll(' N', ' 1').replaceAll('"', '').split(' ');
  tools.run(repo, 'backlog', ...args);
  expect(ours(repo.commit().push(), 'backlog').units).toMatchObject([{ standing: 'merged', tasks: { done: 1 } }]);
});

describe.each(SEEDS)('seed %i', (seed) => {
  test('OpenSpec: the same changes, task counts and stages', () => {
    const repo = Repo.create(openspecPlan(seed, 60));
    const { units, work } = ours(repo, 'openspec');
    const { changes } = tools.ask(repo, 'openspec', 'list', '--json', '--sort', 'name');

    expect(counts(units.filter(({ standing }) => standing !== 'merged'))).toEqual(
      by(
        ({ name }) => name,
        changes,
        (change) => [change.completedTasks, change.totalTasks],
      ),
    );
    const commands = { 'no-tasks': '/opsx:propose', 'in-progress': '/opsx:apply', complete: '/opsx:archive' };
    expect(new Set(sorted(changes, 'status'))).toEqual(new Set(Object.keys(commands)));
    expect(sorted(work, 'command')).toEqual(changes.map(({ name, status }) => `${commands[status]} ${name}`).sort());
  });

  test('Backlog.md: the same tasks, criteria and ready set', () => {
    const repo = Repo.create(backlogPlan(seed, 150));
    const { units, startable, work } = ours(repo, 'backlog');
    const { tasks } = tools.ask(repo, 'backlog', 'task', 'list', '--json');
    const { tasks: ready } = tools.ask(repo, 'backlog', 'task', 'list', '--ready', '--json');

    expect(counts(units)).toMatchObject(
      by(
        ({ id }) => id,
        tasks,
        (task) => [task.acceptanceCriteriaCompleted, task.acceptanceCriteriaCount],
      ),
    );
    expect(ready.length).toBeGreaterThan(20);
    expect(sorted(work, 'unit')).toEqual(sorted(ready, 'id'));
    const notBegun = ready.filter(({ status }) => status.toLowerCase() === 'to do');
    expect(startable.toSorted()).toEqual(sorted(notBegun, 'id'));
  });

  test('GSD: the same phases, plan counts, dependencies and commands', () => {
    const repo = Repo.create(gsdPlan(seed, 30));
    const { units } = ours(repo, 'gsd');
    const { phases, recommended_actions: actions } = tools.ask(repo, 'gsd-tools', 'init', 'manager');
    const idOf = ({ number }) => `phase-${number}`;
    const unit = (number) => units.find(({ id }) => id === idOf({ number }));

    // The manager also counts summaries that are blocked or have no plan.
    const { phases: analysed } = tools.ask(repo, 'gsd-tools', 'roadmap', 'analyze');
    expect(counts(units)).toEqual(by(idOf, analysed, (phase) => [phase.summary_count, phase.plan_count]));
    const complete = phases.filter((phase) => phase.disk_status === 'complete');
    expect(
      sorted(
        units.filter(({ standing }) => standing === 'merged'),
        'id',
      ),
    ).toEqual(complete.map(idOf).sort());

    const open = phases.filter((phase) => !complete.includes(phase));
    const isFree = ({ number }) => unit(number).deps_unmet.length === 0;
    expect(by(idOf, open, isFree)).toEqual(by(idOf, open, (phase) => phase.deps_satisfied));

    // GSD also recommends planning and verifying a phase that still waits for another.
    const due = actions.filter(({ phase }) => isFree({ number: phase }));
    expect(due.length).toBeGreaterThan(2);
    expect(due.map(({ phase }) => unit(phase).next)).toEqual(due.map(({ command }) => command));
  });
});
