// A fleet, an agent or the forge dies. Nothing is built twice, no work is gone, and no claim stays.
import { expect, test } from '@jest/globals';
import { Repo } from '@workflow-status/fixtures';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { scratchFile } from '../support/cli.js';
import { awaitNote, BUILD, claimsOn, Crew, isRunning, onePlanned, originOf, planOf, until } from './fleet.js';

const GIT = execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim();
const saying = (status, text) => ({ status, output: expect.stringContaining(text) });

/** The first turn writes a file and waits. Any later one finishes the unit. */
const HALF_THEN_BUILD = `if [ ! -e "$NOTES/pid" ]; then
    echo half > half.txt; echo $$ > "$NOTES/pid"; ${awaitNote('go')}
  fi
  ${BUILD}`;

function expectBuiltOnce(repo, ...moreFiles) {
  const origin = originOf(repo);
  expect(origin.git('show', 'feat/1-cart:1-cart.txt')).toBe('built');
  expect(origin.git('ls-tree', '--name-only', 'feat/1-cart').split('\n')).toEqual(expect.arrayContaining(moreFiles));
  expect(claimsOn(repo)).toEqual([]);
  expect(repo.git('worktree', 'list', '--porcelain')).not.toContain('locked');
}

async function startedHalf(repo, crew, ...args) {
  const fleet = crew.start(repo, ...args);
  await until(() => crew.read('pid') !== '' && fleet.output.includes('starts'));
  return fleet;
}

/** A git that kills the fleet after its Nth command that changes something. */
const killingGit = (step) => `case "$1 $2" in
    "push "* | "merge "* | "worktree add" | "worktree lock" | "worktree unlock") ;;
    *) exec ${GIT} "$@" ;;
  esac
  status=0; ${GIT} "$@" || status=$?
  echo "$1 $2" >> "$NOTES/steps"
  [ "$(wc -l < "$NOTES/steps")" -ne ${step} ] || kill -KILL $PPID
  exit $status`;

test('the fleet is killed after each step in turn', async () => {
  const killedAfter = [];
  for (let step = 1; ; step++) {
    const [repo, crew] = [onePlanned(), new Crew(BUILD, { git: killingGit(step) })];
    if ((await crew.run(repo)).status !== 'SIGKILL') break;
    killedAfter.push(crew.read('steps').split('\n').at(-1));
    expect({ step, ...(await crew.run(repo)), turns: crew.turns }).toMatchObject({
      step,
      status: 3,
      turns: ['1-cart build'],
    });
    expectBuiltOnce(repo);
  }
  // The pushes are those of the claim, the branch and the release.
  expect(killedAfter.map((step) => step.replace(' --quiet', '')).join(', ')).toBe(
    'push, worktree add, worktree unlock, worktree lock, worktree unlock, push, push',
  );
}, 400_000);

test('a new fleet waits for the agent of one that was killed', async () => {
  const [repo, crew] = [
    onePlanned(),
    new Crew(HALF_THEN_BUILD, { git: `echo "$1" >> "$NOTES/git"; exec ${GIT} "$@"` }),
  ];
  const fetches = () => crew.read('git').match(/^fetch$/gm).length;
  const first = await startedHalf(repo, crew);
  first.kill('SIGKILL');
  await first.ended;
  const [before, second] = [fetches(), crew.start(repo)];
  await until(() => fetches() >= before + 3);
  crew.note('go');
  expect([(await second.ended).status, crew.turns]).toEqual([3, ['1-cart build']]);
  expectBuiltOnce(repo, 'half.txt');
});

test('a new fleet ends the overdue agent of one that was killed', async () => {
  const [repo, crew] = [onePlanned(), new Crew(HALF_THEN_BUILD)];
  const first = await startedHalf(repo, crew, '--timeout', '0.08');
  first.kill('SIGKILL');
  await first.ended;
  expect((await crew.run(repo)).status).toBe(3);
  expect(isRunning(crew.read('pid'))).toBe(false);
  expectBuiltOnce(repo, 'half.txt');
});

test.each([
  ['before it writes', 'true', []],
  ['with an uncommitted file', 'echo half > half.txt', ['half.txt']],
  ['after a commit', 'echo half > half.txt; git add .; git commit -qm Half', ['half.txt']],
  ['after its last commit', BUILD, []],
])('an agent is killed %s', async (_, steps, files) => {
  const repo = onePlanned();
  const crew = new Crew(`if [ ! -e "$NOTES/died" ]; then touch "$NOTES/died"; ${steps}; kill -KILL $$; fi; ${BUILD}`);
  expect(await crew.run(repo)).toEqual(saying(3, '1-cart: build failed'));
  expectBuiltOnce(repo, ...files);
});

