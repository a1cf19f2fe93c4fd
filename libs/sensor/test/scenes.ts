import { expect } from '@jest/globals';
import {
  DESIGNED_SPEC,
  isolatedEnv,
  project,
  ROADMAP,
  roadmapOf,
  scratchDir,
  setStatus,
  tasksOf,
  tick,
  writeReceipt,
} from '@workflow-status/fixtures';
import fs from 'node:fs';
import path from 'node:path';
import { sense } from '../src/index.js';

export const ID = '04-search';
export const DIR = `docs/features/${ID}`;
export const BRANCH = `feat/${ID}`;
export const SPEC = `${DIR}/SPEC.md`;
export const TASKS = `${DIR}/TASKS.md`;
export const FINDINGS = `${DIR}/review-findings.md`;
export const STAGED = { dialect: 'staged' };

/** One pass: in the lane dialect and offline, unless given a `snapshot` or told otherwise. */
export async function read(repo, { snapshot, env, ...options } = {}) {
  const forgeFile = snapshot && path.join(scratchDir(), 'forge.json');
  if (snapshot) fs.writeFileSync(forgeFile, JSON.stringify(snapshot));
  const reading = await sense(
    { dialect: 'lane', offline: !snapshot, forgeFile, ...options },
    { cwd: repo.dir, env: isolatedEnv(env) },
  );
  expect(reading.selfCheck).toEqual([]);
  return reading;
}

export const ask = async (repo, options) => (await read(repo, options)).envelope;

export const entryOf = ({ detail }, id = ID) => [...detail.features, ...detail.fixes].find((entry) => entry.id === id);

export const notesOf = ({ detail }) => detail.workflow_observations.join('\n');

export const withRows = (...rows) => project({ [ROADMAP]: roadmapOf(...rows) });

/** 04-search is planned on main, with three phases of two boxes. */
export const planned = (files = {}) =>
  project({
    [ROADMAP]: roadmapOf([ID, 'planned']),
    [SPEC]: DESIGNED_SPEC,
    [TASKS]: tasksOf('..', '..', '..'),
    ...files,
  });

/** The same, with both receipts. */
export const reviewed = (files) =>
  writeReceipt(writeReceipt(planned(files), DIR, 'spec'), DIR, 'plan')
    .commit()
    .push();

/** Commits one more phase, with its code. */
export function buildPhase(repo, number, files = {}) {
  return tick(setStatus(repo, '04', 'in-progress'), TASKS, 2).commit({
    [`src/part${number}.ts`]: 'export {};\n',
    ...files,
  });
}

/** On its branch, with P1 pushed. */
export const underway = (files) => buildPhase(planned(files).branch(BRANCH), 1).push();

/** Every phase built and pushed, and the row marked done. */
export function built(status = 'done', files = {}, start = planned()) {
  const repo = tick(start.branch(BRANCH), TASKS, 6);
  return setStatus(repo, '04', status)
    .commit({ 'src/search.ts': 'export {};\n', ...files })
    .push();
}

export const openPull = (repo, extra = {}) => ({
  number: 9,
  state: 'open',
  headRef: BRANCH,
  headSha: repo.git('rev-parse', BRANCH),
  ...extra,
});

export const marker = (text, trusted = true) => ({ body: `<!-- ${text} -->`, trusted });

export const finding = (
  id,
  { axis = 'style', severity = 'low', kind = 'fix-now', route = 'fold', folded = 'no' } = {},
) => [id, 'src/a.ts:1', axis, severity, kind, route, folded];
