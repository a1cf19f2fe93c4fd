// The parser's own tests hold each cell to its reading. These hold the whole answer to it.
import { expect, test } from '@jest/globals';
import {
  DESIGNED_SPEC,
  doneWith,
  findingsOf,
  project,
  reviewMark,
  ROADMAP,
  roadmapOf,
  table,
  tasksOf,
} from '@workflow-status/fixtures';
import fc from 'fast-check';
import { ask, BRANCH, entryOf, FINDINGS, ID, SPEC, TASKS } from './scenes.js';

const DECORATIONS = [
  '§',
  '**§**',
  '`§`',
  '• §',
  '✅ §',
  '[ ] §',
  '❌ §',
  '§ (by Ana)',
  '§ (reverted)',
  'not §',
  '§ maybe',
  '§?',
  '[§]',
  '\u200b§',
  '1. §',
];
const ROWS = [
  ['01', 'base', 'done', '—'],
  ['02', 'cart', 'in-progress', '01'],
  ['03', 'mail', 'planned', '01, 02'],
  ['04', 'chat', 'planned', '01'],
  ['05', 'shop', 'on hold', '—'],
  ['06', 'gift', 'planned', '05'],
  ['07', 'help', 'pending review', '—'],
  ['08', 'news', 'idea', '07'],
];

const outcomeOf = ({ detail }) => ({
  units: detail.features.map(({ id, status, standing, deps_unmet }) => [id, status, standing, deps_unmet]),
  through: detail.features
    .filter(({ id, merged }) => merged || detail.startable_now.includes(id))
    .map(({ id, merged }) => `${id} ${merged}`),
});

test.each([
  ['lane', ROADMAP, 'Slug'],
  ['plain', 'ROADMAP.md', 'Feature'],
])(
  'in %s a decorated cell gives the same answer, or a diagnostic and lets nothing more through',
  async (dialect, file, name) => {
    const repo = project();
    const answer = (rows) =>
      ask(repo.commit({ [file]: table(['NN', name, 'Status', 'Depends on'], rows) }).push(), { dialect });
    const expected = outcomeOf(await answer(ROWS));
    expect(expected.through).toEqual(['01-base row', '04-chat null']);

    const edit = fc.tuple(fc.nat(ROWS.length - 1), fc.constantFrom(2, 3), fc.constantFrom(...DECORATIONS));
    const edits = fc.uniqueArray(edit, { minLength: 2, maxLength: 4, selector: ([row, column]) => `${row} ${column}` });
    const property = fc.asyncProperty(edits, async (chosen) => {
      const rows = structuredClone(ROWS);
      for (const [row, column, decoration] of chosen) rows[row][column] = decoration.replace('§', rows[row][column]);
      const typed = await answer(rows);
      const outcome = outcomeOf(typed);
      if (typed.detail.diagnostics.every(({ code }) => code === 'folder-missing')) expect(outcome).toEqual(expected);
      else expect(expected.through).toEqual(expect.arrayContaining(outcome.through));
    });
    await fc.assert(
      property,
      process.env.FUZZ_RUNS ? { numRuns: Number(process.env.FUZZ_RUNS) } : { numRuns: 12, seed: 14 },
    );
  },
  600_000,
);

/** The entry of a unit that is built, reviewed and audited, but for what is added to its documents. */
async function finished({ tasks = '', findings = '' }) {
  const repo = project({ [ROADMAP]: roadmapOf([ID, 'planned']), [SPEC]: DESIGNED_SPEC }).branch(BRANCH);
  repo.commit({ [ROADMAP]: roadmapOf([ID, doneWith(13)]), [TASKS]: tasksOf('xx') + tasks, 'src/search.ts': '\n' });
  repo.commit({ [FINDINGS]: findingsOf(reviewMark(repo.head)) + findings }).push();
  const comments = [`review-change:pass sha=${repo.head} contract=v1`, `audit-pr:merge-ready sha=${repo.head}`].map(
    (text) => ({ body: `<!-- ${text} -->`, trusted: true }),
  );
  const pulls = [{ number: 13, state: 'open', headRef: BRANCH, headSha: repo.head, ci: 'green', comments }];
  return entryOf(await ask(repo.checkout('main'), { snapshot: { pulls } }));
}

test.each([
  [{}, true],
  [{ findings: '\nF1\ta.ts:1\tlogic\thigh\tfix-now\tguard it\tno\n' }, false],
  [{ findings: '\n- F1: the key is not escaped\n' }, false],
  [{ tasks: '\n## Step 2\n- [ ] Deploy\n' }, false],
  [{ tasks: '- ☐ Deploy\n' }, false],
])('with %j, merge_ready is %s', async (added, ready) => {
  expect((await finished(added)).merge_ready).toBe(ready);
});
