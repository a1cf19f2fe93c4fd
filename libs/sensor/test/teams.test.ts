// Several people, several branches, and a default branch that moves on meanwhile.
import { describe, expect, test } from '@jest/globals';
import {
  doneWith,
  findingsOf,
  FIX_INDEX,
  project,
  reviewMark,
  ROADMAP,
  roadmapOf,
  setStatus,
  STATE_LEDGER,
  table,
  tasksOf,
  tick,
} from '@workflow-status/fixtures';
import {
  ask,
  BRANCH,
  buildPhase,
  built,
  entryOf,
  FINDINGS,
  ID,
  marker,
  notesOf,
  openPull,
  planned,
  TASKS,
  underway,
  withRows,
} from './scenes.js';

const fixes = (...rows) => table(['Issue', 'Topic', 'Status'], rows);

/** The one result that `pick` gives from each of the branches. */
async function fromEach(repo, branches, pick) {
  const results = [];
  for (const branch of branches) results.push(pick(await ask(repo.checkout(branch))));
  expect(results).toEqual(branches.map(() => results[0]));
  return results[0];
}

const nextOf = ({ next, detail }) => [next.recommended, detail.next_unit?.id];

describe('a commit that only the remote has', () => {
  function overtaken() {
    const repo = built(doneWith(9));
    const [reviewed, theirs] = [repo.head, repo.commit({ 'src/theirs.ts': '' }).push().head];
    repo.git('reset', '-q', '--hard', reviewed);
    return { repo: repo.commit({ [FINDINGS]: findingsOf(reviewMark(reviewed)) }), theirs };
  }

  test('is not covered by a local mark, with or without the forge', async () => {
    const { repo, theirs } = overtaken();
    for (const snapshot of [undefined, { pulls: [openPull(repo, { headSha: theirs })] }]) {
      const envelope = await ask(repo, { snapshot });
      expect([envelope.next.recommended, notesOf(envelope)]).toEqual([
        '/review-change',
        expect.stringContaining('bring the branch up to date'),
      ]);
    }
  });

  test('and its pass does not cover the local commits', async () => {
    const { repo, theirs } = overtaken();
    const comments = [marker(`review-change:pass sha=${theirs} contract=v1`)];
    expect(
      (await ask(repo, { snapshot: { pulls: [openPull(repo, { headSha: theirs, comments })] } })).next.recommended,
    ).toBe('/review-change');
  });
});

test.each([
  ['main has merged its own 08', 'done', [], '08'],
  ['the branch holds both rows', 'planned', [['08-theirs', 'planned']], '08'],
  ['the branch has renumbered its row', 'planned', [['08-theirs', 'planned']], '09'],
])('a branch named feat/08 is not taken for another 08 when %s', async (_, status, kept, number) => {
  const id = `${number}-mine`;
  const repo = withRows(...kept).branch('feat/08-mine');
  repo.commit({
    [ROADMAP]: roadmapOf(...kept, [id, 'in-progress']),
    [`docs/features/${id}/TASKS.md`]: tasksOf('x', '.'),
    [`docs/features/${id}/SPEC.md`]: '## Branch\n`feat/08-mine`\n',
    'src/mine.ts': '',
  });
  repo
    .checkout('main')
    .commit({ [ROADMAP]: roadmapOf(['08-theirs', status]) })
    .push();
  expect(await fromEach(repo, ['main', 'feat/08-mine'], nextOf)).toEqual([`/execute-phase ${number} P2`, id]);
});

describe('fixes', () => {
  test('a reopened issue is new work, although the folder of its first fix is on main', async () => {
    const repo = project({ [FIX_INDEX]: fixes(), 'docs/fix/8-first/SPEC.md': '' }).branch('fix/8-second');
    repo
      .commit({ [FIX_INDEX]: fixes(['#8', 'second', 'in-progress']), 'docs/fix/8-second/TASKS.md': tasksOf('.') })
      .push();
    expect(await fromEach(repo, ['main', 'fix/8-second'], nextOf)).toEqual(['/execute-phase --fix 8 P1', 'fix-8']);
  });

  test('a merged fix does not come back on a branch that was stacked on it', async () => {
    const folder = { 'docs/fix/8-typo/SPEC.md': '' };
    const repo = project({ [FIX_INDEX]: fixes() })
      .branch('fix/8-typo')
      .commit({ [FIX_INDEX]: fixes(['#8', 'typo', 'done']), ...folder })
      .push()
      .branch('stacked');
    repo.checkout('main').commit(folder).push();
    expect(await fromEach(repo, ['main', 'fix/8-typo', 'stacked'], ({ detail }) => detail.fixes)).toEqual([]);
  });

  test('nor does one with no folder, once main has deleted its row', async () => {
    const repo = project({ [FIX_INDEX]: fixes(['#8', 'typo', 'in-progress']) })
      .branch('fix/8-typo')
      .commit({ [FIX_INDEX]: fixes(['#8', 'typo', 'done']) })
      .push();
    repo
      .checkout('main')
      .commit({ [FIX_INDEX]: fixes() })
      .push();
    expect(await fromEach(repo, ['main', 'fix/8-typo'], ({ detail }) => detail.fixes)).toEqual([]);
  });

  test('a row that is added for a folder that was there all along is a unit', async () => {
    const repo = project({ [ROADMAP]: roadmapOf(), 'docs/features/1-a/SPEC.md': '' })
      .branch('tidy')
      .commit({ [ROADMAP]: roadmapOf(['1-a', 'defined']) });
    expect((await ask(repo)).detail.startable_now).toEqual(['1-a']);
  });
});