test('Ctrl-C ends the agents, and the next run goes on with their files', async () => {
  const [repo, crew] = [onePlanned(), new Crew(HALF_THEN_BUILD)];
  const fleet = await startedHalf(repo, crew);
  expect(await crew.run(repo)).toEqual(saying(2, 'another fleet runs in this clone'));
  fleet.kill('SIGINT');
  expect(await fleet.ended).toEqual(saying(130, 'Interrupted'));
  // Only this clone has the half-done work, so it keeps the unit.
  expect([isRunning(crew.read('pid')), claimsOn(repo).length]).toEqual([false, 1]);
  await crew.run(repo);
  expectBuiltOnce(repo, 'half.txt');
});

test.each([
  ['forge', (_, snapshot) => snapshot],
  ['remote', (repo) => path.join(repo.home, 'origin.git')],
])('the %s is away when a turn ends', async (_, pathOf) => {
  const [repo, crew] = [onePlanned(), new Crew(HALF_THEN_BUILD)];
  const pulls = [];
  const snapshot = scratchFile('forge.json', { pulls });
  const fleet = await startedHalf(repo, crew, '--', '--forge-file', snapshot);
  const away = pathOf(repo, snapshot);
  fs.renameSync(away, `${away}.away`);
  crew.note('go');
  await until(() => fleet.output.includes('trying again') && fleet.output.includes('finished'));
  const headSha = repo.git('rev-parse', 'feat/1-cart');
  pulls.push({ number: 5, state: 'open', headRef: 'feat/1-cart', headSha, ci: 'green', mergeable: true });
  fs.writeFileSync(away === snapshot ? `${away}.away` : snapshot, JSON.stringify({ pulls }));
  fs.renameSync(`${away}.away`, away);
  expect([(await fleet.ended).status, crew.turns]).toEqual([3, ['1-cart build']]);
  expectBuiltOnce(repo, 'half.txt');
});

test('it starts no agent while the forge cannot be read, and soon says why', async () => {
  const crew = new Crew('');
  expect(await crew.run(onePlanned(), '--', '--forge-file', 'absent.json')).toEqual(saying(1, 'absent.json'));
  expect(crew.turns).toEqual([]);
});

test('a remote that refuses claims stops the fleet before any turn', async () => {
  const [repo, crew] = [onePlanned(), new Crew(BUILD)];
  originOf(repo).git('config', 'receive.hideRefs', 'refs/workflow-fleet');
  expect([await crew.run(repo), crew.turns]).toEqual([saying(1, 'refs/workflow-fleet/claims/1-cart'), []]);
});

test('two clones build each unit once', async () => {
  const repo = Repo.create(planOf([1, 'Cart'], [2, 'Mail'], [3, 'Pay'], [4, 'Tax'], [5, 'Logo']));
  // No turn ends before three have begun, so both clones take part.
  const crew = new Crew(`until [ "$(wc -l < "$NOTES/turns")" -ge 3 ]; do sleep 0.05; done; ${BUILD}`);
  const endings = await Promise.all([repo, repo.clone()].map((clone) => crew.run(clone)));
  expect(endings.map(({ status }) => status)).toEqual([3, 3]);
  expect(crew.turns.sort()).toEqual(['1-cart', '2-mail', '3-pay', '4-tax', '5-logo'].map((id) => `${id} build`));
  expect(claimsOn(repo)).toEqual([]);
});

test('a claim is renewed while the work goes on, and lapses when its machine dies', async () => {
  const [repo, crew] = [onePlanned(), new Crew(HALF_THEN_BUILD)];
  const first = await startedHalf(repo, crew, '--lease', '0.08');
  const [claim] = claimsOn(repo);
  await until(() => claimsOn(repo).some((renewed) => renewed !== claim));
  first.kill('SIGKILL');
  process.kill(Number(crew.read('pid')), 'SIGKILL');
  await first.ended;
  expect((await crew.run(repo.clone())).status).toBe(3);
  expect([originOf(repo).git('show', 'feat/1-cart:1-cart.txt'), claimsOn(repo)]).toEqual(['built', []]);
});
