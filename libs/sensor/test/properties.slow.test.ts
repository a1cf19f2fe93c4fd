import { expect, test } from '@jest/globals';
import { DESIGNED_SPEC, doneWith, findingsOf, project, ROADMAP, roadmapOf, tasksOf } from '@workflow-status/fixtures';
import fc from 'fast-check';
import { ask, finding } from './scenes.js';

const UNITS = 6;
const RUNS = { seed: 20260301, numRuns: Number(process.env.PROPERTY_RUNS ?? 25) };

const unit = fc.record({
  status: fc.constantFrom(
    'idea',
    'defined',
    'defined',
    'defined',
    'planned',
    'planned',
    'in-progress',
    'done',
    'linked',
    'linked',
    'deferred',
    'cancelled',
    'folded → 1',
    '?',
  ),
  deps: fc.oneof(
    fc.constant([]),
    fc.array(fc.constantFrom('1', '2', '3', '4', '5', '6', '77', '#50'), { maxLength: 2 }),
  ),
  sharesNumber: fc.constantFrom(false, false, false, false, false, true),
  phases: fc.array(fc.constantFrom('..', 'x.', 'xx'), { maxLength: 3 }),
  routes: fc.array(
    fc.tuple(fc.constantFrom('fold', 'replan-in-unit', 'decision-required'), fc.integer({ min: 70, max: 90 })),
    { maxLength: 2 },
  ),
  branch: fc.constantFrom(null, null, 'local', 'pushed', 'dirty'),
  pull: fc.constantFrom(null, null, null, 'open', 'merged', 'merged', 'closed'),
});

const world = fc.record({
  dialect: fc.constantFrom('lane', 'staged'),
  units: fc.array(unit, { minLength: 3, maxLength: UNITS }),
});

function build({ dialect, units }) {
  const idOf = (n) => `${units[n].sharesNumber ? 1 : n + 1}-unit${n}`;
  const rows = units.map(({ status, deps }, n) => [
    idOf(n),
    status === 'linked' ? doneWith(n + 1) : status,
    deps.join(', ') || '—',
  ]);
  const files = units.flatMap(({ phases, routes }, n) => [
    [`docs/features/${idOf(n)}/SPEC.md`, DESIGNED_SPEC],
    [`docs/features/${idOf(n)}/TASKS.md`, tasksOf(...phases)],
    [
      `docs/features/${idOf(n)}/review-findings.md`,
      findingsOf(...routes.map(([route, length], f) => finding(`F${f}`, { route: `${route} `.padEnd(length, 'x') }))),
    ],
  ]);
  const repo = project({ [ROADMAP]: roadmapOf(...rows), ...Object.fromEntries(files) });
  units.forEach(({ branch }, n) => {
    const tree = branch && repo.worktree(`feat/${idOf(n)}`).commit({ [`src/${n}.ts`]: '' });
    if (branch === 'pushed') tree.push();
    if (branch === 'dirty') tree.write({ 'src/half.ts': '' });
  });
  const pulls = units.flatMap(({ pull }, n) =>
    pull ? { number: n + 1, state: pull, headRef: `feat/${idOf(n)}` } : [],
  );
  return { repo, options: { dialect, snapshot: { pulls, issues: [{ number: 50, state: 'open' }] } } };
}

test('any repository gives a valid envelope, in which a startable unit is free in every sense', async () => {
  let startable = 0;
  await fc.assert(
    fc.asyncProperty(world, async (given) => {
      const { repo, options } = build(given);
      const { detail, blockers, next, state } = await ask(repo, options);
      expect(state).not.toBe('BLOCKED');
      expect(next.alternatives).not.toContain(next.recommended);
      for (const id of detail.startable_now) {
        startable += 1;
        expect(detail.blocked_units).not.toHaveProperty([id]);
        expect(blockers.map((blocker) => blocker.id)).not.toContain(id);
        expect(detail.features.find((entry) => entry.id === id)).toMatchObject({
          merged: null,
          deps_unmet: [],
          status: expect.stringMatching(/^(defined|planned)$/),
        });
      }
      if (next.recommended.startsWith('/execute-phase'))
        expect(detail.blocked_units).not.toHaveProperty([detail.next_unit.id]);
    }),
    RUNS,
  );
  expect(startable).toBeGreaterThan(0);
}, 600_000);

test('--compact drops the units that the forge proves merged, shortens long routes, and changes nothing else', async () => {
  const seen = new Set();
  await fc.assert(
    fc.asyncProperty(world, async (given) => {
      const { repo, options } = build(given);
      const expected = await ask(repo, options);
      expected.detail.features = expected.detail.features.filter(
        ({ merged }) => merged !== 'forge' || !seen.add('dropped'),
      );
      for (const item of expected.findings.fix_now.filter(({ route }) => route.length >= 80)) {
        item.route = `...(${item.route.length} char evidence, see the unit review-findings.md)`;
        seen.add('shortened');
      }
      expect(JSON.stringify(await ask(repo, { ...options, compact: true }))).toBe(JSON.stringify(expected));
    }),
    RUNS,
  );
  expect(seen.size).toBe(2);
}, 600_000);
