import { afterEach, expect, test } from '@jest/globals';
import { doneWith, project, ROADMAP, roadmapOf } from '@workflow-status/fixtures';
import { faults, startGitHub } from '../libs/forge-client/test/github-double.js';
import { cli, cliAsync, envelopeOf, scratchFile } from './support/cli.js';

const LANE = ['--dialect', 'lane'];
const dependent = () =>
  project({ [ROADMAP]: roadmapOf(['01-a', doneWith(9)], ['02-b', 'defined', '01'], ['03-c', 'defined']) });

let github;
afterEach(() => github.close());

const sense = async (repo, ...args) =>
  envelopeOf(await cliAsync(repo, ['--json-only', ...LANE, ...github.flags, ...args], github.env));

test('one request answers a poll, and a merge on the forge frees the dependent unit', async () => {
  github = await startGitHub({
    pulls: [{ number: 9, state: 'open', headRef: 'feat/01-a', ci: 'green' }],
    issues: [{ number: 5, state: 'open', labels: ['urgent'] }],
  });
  const repo = dependent();
  expect((await sense(repo)).detail).toMatchObject({
    startable_now: ['03-c'],
    open_prs: [{ unit: '01-a', ci: 'green' }],
    urgent: { issues: [{ number: 5 }] },
  });
  expect(github.requests).toHaveLength(1);
  github.world.pulls[0].state = 'merged';
  expect((await sense(repo)).detail.startable_now).toEqual(['02-b', '03-c']);
});

test('the printed snapshot replays the run', async () => {
  github = await startGitHub({
    pulls: [{ number: 9, state: 'closed' }],
    issues: [{ number: 5, state: 'open', title: 'Slow' }],
  });
  const repo = dependent();
  const { stdout } = await cliAsync(repo, ['forge', ...github.flags], github.env);
  expect(envelopeOf(cli(repo, ['--json-only', ...LANE, '--forge-file', scratchFile('forge.json', stdout)]))).toEqual(
    await sense(repo),
  );
});

test.each([
  ['auth', faults.reply(401, { message: 'Bad credentials' })],
  ['rate-limit', faults.graphqlLimit(3600)],
  ['no-network', faults.reset],
  ['timeout', faults.silence],
])('a forge fault (%s) blocks the run, makes its facts null and leaves the rest', async (cause, fault) => {
  github = await startGitHub();
  github.always(fault);
  const repo = dependent();
  const envelope = await sense(repo, '--forge-timeout', cause === 'timeout' ? '0.5' : '30');
  expect(envelope).toMatchObject({
    state: 'BLOCKED',
    blockers: [{ kind: 'substrate', id: 'forge', scope: 'run' }],
    detail: {
      features: [{ merged: 'row' }, {}, {}],
      open_prs: null,
      urgent: { issues: null },
      untriaged_issues: { count: null },
      degradations: [{ source: 'forge', code: `unavailable-forge-${cause}` }],
      continuation_refusal: 'sensor-degraded',
    },
  });
  expect(JSON.stringify(envelope)).not.toContain(github.token);
  expect(await cliAsync(repo, ['forge', ...github.flags, '--forge-timeout', '0.5'], github.env)).toMatchObject({
    status: 1,
    stdout: '',
  });
});

test('a remote on an unknown host is never contacted', async () => {
  github = await startGitHub();
  const repo = dependent();
  repo.git('remote', 'set-url', 'origin', `${github.origin}/acme/shop.git`);
  const envelope = envelopeOf(await cliAsync(repo, ['--json-only', ...LANE], github.env));
  expect([envelope.state, envelope.detail.workflow_observations[0], github.requests]).toEqual([
    'OK',
    expect.stringContaining('no remote is on a known forge'),
    [],
  ]);
});
