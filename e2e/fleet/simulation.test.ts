// The example driver takes a plan to its end with four agents, through deaths, red CI, a conflict and an idle turn.
// referee.ts has what must hold meanwhile. FLEET_RUNS sets the number of seeds, and FLEET_SEED the first.
import { describe, expect, test } from '@jest/globals';
import { runInLockstep } from './driver.js';
import { BUG } from './forge.js';
import { codeOf, ROUTES } from './turns.js';
import { AGENTS, World } from './world.js';

const FIRST = Number(process.env.FLEET_SEED ?? 1);
const SEEDS = Array.from({ length: Number(process.env.FLEET_RUNS ?? 1) }, (_, n) => FIRST + n);

async function runToTheEnd(world) {
  for (;;) {
    const ending = await runInLockstep(world.repo, [String(AGENTS), '--forge-file', world.forge.file], world);
    world.log.push(`the driver exits ${ending.status}`);
    world.referee.stopped(ending);
    if (ending.status === 0) return;
    world.attend();
  }
}

describe.each(['lane', 'plain'])('%s', (dialect) => {
  test.each(SEEDS)(
    'seed %i',
    async (seed) => {
      const world = new World(dialect, seed);
      await runToTheEnd(world).catch((error) => {
        throw new Error(`${error.message}\n\n${world.log.slice(-40).join('\n')}`, { cause: error });
      });

      const { origin } = world.forge;
      const files = origin.git('ls-tree', '-r', '--name-only', 'main').split('\n');
      expect(files).toEqual(expect.arrayContaining(world.units.map((unit) => codeOf(unit))));
      expect(files).not.toContain(BUG);
      expect(origin.git('show', `main:${ROUTES}`).split('\n').sort()).toEqual([
        '// 02-mail',
        '// 03-cart',
        '// Routes',
      ]);
      // Chance can spare a night one of these, but not the night that every test run plays.
      const trials = [
        'a full team',
        'a death',
        'fix-ci',
        'resolve-conflict',
        ...(seed === 1 ? ['a unit set aside'] : []),
      ];
      expect([...world.referee.seen]).toEqual(expect.arrayContaining(trials));
    },
    600_000,
  );
});
