// `workflow-fleet` takes a plan to its end with four agents, through deaths, red CI, a conflict and an idle turn.
// referee.ts has what must hold meanwhile. FLEET_RUNS sets the number of seeds, and FLEET_SEED the first.
import { describe, expect, test } from '@jest/globals';
import { setTimeout as sleep } from 'node:timers/promises';
import { cli } from '../support/cli.js';
import { claimsOn } from './fleet.js';
import { BUG } from './forge.js';
import { AGENTS } from './referee.js';
import { codeOf, ROUTES } from './turns.js';
import { World } from './world.js';

const FIRST = Number(process.env.FLEET_SEED ?? 1);
const SEEDS = Array.from({ length: Number(process.env.FLEET_RUNS ?? 1) }, (_, n) => FIRST + n);
const MAX_NIGHTS = 12;
const TICK_MS = 100;

/** Resolves to the exit code. */
async function oneNight(world, flags) {
  const fleet = world.crew.start(world.repo, '--agents', String(AGENTS), '--poll', '1', '--', ...flags);
  try {
    while (!(await Promise.race([fleet.ended, sleep(TICK_MS)]))) world.tick();
  } finally {
    fleet.kill('SIGINT');
    world.log.push((await fleet.ended).output);
  }
  return (await fleet.ended).status;
}

async function runToTheEnd(world) {
  const flags = ['--forge-file', world.forge.file];
  for (let night = 1; night <= MAX_NIGHTS; night++) {
    const status = await oneNight(world, flags);
    if (status === 0) return;
    const answer = JSON.parse(cli(world.repo, ['next', '--json', '--count', 'all', ...flags]).stdout);
    // The fleet leaves nothing that an agent could do, or that would end by itself.
    expect({ status, live: world.live, ...answer }).toMatchObject({ status: 3, live: [], outlook: 'person' });
    world.attend(answer);
  }
  throw new Error('The plan is never finished');
}

describe.each(['lane', 'plain'])('%s', (dialect) => {
  test.each(SEEDS)(
    'seed %i',
    async (seed) => {
      const world = new World(dialect, seed);
      await runToTheEnd(world).catch((error) => {
        throw new Error(`${error.message}\n\n${world.log.slice(-20).join('\n')}`, { cause: error });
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
      expect([...world.seen]).toEqual(expect.arrayContaining(['a death', 'fix-ci', 'resolve-conflict']));
      expect([claimsOn(world.repo), world.repo.git('worktree', 'list').split('\n').length]).toEqual([[], 1]);
    },
    600_000,
  );
});
