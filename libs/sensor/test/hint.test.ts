import { expect, test } from '@jest/globals';
import { FIX_INDEX, project, ROADMAP, roadmapOf, table } from '@workflow-status/fixtures';
import fs from 'node:fs';
import { render } from '../src/index.js';
import { ask, notesOf, read, STAGED, underway } from './scenes.js';

const hint = (recommended, state = 'OK') => ({ lastEnvelope: JSON.stringify({ state, next: { recommended } }) });
const waiting = () =>
  project({
    [ROADMAP]: roadmapOf(['01-a', 'idea'], ['02-b', 'defined'], ['03-c', 'done']),
    [FIX_INDEX]: table(['Issue', 'Topic', 'Status'], [['#2', 'x', 'idea']]),
  });

test.each([
  [
    STAGED,
    '/plan-feature 02',
    [
      "02-b still 'defined' after the hint's /plan-feature 02-b recommendation — suspected dropped defined→planned write (see #51)",
    ],
  ],
  [
    STAGED,
    '/design-feature 01-a',
    [
      "01-a still 'idea' after the hint's /design-feature 01-a recommendation — suspected dropped idea→defined write (see #51)",
    ],
  ],
  [STAGED, '/design-feature 02-b', []],
  [
    {},
    '/unit-lane 01-a',
    ["01-a still 'idea' after the hint's /unit-lane 01-a recommendation — triage not yet applied"],
  ],
  [
    {},
    '/unit-lane --fix 2',
    ["fix-2 still 'idea' after the hint's /unit-lane --fix 2 recommendation — triage not yet applied"],
  ],
  [{}, '/unit-lane 03-c', []],
  [{}, '/unit-lane', []],
])('the no-progress guard, in %j after %s', async (options, recommended, expected) => {
  const { detail } = await ask(waiting(), { ...options, ...hint(recommended) });
  expect(detail.workflow_observations.filter((note) => note.includes(' still '))).toEqual(expected);
});

test('a hint adds notes and changes nothing else', async () => {
  const repo = underway().write({ 'src/next.ts': '' });
  const [plain, hinted] = [await ask(repo), await ask(repo, hint('/review-change'))];
  plain.detail.workflow_observations.push(
    'hint envelope diverges from recomputed state (hint OK, recomputed CONTINUE)',
  );
  expect(hinted).toEqual(plain);
});

test('a saved report is a hint, and keeping it in the repository is no crash', async () => {
  const repo = underway();
  repo.write({ 'last.md': render(await read(repo)) });
  expect(render(await read(repo, { lastEnvelope: 'last.md' }), { format: 'summary' })).toMatch(
    /^State {2}OK [^]*Hint envelope: matched\n$/,
  );
});

test.each([
  ['missing-path', 'nowhere.json'],
  ['unreadable', 'src'],
  ['invalid-json', '{"state":'],
  ['too-large', '../big.json'],
])('a hint that is %s only degrades (%#)', async (code, lastEnvelope) => {
  const repo = underway().write({ '../big.json': '' });
  fs.truncateSync(repo.path('../big.json'), 2 ** 28 + 1);
  const envelope = await ask(repo, { lastEnvelope });
  expect(envelope).toMatchObject({
    state: 'OK',
    detail: { degradations: [{ source: 'hint', code: `unavailable-hint-${code}` }] },
  });
  expect(notesOf(envelope)).toContain(`hint unavailable (unavailable-hint-${code})`);
});
