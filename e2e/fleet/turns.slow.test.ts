// What a fleet does with each kind of answer.
import { expect, test } from '@jest/globals';
import { project, Repo, ROADMAP, roadmapOf, setStatus, STATE_LEDGER } from '@workflow-status/fixtures';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { cli, scratchFile } from '../support/cli.js';
import { awaitNote, BUILD, claimsOn, Crew, FLEET, isRunning, onePlanned, originOf, planOf, until } from './fleet.js';

const PLAN = 'ROADMAP.md';
const answerOf = (repo, ...flags) => JSON.parse(cli(repo, ['next', '--json', ...flags]).stdout);
const siteOf = (repo, branch) => new Repo(`${repo.dir}.agents/${branch}`, repo.home);
const saying = (status, text) => ({ status, output: expect.stringContaining(text) });

function squash(repo, branch) {
  repo.git('merge', '--squash', branch);
  repo.commit().push().git('push', '-q', 'origin', '--delete', branch);
}

test('a turn gets its arguments, prompt and variables in a locked worktree, and its work is pushed', async () => {
  const repo = onePlanned();
  const crew = new Crew(`printf '%s\\n' "$PWD" "$WORKFLOW_TIER" "$@" > "$NOTES/given"; echo Thinking
    until git worktree list --porcelain | grep -q "^locked workflow-fleet, pid $$,"; do sleep 0.05; done
    ${BUILD}`);
  // With so long a poll, only the end of the turn can wake the fleet.
  const ended = await crew.run(repo, '--poll', '600', '--lease', '60', '--run', 'agent --say="a $b"');
  expect(ended).toEqual({ status: 3, output: expect.stringMatching(/\n {2}1-cart: build\n[^]*1-cart.*merge/) });
  expect(crew.read('given').split('\n')).toEqual([
    siteOf(repo, 'feat/1-cart').dir,
    'cheap',
    '--say=a $b',
    expect.stringMatching(/^Build 1-cart/),
    '',
    expect.stringMatching(/"blocked: ".*\.workflow-status\/1-cart\.md/),
  ]);
  expect(originOf(repo).git('show', 'feat/1-cart:1-cart.txt')).toBe('built');
  expect([claimsOn(repo), originOf(repo).head]).toEqual([[], repo.head]);
  expect(repo.git('worktree', 'list', '--porcelain')).not.toContain('locked');
  const [log] = fs.readdirSync(repo.path('.git/workflow-fleet/logs'));
  expect(repo.read(`.git/workflow-fleet/logs/${log}`)).toMatch(/^Build 1-cart[^]*Thinking/);
});

test('a terminal shows the turns under way', () => {
  const crew = new Crew(BUILD);
  const line = `stty cols 100 rows 30; "${FLEET}" --agents 1 --run agent`;
  const { stdout } = spawnSync('script', ['-qec', line, '/dev/null'], { cwd: onePlanned().dir, env: crew.env });
  expect(stdout.toString()).toMatch(/\d:\d\d {2}build +1-cart/);
});

test('after three turns with no progress, the unit waits for a person', async () => {
  const [repo, crew] = [onePlanned(), new Crew('true')];
  expect(await crew.run(repo)).toEqual(saying(3, '3 turns of build made no progress'));
  expect(crew.turns).toEqual(Array(3).fill('1-cart build'));
  expect(answerOf(repo.clone())).toMatchObject({ work: [], waiting: [{ unit: '1-cart', need: 'decide' }] });
});

test('an agent that always fails stops the fleet, and no unit is blamed', async () => {
  const [repo, crew] = [Repo.create(planOf([1, 'Cart'], [2, 'Mail'], [3, 'Pay'])), new Crew('exit 1')];
  expect(await crew.run(repo, '--agents', '1')).toEqual(saying(1, 'The agent failed 3 times in a row'));
  expect([answerOf(repo).counts.work, claimsOn(repo)]).toEqual([3, []]);
});

test('a unit on which a working agent keeps failing waits for a person', async () => {
  const repo = Repo.create(planOf([1, 'Cart'], [2, 'Mail']));
  const crew = new Crew(`[ "$WORKFLOW_UNIT" = 1-cart ] || exit 1; ${BUILD}`);
  expect(await crew.run(repo, '--agents', '1')).toEqual(saying(3, '2-mail needs a person'));
});

