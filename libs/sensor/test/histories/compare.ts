// What a story says of each unit, beside what the sensor says.
import { isolatedEnv } from '@workflow-status/fixtures';
import fs from 'node:fs';
import path from 'node:path';
import { sense } from '../../src/index.js';
import { gate } from '../../src/present/gate.js';
import { next } from '../../src/present/next/index.js';
import { isMerged, liveBranch, tellStory } from './steps.js';

export const DIALECTS = ['plain', 'openspec', 'speckit', 'backlog', 'gsd', 'lane', 'staged'];

/** The stories write no reviews, so staged asks for one in place of a build, even before a dependency has merged. */
const REVIEWS_BEFORE_BUILD = ['review-spec', 'review-plan'];
const STEPS_TO_MERGE = ['merge', 'open-pr', 'review', 'audit', 'resolve-conflict'];

function truthOf(story, unit) {
  const branch = liveBranch(story, unit);
  if (isMerged(story, unit)) return 'merged';
  // A pull request that was closed under the same branch name may have been a refusal of this very work.
  const isRefused = story.pulls.findLast(({ headRef }) => headRef === branch?.name)?.state === 'closed';
  if (isRefused && branch.tip.state.work[unit.slug].stage === 'built') return 'for a person';
  if (branch)
    return `${branch.tip.state.work[unit.slug].stage === 'built' ? 'to merge' : 'to build'} on ${branch.name}`;
  if (story.main.state.work[unit.slug].stage === 'built') return 'for a person';
  // Staged and lane want one pull request for a unit, so a person looks at one that merged only a part.
  const last = story.pulls.findLast((pull) =>
    story.branches.some((own) => own.unit === unit && own.name === pull.headRef),
  );
  if (story.plan.review && last && story.landings.get(unit)?.some(({ pull }) => pull === last)) return 'for a person';
  return unit.needs && !isMerged(story, unit.needs) ? 'blocked' : 'to build';
}

function verdictOf(story, unit, reading, item) {
  const passes = (unit) => gate(reading, story.plan.id(unit), 'merged').passed;
  const step = item?.action ?? item?.need;
  if (passes(unit)) return item ? `merged, yet ${step}` : 'merged';
  if (!item || (REVIEWS_BEFORE_BUILD.includes(step) && unit.needs && !passes(unit.needs))) return 'blocked';
  // A branch that the default branch contains is as good as a new one.
  const old = story.branches.findLast(({ name, deleted }) => name === item.branch && !deleted);
  const where = old && !story.main.ancestors.has(old.tip.sha) ? ` on ${old.name}` : '';
  const isBuilt = reading.assessment.units.find(({ id }) => id === item.unit).facts.status === 'done';
  if (REVIEWS_BEFORE_BUILD.includes(step)) return `${isBuilt ? 'to merge' : 'to build'}${where}`;
  if (step === 'build') return `to build${where}`;
  if (STEPS_TO_MERGE.includes(step)) return `to merge${where}`;
  return item.need ? 'for a person' : step;
}

/** Asks from every worktree. @returns The story, and a line for each wrong answer. */
export async function compare(seed) {
  const dialect = DIALECTS[seed % DIALECTS.length];
  const story = tellStory(seed, dialect);
  const worktrees = story.finish();
  const { home } = worktrees[0];
  const forgeFile = story.hasForge ? path.join(home, 'forge.json') : undefined;
  if (forgeFile) fs.writeFileSync(forgeFile, JSON.stringify({ pulls: story.pulls }));
  const wrong = [];
  for (const { dir } of worktrees) {
    const reading = await sense({ offline: !forgeFile, forgeFile }, { cwd: dir, env: isolatedEnv(), longLived: true });
    const { work, waiting } = next(reading, { count: 'all' });
    for (const unit of story.units) {
      const item = [...work, ...waiting].find((item) => item.unit === story.plan.id(unit));
      const [truth, verdict] = [truthOf(story, unit), verdictOf(story, unit, reading, item)];
      if (truth !== verdict)
        wrong.push(`from ${path.basename(dir)}, ${unit.slug} is ${truth}, not ${verdict} (${item?.why})`);
    }
  }
  return { story: story.lines, home, asked: worktrees.length, wrong };
}
