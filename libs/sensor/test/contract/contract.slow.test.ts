// What every dialect promises. A new one needs a plan in plans.ts, and nothing else here.
import { beforeAll, describe, expect, test } from '@jest/globals';
import { Repo } from '@workflow-status/fixtures';
import fs from 'node:fs';
import { check } from '../../src/present/check.js';
import { DIALECTS } from '../../src/dialects/list.js';
import { explain } from '../../src/present/explain/index.js';
import { gate } from '../../src/present/gate.js';
import { graph } from '../../src/present/graph/index.js';
import { next } from '../../src/present/next/index.js';
import { plan } from '../../src/present/plan/index.js';
import { entryOf, marker, read } from '../scenes.js';
import { PLANS } from './plans.js';

const NAMES = DIALECTS.map(({ name }) => name);

test('every dialect folder is in the list of dialects, and every dialect has a plan here', async () => {
  const folders = fs.readdirSync(new URL('../../src/dialects', import.meta.url), { withFileTypes: true });
  for (const { name } of folders.filter((entry) => entry.isDirectory())) {
    const exported = Object.values(await import(`../../src/dialects/${name}/index.js`));
    expect([name, DIALECTS.some((dialect) => exported.includes(dialect))]).toEqual([name, true]);
  }
  expect(Object.keys(PLANS)).toEqual(expect.arrayContaining(NAMES));
});

const BASE = { n: 1, slug: 'base', stage: 'merged' };
const CARDS = { n: 2, slug: 'cards', stage: 'todo', needs: BASE };
const GIFTS = { n: 3, slug: 'gifts', stage: 'todo', needs: CARDS };
const MAIL = { n: 4, slug: 'mail', stage: 'todo' };
const UNITS = [BASE, CARDS, GIFTS, MAIL];

/** A name that says nothing of the unit. */
const ANY_BRANCH = 'bot/x7Yz';

const unitsOf = (items) => items.map(({ unit }) => unit);