describe('a decision on the default branch', () => {
  test('to cancel a unit holds on older branches', async () => {
    const repo = underway().branch('older').checkout('main');
    setStatus(repo, '04', 'cancelled').commit().push();
    const pick = (envelope) => [envelope.next.reason, entryOf(envelope).shelved];
    expect(await fromEach(repo, ['main', 'older', BRANCH], pick)).toEqual(['idle', 'retired']);
  });

  test('to revive one holds too, as does a revival on its own branch', async () => {
    const revived = setStatus(withRows([ID, 'deferred']).branch('older').checkout('main'), '04', 'idea')
      .commit()
      .push();
    const onBranch = setStatus(withRows([ID, 'deferred']).branch(BRANCH), '04', 'defined')
      .commit()
      .push();
    expect(await fromEach(revived, ['main', 'older'], nextOf)).toEqual([`/unit-lane ${ID}`, ID]);
    expect(await fromEach(onBranch, ['main', BRANCH], nextOf)).toEqual([`/unit-lane ${ID}`, ID]);
  });

  test('that a branch predates holds for a dependency, and for the state ledger', async () => {
    const repo = underway()
      .checkout('main')
      .commit({
        [ROADMAP]: roadmapOf([ID, 'planned', '05'], ['05-base', 'idea']),
        [STATE_LEDGER]: 'Status: contradicted\n',
      })
      .push();
    const envelope = await ask(repo.checkout(BRANCH));
    expect(entryOf(envelope)).toMatchObject({ status: 'in-progress', deps_unmet: ['05-base'] });
    expect(envelope.blockers).toMatchObject([{ scope: 'run', detail: 'repository-state ledger is contradicted' }]);

    // The branch that repairs the ledger has the newer copy.
    const repairing = await ask(repo.write({ [STATE_LEDGER]: 'Status: frozen\nSnapshot: new\n' }));
    expect(repairing.blockers).toEqual([]);
    expect(notesOf(repairing)).toContain('the repository-state ledger is contradicted on main');
  });
});

test('a branch with nothing of its own does not hide the progress on main', async () => {
  const repo = underway().checkout('main');
  repo.git('merge', '-q', BRANCH);
  expect((await ask(buildPhase(repo, 2).push())).next.recommended).toBe('/execute-phase 04 P3');
});

test('a local side branch does not hide the real one on the remote', async () => {
  const repo = underway().clone().branch('feat/04-spike').checkout('main');
  expect(entryOf(await ask(repo))).toMatchObject({ status: 'in-progress', branch: BRANCH });
});

test('the commits of a unit below a stacked branch are not its work', async () => {
  const repo = built('done', {}, planned({ [ROADMAP]: roadmapOf([ID, 'planned'], ['05-next', 'defined', '04']) }))
    .branch('feat/05-next')
    .push();
  setStatus(repo, '05', 'planned').commit({ 'docs/features/05-next/TASKS.md': tasksOf('.') });
  expect((await ask(repo)).state).toBe('OK');
  expect((await ask(repo.commit({ 'src/next.ts': '' }))).state).toBe('NEEDS_INPUT');
});

test('in a clone of one branch, a done unit gets no command, since its merge cannot be known', async () => {
  const author = withRows(['01-base', 'done'], [ID, 'planned']).branch(BRANCH).push();
  const envelope = await ask(author.clone('--depth=1', '--branch', BRANCH), { snapshot: {} });
  expect([entryOf(envelope, '01-base').next, notesOf(envelope)]).toEqual([
    null,
    expect.stringContaining('--default-branch'),
  ]);
});

test("in a monorepo, the branch and the PR of another project's 04 are not ours", async () => {
  const repo = project({ [`web/${ROADMAP}`]: roadmapOf([ID, 'planned']), [`web/${TASKS}`]: tasksOf('.') })
    .branch('feat/04-limits')
    .commit({ 'api/limits.ts': '' })
    .checkout('main');
  const snapshot = { pulls: [{ number: 3, state: 'merged', headRef: 'feat/04-limits' }] };
  expect(await ask(repo, { root: 'web', snapshot })).toMatchObject({
    state: 'OK',
    blockers: [],
    detail: { features: [{ branch: null, pr: null }] },
  });
  tick(repo.branch('feat/04-find'), `web/${TASKS}`, 1).commit().push();
  expect(entryOf(await ask(repo, { root: 'web' })).branch).toBe('feat/04-find');
});

test("a PR from a fork that has a unit's head is pointed out", async () => {
  const repo = built();
  expect(notesOf(await ask(repo, { snapshot: { pulls: [openPull(repo, { fromFork: true })] } }))).toContain(
    'PR #9 comes from a fork',
  );
});

test("a fault is an error wherever the checkout's own copy has it", async () => {
  const severities = async (repo) =>
    (await ask(repo)).detail.diagnostics.map(({ code, severity }) => `${severity} ${code}`);
  const broken = { [ROADMAP]: roadmapOf([ID, 'in-progress', '77']), [TASKS]: `${tasksOf('xx', '..')}\`\`\`\n` };
  const repo = underway().commit(broken).push();
  repo.git('switch', '-q', '--detach');
  expect(await severities(repo)).toEqual(['error unclosed-fence', 'error unknown-dependency']);
  expect(await severities(repo.checkout('main'))).toEqual(['warning unclosed-fence', 'warning unknown-dependency']);
  expect(await severities(underway().checkout('main').commit(broken).push())).toEqual([
    'error unclosed-fence',
    'error unknown-dependency',
  ]);
});