test('a unit whose worktree cannot be added is set aside, and what lies there is kept', async () => {
  const [repo, crew] = [onePlanned(), new Crew(BUILD)];
  const site = siteOf(repo, 'feat/1-cart').write({ 'mine.txt': 'mine' });
  const { status, output } = await crew.run(repo);
  expect([status, crew.turns, site.read('mine.txt'), claimsOn(repo)]).toEqual([3, [], 'mine', []]);
  expect(output).toMatch(/Set aside\n {2}1-cart: .*already exists/);
});

test('a turn that overruns is ended with its children, and the next finds its files', async () => {
  const crew = new Crew(`if [ -e half.txt ]; then ${BUILD}; exit; fi
    sleep 300 & echo $! > "$NOTES/child"; setsid sleep 300 & echo $! > "$NOTES/daemon"; touch half.txt; wait`);
  const repo = onePlanned();
  expect(await crew.run(repo, '--timeout', '0.05')).toEqual(saying(3, 'build ran out of time'));
  expect(['child', 'daemon'].map((name) => isRunning(crew.read(name)))).toEqual([false, false]);
  expect(originOf(repo).git('ls-tree', '--name-only', 'feat/1-cart')).toContain('half.txt');
});

test('work with no branch runs in the checkout', async () => {
  const repo = project({ [ROADMAP]: roadmapOf(['01-login', 'done']), [STATE_LEDGER]: null });
  const crew = new Crew(
    `mkdir docs/workflow; echo 'Status: frozen' > ${STATE_LEDGER}; git add .; git commit -qm State`,
  );
  const pushed = repo.head;
  await crew.run(repo, '--', '--dialect', 'staged');
  expect([crew.turns.length, repo.read(STATE_LEDGER), originOf(repo).head]).toEqual([1, 'Status: frozen\n', pushed]);
});

/** 2-pay was begun before 1-cart, which it needs, was merged. */
function begunEarly(cartFiles) {
  const repo = Repo.create(planOf([1, 'Cart'], [2, 'Pay', 1]));
  repo.branch('feat/2-pay').commit({ 'pay.txt': 'ours\n' }).push();
  setStatus(repo.checkout('main'), '1', 'done', PLAN).commit(cartFiles).push();
  return repo;
}

test('a clean update costs no turn', async () => {
  const crew = new Crew(`test -e cart.txt; ${BUILD}`);
  expect(await crew.run(begunEarly({ 'cart.txt': '' }))).toEqual(saying(3, '2-pay is up to date with origin/main'));
  expect(crew.turns).toEqual(['2-pay build']);
});

test('an update that conflicts becomes a turn of its own', async () => {
  const crew = new Crew(`if [ "$WORKFLOW_ACTION" = build ]; then ${BUILD}; exit; fi
    echo "$WORKFLOW_TIER $(git status --short) $1" > "$NOTES/given"; git merge -q --no-edit -X ours origin/main`);
  await crew.run(begunEarly({ 'pay.txt': 'theirs\n' }));
  expect(crew.turns).toEqual(['2-pay resolve-conflict', '2-pay build']);
  expect(crew.read('given')).toMatch(/^strong {2}Merge origin\/main into this branch[^]*- conflict in pay.txt/);
});

test('a stacked unit that edits the file of its squashed dependency is updated with no turn', async () => {
  const repo = Repo.create(planOf([1, 'Cart'], [2, 'Pay', 1]));
  const crew = new Crew(`echo "$WORKFLOW_UNIT" > cart.txt; ${BUILD}`);
  await crew.run(repo, '--', '--stack');
  const stacked = repo.git('rev-parse', 'feat/2-pay');
  squash(repo, 'feat/1-cart');
  expect((await crew.run(repo, '--', '--stack')).status).toBe(3);
  expect(crew.turns).toEqual(['1-cart build', '2-pay build']);
  repo.git('merge-base', '--is-ancestor', stacked, 'origin/feat/2-pay');
  squash(repo, 'feat/2-pay');
  expect(repo.read('cart.txt')).toBe('2-pay\n');
});

