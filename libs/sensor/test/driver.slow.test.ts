import { expect, test } from '@jest/globals';
import { project, ROADMAP, roadmapOf } from '@workflow-status/fixtures';
import { newUnit, SKILLS } from './agents.js';
import { ask } from './scenes.js';

const MAX_TURNS = 120;

function runTurn(world, { next, detail }) {
  const { repo, units } = world;
  const unit = units.find(({ id }) => id === detail.next_unit.id);
  if (detail.next_unit.branch) repo.checkout(detail.next_unit.branch);
  else repo.checkout('main').branch(unit.branch);
  const [skill, , phase] = next.recommended.split(' ');
  SKILLS[skill](world, unit, phase);
  if (repo.git('status', '--porcelain') !== '') repo.commit().push();
  if (unit.pull) unit.pull.headSha = repo.head;
}

/** What a person does when the driver idles. An idle with nothing to merge would be a false one. */
function mergeAudited({ repo, units }) {
  const ready = units.filter(({ pull }) => pull?.state === 'open' && pull.comments.length > 0);
  expect(ready).not.toEqual([]);
  repo.checkout('main');
  for (const { branch, pull } of ready) {
    repo.git('merge', '--squash', branch);
    repo.commit().push().git('push', '-q', 'origin', '--delete', branch);
    pull.state = 'merged';
  }
}

test.each(['staged', 'lane'])(
  '%s: obeying next.recommended takes five ideas all the way to merged',
  async (dialect) => {
    const staged = dialect === 'staged';
    const units = [
      newUnit('01-base', [], staged ? ['spec fails'] : []),
      newUnit('02-api', ['01'], ['needs a fold']),
      newUnit('03-ui', ['01'], ['needs a replan']),
      newUnit('04-cli', ['02', '03'], ['PR is never opened']),
      newUnit('05-docs', [], [...(staged ? ['plan fails'] : []), 'needs a fold', 'needs a replan']),
    ];
    // Blank lines keep the rows of different branches from conflicting when they merge.
    const roadmap = roadmapOf(...units.map(({ id, deps }) => [id, 'idea', deps.join(' ') || '—'])).replaceAll(
      'work |\n',
      'work |\n\n',
    );
    const world = { repo: project({ [ROADMAP]: roadmap }), units, staged, forge: { pulls: [] } };

    let envelope = await ask(world.repo, { dialect, snapshot: world.forge });
    for (let turn = 0; envelope.detail.features.some(({ merged }) => !merged); turn++) {
      expect([turn < MAX_TURNS, envelope.state]).toEqual([true, 'OK']);
      if (envelope.next.reason === 'idle') mergeAudited(world);
      else runTurn(world, envelope);
      envelope = await ask(world.repo, { dialect, snapshot: world.forge });
    }

    expect(units.map(({ pull, trouble }) => [pull.state, trouble.size])).toEqual(Array(5).fill(['merged', 0]));
    expect(envelope).toMatchObject({ state: 'OK', blockers: [], summary: '5 features merged; nothing is left to do.' });
  },
);