describe.each(NAMES.filter((name) => name in PLANS))('%s', (name) => {
  const { id, files, forge, ready, review, build, branch: BRANCH = ANY_BRANCH } = PLANS[name];
  const [base, cards, gifts, mail] = UNITS.map(id);
  const unitsWith = (change) => UNITS.map((unit) => (unit === CARDS ? { ...CARDS, ...change } : unit));
  const withCards = (change) => files(unitsWith(change));
  const sense = (repo, { snapshot, change, ...options } = {}) =>
    read(repo, {
      dialect: undefined,
      snapshot: forge ? { ...forge(unitsWith(change)), ...snapshot } : snapshot,
      ...options,
    });

  function start(change = {}) {
    const repo = Repo.create({ 'src/app.ts': 'export {};\n', ...withCards(change) });
    for (const unit of [CARDS, GIFTS, MAIL]) ready?.(repo, unit);
    return ready ? repo.commit().push() : repo;
  }

  /** Brings cards to a stage, with some code, and commits nothing. */
  function advance(repo, stage) {
    const gone = Object.keys(withCards({})).map((file) => [file, null]);
    return repo.write({ ...Object.fromEntries(gone), ...withCards({ stage }), [`src/${stage}.ts`]: 'export {};\n' });
  }

  describe('a plan on the default branch', () => {
    let reading;
    beforeAll(async () => {
      reading = await sense(start());
    });

    test('is detected, and each unit has its standing', () => {
      const { state, detail } = reading.envelope;
      expect([state, detail.dialect]).toEqual(['OK', name]);
      expect(Object.fromEntries(detail.features.map((entry) => [entry.id, entry.standing]))).toEqual({
        [base]: 'merged',
        [cards]: 'startable',
        [gifts]: 'blocked',
        [mail]: 'startable',
      });
    });

    test('next offers what can run side by side, each with a branch to start', () => {
      const item = { action: 'build', command: expect.stringMatching(build), create_from: 'origin/main' };
      expect(next(reading)).toMatchObject({
        outlook: 'work',
        work: [
          { unit: cards, ...item },
          { unit: mail, ...item },
        ],
        counts: { work: 2, blocked: 1, merged: 1 },
      });
    });

    test('explain, plan and graph show what a unit waits for', () => {
      expect(explain(reading, gifts).chain).toMatchObject([
        { id: gifts, root_cause: false },
        { id: cards, root_cause: true },
      ]);
      expect(plan(reading)).toMatchObject({ waves: [[cards, mail], [gifts]], critical_path: [cards, gifts] });
      expect(graph(reading).match(/u\d+ [-=.]+> u\d+/g)).toHaveLength(1);
      expect(graph(reading, { format: 'html' })).toContain(gifts);
    });

    test('check finds nothing, and a gate opens only where it should', () => {
      expect(check(reading, { strict: true })).toMatchObject({ passed: true, diagnostics: [] });
      const open = (until) => [base, cards, gifts].filter((unit) => gate(reading, unit, until).passed);
      expect([open('startable'), open('merged'), open('in-head')]).toEqual([[cards], [base], [base]]);
    });
  });

  test('the branch that next names is taken for the unit, and is busy while it is locked', async () => {
    const repo = start();
    const { branch } = next(await sense(repo)).work[0];
    const worktree = repo.worktree(branch);
    repo.git('worktree', 'lock', '--reason', 'agent 2', worktree.dir);
    advance(worktree, 'half');

    const reading = await sense(repo);
    expect([reading.envelope.state, entryOf(reading.envelope, cards).standing]).toEqual(['OK', 'working']);
    expect(next(reading)).toMatchObject({ work: [{ unit: mail }], busy: [{ unit: cards, branch }] });
  });

  test('a branch of any name is found by what it advances, and a turn that died there is resumed', async () => {
    const repo = start();
    const worktree = advance(repo.worktree(BRANCH), 'half').commit().push();
    const atRest = await sense(repo);
    expect(entryOf(atRest.envelope, cards)).toMatchObject({ branch: BRANCH, standing: 'in-flight' });
    expect(atRest.envelope.detail.startable_now).toEqual([mail]);

    worktree.write({ 'src/built.ts': 'export const' });
    const died = await sense(repo);
    expect([died.envelope.state, entryOf(died.envelope, cards).standing]).toEqual(['CONTINUE', 'interrupted']);
    expect(next(died).work[0]).toMatchObject({ unit: cards, resume: true, branch: BRANCH });
    expect(unitsOf(next(await sense(repo, { busy: [cards] })).work)).toEqual([mail]);
  });

  test('a built unit follows its pull request, and frees its dependant only by merging', async () => {
    const repo = start();
    const worktree = advance(repo.worktree(BRANCH), 'built').commit();
    review?.(worktree, CARDS);
    const { head } = worktree.push();
    const comments = [marker(`review-change:pass sha=${head}`), marker(`audit-pr:merge-ready sha=${head}`)];
    const withPull = (pull) =>
      sense(repo, {
        snapshot: { pulls: [{ number: 9, state: 'open', headRef: BRANCH, headSha: head, comments, ...pull }] },
      });

    const red = await withPull({ ci: 'red' });
    expect(entryOf(red.envelope, cards)).toMatchObject({ action: 'fix-ci', merge_ready: false });
    expect(gate(red, cards, 'merge-ready').passed).toBe(false);

    const green = await withPull({ ci: 'green' });
    expect(next(green)).toMatchObject({ work: [{ unit: mail }], waiting: [{ unit: cards, need: 'merge' }] });
    expect([gate(green, cards, 'merge-ready').passed, gate(green, gifts).passed]).toEqual([true, false]);

    repo.git('merge', '--squash', BRANCH);
    repo.commit({}, 'Squash').push();
    const merged = await withPull({ state: 'merged' });
    expect(entryOf(merged.envelope, cards).standing).toBe('merged');
    expect(merged.envelope.detail.startable_now).toEqual([gifts, mail]);
  });

  test('one broken description costs one unit, and earns a diagnostic', async () => {
    const reading = await sense(start({ broken: true }), { change: { broken: true } });
    expect(next(reading)).toMatchObject({
      outlook: 'work',
      work: [{ unit: mail }],
      waiting: [{ unit: cards, need: 'repair' }],
    });
    expect(check(reading)).toMatchObject({ passed: false, diagnostics: [{ severity: 'error' }] });
  });

  // The skill pack prescribes a way of working. Under any other plan, people work as they like.
  if (review) return;

  test('a unit whose branch has long been untouched is offered only by name', async () => {
    const repo = start();
    advance(repo.worktree(BRANCH), 'half').commit().push();
    for (const day of [1, 2]) repo.commit({ 'src/later.ts': `${day}\n` }, 'Later', `2026-09-0${day}T12:00:00Z`);
    const reading = await sense(repo.push());
    expect(entryOf(reading.envelope, cards).standing).toBe('dormant');
    expect(next(reading)).toMatchObject({ work: [{ unit: mail }], waiting: [{ unit: cards, need: 'decide' }] });
    expect(unitsOf(next(reading, { unit: cards }).work)).toEqual([cards]);
  });

  // Only a plan in files can show progress on the default branch, or that half of a unit is built.
  if (forge) return;

  test('work on the default branch is resumed, and other uncommitted files stop nothing', async () => {
    const repo = start().write({ 'notes.txt': 'To ask\n' });
    expect((await sense(repo)).envelope.state).toBe('OK');
    const { work } = next(await sense(advance(repo, 'half')));
    expect(work[0]).toMatchObject({ unit: cards, resume: true, branch: 'main' });
    expect(next(await sense(advance(repo, 'built').commit().push())).work).toMatchObject([
      { unit: gifts },
      { unit: mail },
    ]);
  });

  test('a pull request that merged half of a unit leaves the rest to build', async () => {
    const repo = start();
    const { head } = advance(repo.worktree(BRANCH), 'half').commit().push();
    repo.git('merge', '--squash', BRANCH);
    const pull = {
      number: 9,
      state: 'merged',
      headRef: BRANCH,
      headSha: head,
      mergeSha: repo.commit({}, 'Squash').push().head,
    };
    const { work } = next(await sense(repo, { snapshot: { pulls: [pull] } }));
    expect(unitsOf(work)).toEqual([cards, mail]);
  });
});