test('it merges what someone else pushed during a turn, and pushes over nothing', async () => {
  const repo = onePlanned();
  const crew = new Crew(`if [ -e half.txt ]; then ${BUILD}; exit; fi
    ${awaitNote('pushed')}; touch half.txt; git add .; git commit -qm Half`);
  const fleet = crew.start(repo);
  await until(() => crew.turns.length > 0);
  repo.clone().branch('feat/1-cart').commit({ 'theirs.txt': '' }).push();
  crew.note('pushed');
  expect(await fleet.ended).toEqual(saying(3, '1-cart is not pushed'));
  const files = originOf(repo).git('ls-tree', '--name-only', 'feat/1-cart').split('\n');
  expect(files).toEqual(expect.arrayContaining(['1-cart.txt', 'half.txt', 'theirs.txt']));
});

test('it removes the worktree of a merged unit, unless that has uncommitted or unpushed work', async () => {
  const names = ['1-cart', '2-mail', '3-pay'];
  const repo = Repo.create(planOf([1, 'Cart'], [2, 'Mail'], [3, 'Pay']));
  const crew = new Crew(`mkdir -p .workflow-status; echo done > ".workflow-status/$WORKFLOW_UNIT.md"
    touch "$WORKFLOW_UNIT.txt"; git add -A; git commit -qm Build`);
  await crew.run(repo);
  for (const name of names) squash(repo, `feat/${name}`);
  for (const id of ['1', '2', '3']) setStatus(repo, id, 'done', PLAN);
  repo.commit({ '.workflow-status': null }).push();
  const sites = names.map((name) => siteOf(repo, `feat/${name}`));
  sites[1].write({ 'draft.txt': 'mine\n' });
  sites[2].commit({ 'late.txt': 'mine\n' });
  await crew.run(repo);
  expect(sites.map(({ dir }) => fs.existsSync(dir))).toEqual([false, true, true]);
});

test('status files are recorded once the last unit has merged', async () => {
  const repo = Repo.create({ ...planOf([1, 'Cart'], [2, 'Pay', 1]), '.workflow-status/1-cart.md': 'done\n' });
  const crew = new Crew(`[ "$WORKFLOW_ACTION" = record ] || { ${BUILD}; exit; }
    sed -i s/planned/done/ ROADMAP.md; git rm -rq .workflow-status; git commit -qam Record`);
  expect(await crew.run(repo)).toEqual(saying(3, 'Left for a later run'));
  squash(repo, 'feat/2-pay');
  expect((await crew.run(repo)).status).toBe(3);
  squash(repo, 'chore/record-statuses');
  expect([(await crew.run(repo)).status, crew.turns]).toEqual([0, ['2-pay build', ' record']]);
  expect(repo.git('worktree', 'list').split('\n')).toHaveLength(1);
});

test('with --keep-going it waits for merges, and ends when nothing is left', async () => {
  const [repo, crew] = [Repo.create(planOf([1, 'Cart'], [2, 'Pay', 1])), new Crew(BUILD)];
  const fleet = crew.start(repo, '--keep-going');
  const person = repo.clone();
  for (const branch of ['feat/1-cart', 'feat/2-pay']) {
    await until(() => originOf(repo).git('branch', '--list', branch) !== '');
    person.git('pull', '-q', '--ff-only', 'origin', branch);
    person.push();
  }
  expect(await fleet.ended).toEqual(saying(0, 'Nothing is left'));
  expect(repo.git('worktree', 'list').split('\n')).toHaveLength(1);
});

test('it stops waiting for CI that never reports', async () => {
  const repo = onePlanned();
  setStatus(repo.branch('feat/1-cart'), '1', 'done', PLAN).commit({ 'cart.txt': '' }).push();
  const pulls = [{ number: 5, state: 'open', headRef: 'feat/1-cart', headSha: repo.head, ci: 'pending' }];
  const flags = ['--timeout', '0.01', '--', '--forge-file', scratchFile('forge.json', { pulls })];
  expect(await new Crew('').run(repo.checkout('main'), ...flags)).toEqual(saying(3, '1-cart'));
});
