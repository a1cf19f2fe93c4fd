// Every view shows the one verdict, on generated repositories in every dialect.
import { expect, test } from '@jest/globals';
import { Repo } from '@workflow-status/fixtures';
import fc from 'fast-check';
import { assess } from '../../src/decide/assess.js';
import { toEnvelope } from '../../src/present/envelope/envelope.js';
import { explain } from '../../src/present/explain/index.js';
import { gate } from '../../src/present/gate.js';
import { detailsOf } from '../../src/present/graph/page-details.js';
import { next } from '../../src/present/next/index.js';
import { plan } from '../../src/present/plan/index.js';
import { render } from '../../src/present/render.js';
import { read } from '../scenes.js';
import { PLANS } from './plans.js';

const RUNS = { seed: 20261231, numRuns: Number(process.env.PROPERTY_RUNS ?? 6) };
const SLUGS = ['base', 'cards', 'gifts', 'mail'];

const unit = fc.record({
  stage: fc.constantFrom('todo', 'todo', 'todo', 'half', 'merged'),
  needs: fc.constantFrom(null, null, 0, 1, 2),
  broken: fc.constantFrom(false, false, false, false, true),
  // What its branch has made of it, and the state of that branch's worktree.
  onBranch: fc.constantFrom(null, null, 'half', 'built'),
  worktree: fc.constantFrom('clean', 'clean', 'dirty', 'locked'),
  pull: fc.constantFrom(null, { ci: 'green' }, { ci: 'red' }, { ci: 'pending' }, { ci: 'green', draft: true }),
});

const world = fc.record({
  units: fc.array(unit, { minLength: SLUGS.length, maxLength: SLUGS.length }),
  oneBranch: fc.constantFrom(false, false, true),
});

function build(dialect, world) {
  const { files, forge, id, ready } = PLANS[dialect];
  const units = world.units.map((given, at) => ({ ...given, n: at + 1, slug: SLUGS[at] }));
  for (const each of units) each.needs = units[each.needs];
  const repo = Repo.create(files(units));
  for (const each of units) ready?.(repo, each);
  if (ready) repo.commit().push();
  const gone = Object.fromEntries(Object.keys(files(units)).map((file) => [file, null]));
  const begun = units.filter(({ onBranch, stage }) => onBranch && stage !== 'merged');
  const pulls = (world.oneBranch && begun.length > 0 ? [begun] : begun.map((each) => [each])).flatMap((group) => {
    const [{ n, worktree, pull }] = group;
    const headRef = group.length > 1 ? 'bot/x7' : `feat/${id(group[0]).replace('#', 'issue-')}`;
    const advanced = units.map((each) => (group.includes(each) ? { ...each, stage: each.onBranch } : each));
    const tree = repo
      .worktree(headRef)
      .commit({ ...gone, ...files(advanced), [`src/${n}.ts`]: '' })
      .push();
    if (worktree === 'dirty') tree.write({ 'src/half.ts': '' });
    if (worktree === 'locked') repo.git('worktree', 'lock', tree.dir);
    return pull ? { number: n, state: 'open', headRef, headSha: tree.head, ...pull } : [];
  });
  return { repo, snapshot: { ...forge?.(units), pulls } };
}

function expectAgreement(reading) {
  const { envelope, assessment } = reading;
  const answer = next(reading, { count: 'all' });
  const { units: planned, startable } = plan(reading);
  const page = detailsOf(reading);
  const commandOf = (id) => answer.work.find((item) => item.unit === id)?.command ?? null;

  envelope.detail.features.forEach(({ id, standing, merged, merge_ready: mergeReady }, index) => {
    const command = commandOf(id);
    const isStartable = standing === 'startable';
    const explanation = explain(reading, id);
    const readyCommand = (steps) => steps.find((step) => step.ready && step.command)?.command ?? null;
    const inPlan = planned.find((item) => item.id === id);
    const blocked = answer.outlook === 'blocked';
    expect({
      id,
      explain: [explanation.standing, readyCommand(explanation.steps.filter((step) => step.unit === id))],
      alone: next(reading, { unit: id }).work[0]?.command ?? null,
      plan: inPlan ? [inPlan.standing, inPlan.offered ? inPlan.command : null] : [standing, command],
      page: [
        page.ready.find(({ subject }) => subject === index)?.command ?? null,
        readyCommand(page.explanations[index].steps),
      ],
      startable: [
        gate(reading, id).passed,
        startable.some((item) => item.id === id),
        envelope.detail.startable_now.includes(id),
      ],
      gates: [gate(reading, id, 'merged').passed, gate(reading, id, 'merge-ready').passed],
      held: explanation.holds.length > 0 || merged !== null,
    }).toEqual({
      id,
      explain: [standing, command],
      alone: command,
      plan: [standing, command],
      page: [command, command],
      startable: Array(3).fill(isStartable && command !== null),
      gates: [!blocked && merged !== null, !blocked && (merged !== null || mergeReady === true)],
      held: command === null,
    });
    if (isStartable) expect(command).not.toBeNull();
  });

  const first = envelope.state === 'NEEDS_INPUT' ? undefined : answer.work[0]?.command;
  expect(envelope.next.recommended).toBe(first ?? '/workflow-status');
  expect(render(reading, { format: 'summary' })).toContain(first ?? answer.summary);
  if (answer.outlook === 'done') expect(answer.counts.merged).toBe(SLUGS.length);

  // Both stages hand on plain data.
  const viaJson = (value) => JSON.parse(JSON.stringify(value));
  expect(toEnvelope(viaJson(assess(viaJson(assessment.facts))), false)).toEqual(envelope);
  return answer.outlook;
}

test.each(Object.keys(PLANS))(
  'in %s, all views agree on each unit',
  async (dialect) => {
    const outlooks = new Set();
    await fc.assert(
      fc.asyncProperty(world, async (given) => {
        const { repo, snapshot } = build(dialect, given);
        for (const forge of [{}, { snapshot }, { offline: false, forgeFile: 'absent.json' }])
          outlooks.add(expectAgreement(await read(repo, { dialect: undefined, ...forge })));
      }),
      RUNS,
    );
    expect([...outlooks]).toEqual(expect.arrayContaining(['work', 'blocked']));
  },
  600_000,
);
