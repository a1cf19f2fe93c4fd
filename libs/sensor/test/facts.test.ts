import { expect, test } from '@jest/globals';
import { branch, facts, known, unit } from './facts.js';
import { MemoryRepo } from './memory-repo.js';

test('the builder gives facts of the shape that resolve gives', async () => {
  const repo = new MemoryRepo()
    .commit({ 'ROADMAP.md': '- [ ] Cart\n' })
    .branch('cart')
    .commit({ 'a.ts': '' })
    .checkout('main');
  const shapeOf = ({ plans: [plan], ...run }) =>
    [run, run.git, plan, plan.units[0], plan.units[0].history, plan.units[0].branch, plan.branches[0].worktree].map(
      (part) => Object.keys(part).sort(),
    );
  expect(shapeOf(facts([known(unit('cart'), { branch: branch('cart') })]))).toEqual(shapeOf(await repo.facts()));
});
