// The forge's issues as the plan, through the command and the GitHub double.
import { expect, test } from '@jest/globals';
import { Repo } from '@workflow-status/fixtures';
import { costOf, startGitHub } from '../libs/forge-client/test/github-double.js';
import { closing, range } from '../libs/forge-client/test/reading.js';
import { cliAsync, scratchFile } from './support/cli.js';
import { blocksOf, replay } from './support/manual.js';

const start = closing(startGitHub);
const repo = Repo.create({ 'src/app.ts': 'export {};\n' });

const other = (number, more = {}) => ({ number, state: 'open', ...more });
const issue = (number, more = {}) => other(number, { labels: ['ready-for-agent'], ...more });

const run = async (github, ...args) => (await cliAsync(repo, [...args, ...github.flags], github.env)).stdout;
const ask = async (github) => JSON.parse(await run(github, 'next', '--json'));

test('links, sub-issues, assignees and closing references decide, and a saved snapshot gives the same answer', async () => {
  const github = await start({
    issues: [
      issue(1),
      issue(2, { parent: 1 }),
      issue(3, { blockedBy: [2] }),
      issue(4, { assignees: ['ana'] }),
      issue(5),
      issue(6, { blockedBy: [null] }),
    ],
    pulls: [other(9, { closes: [5], ci: 'green', mergeable: true })],
  });
  const answer = await ask(github);
  expect(answer).toMatchObject({
    work: [{ unit: '#2' }],
    waiting: [
      { unit: '#5', need: 'merge' },
      { unit: '#4', need: 'owner' },
      { unit: '#6', need: 'decide' },
    ],
  });
  const file = scratchFile('forge.json', await run(github, 'forge'));
  expect(await ask({ flags: ['--forge-file', file] })).toEqual(answer);
});

test('a server with no links between issues is read by the lines of the bodies, with a note', async () => {
  const lacks = ['blockedBy', 'issueDependenciesSummary', 'assignedActors', 'parent', 'subIssuesSummary'];
  expect(await ask(await start({ issues: [issue(1), issue(2, { body: 'Blocked by #1' })], lacks }))).toMatchObject({
    work: [{ unit: '#1' }],
    notes: [expect.stringContaining("only lines such as 'Blocked by #4' count")],
  });
});

test('a forge that cannot be read is the first blocker, so that a driver tries again', async () => {
  const { outlook, blockers } = await ask({ ...(await start({ issues: [issue(1)] })), env: { GH_TOKEN: 'expired' } });
  expect([outlook, blockers[0].id]).toEqual(['blocked', 'forge']);
});

test('500 labelled issues, 110 that they link to and 50 open pull requests cost 5 requests and 21 points', async () => {
  const labelled = range(1, 500).map((n) => issue(n, { blockedBy: [501 + (n % 100)], parent: 601 + (n % 10) }));
  const linked = range(501, 110).map((n) => other(n, n <= 550 && { state: 'closed', stateReason: 'completed' }));
  const github = await start({ issues: [...labelled, ...linked], pulls: range(1001, 50).map((n) => other(n)) });
  expect((await ask(github)).counts.work).toBe(250);
  const points = github.requests.reduce((sum, request) => sum + costOf(request).points, 0);
  expect([github.requests.length, points]).toEqual([5, 21]);
});

test('the guide shows what its commands print', () => {
  const GUIDE = 'docs/guides/issues.md';
  replay(Repo.create({ 'forge.json': blocksOf(GUIDE, 'json')[0] }), GUIDE);
});
