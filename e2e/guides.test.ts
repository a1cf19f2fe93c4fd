// The README and the guides, followed to the letter. The guide to a team of agents is in fleet/.
import { describe, expect, test } from '@jest/globals';
import { Repo } from '@workflow-status/fixtures';
import { blocksOf, replay, shell } from './support/manual.js';

const withPlanOf = (page) => Repo.init().commit({ 'ROADMAP.md': blocksOf(page, 'markdown')[0] });

test.each(['README.md', 'docs/guides/first-answer.md'])('%s shows what its commands print', (page) => {
  replay(withPlanOf(page), page);
});

test.each(['docs/reference/next.md', 'docs/reference/explain-and-plan.md'])(
  '%s shows what its commands print',
  (page) => {
    replay(withPlanOf('README.md'), page);
  },
);

describe('the guide to gates', () => {
  const GUIDE = 'docs/guides/gates.md';
  const edit = (repo, from, to) => repo.commit({ 'ROADMAP.md': repo.read('ROADMAP.md').replace(from, to) });

  test('shows what its commands print', () => {
    replay(withPlanOf('README.md'), GUIDE);
  });

  test('has CI steps that pass on a sound plan, and fail on a broken one', () => {
    const repo = withPlanOf('README.md');
    const steps = [
      ...blocksOf(GUIDE, 'yaml')
        .join('')
        .matchAll(/^- run: (.*)$/gm),
    ].map(([, line]) => line);
    const exits = () => steps.map((line) => shell(repo, line).status);
    expect(exits()).toEqual([0, 0]);
    edit(repo, 'done', 'dnoe');
    expect(exits()).toEqual([1, 1]);
  });
});
