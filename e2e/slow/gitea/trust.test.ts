import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { snapshotOf } from '../../../libs/forge-client/test/reading.js';
import { startGitea } from './gitea-server.js';
import { createRepo } from './hosted-repo.js';

const NAMES = ['owner', 'writer', 'reader', 'team-writer', 'team-reader', 'outsider'];
const LEAST = ['read:repository', 'read:issue'];
const users = {};
const tokens = {};
const repos = {};
let gitea;

/** A public repository with two collaborators, and a pull request and an issue on which everyone has commented their name. */
async function discussed(org, teams) {
  const { owner } = users;
  if (org) await owner.api('POST /orgs', { username: org });
  const repo = await createRepo(gitea, owner, 'shop', { org });
  await repo.api('PUT /collaborators/writer', { permission: 'write' });
  await repo.api('PUT /collaborators/reader', { permission: 'read' });
  for (const [name, permission] of Object.entries(teams)) {
    const units_map = { 'repo.code': permission, 'repo.issues': permission, 'repo.pulls': permission };
    const { id } = await owner.api(`POST /orgs/${org}/teams`, {
      name,
      permission,
      units_map,
      includes_all_repositories: true,
    });
    await owner.api(`PUT /teams/${id}/members/${name}`);
  }
  await repo.openPull('feat/a');
  await repo.api('POST /issues', { title: 'Slow' });
  for (const name of NAMES)
    for (const number of [1, 2])
      await users[name].api(`POST /repos/${repo.target.repo}/issues/${number}/comments`, { body: name });
  return repo;
}

beforeAll(async () => {
  gitea = await startGitea();
  for (const name of NAMES) {
    users[name] = await gitea.addUser(name);
    tokens[name] = await users[name].tokenWith(...LEAST);
    tokens[`${name} with read:organization`] = await users[name].tokenWith(...LEAST, 'read:organization');
  }
  repos.personal = await discussed(undefined, {});
  repos['all teams write'] = await discussed('open-shop', { 'team-writer': 'write' });
  repos['one team reads'] = await discussed('mixed-shop', { 'team-writer': 'write', 'team-reader': 'read' });
});
afterAll(() => gitea?.stop());

// Whatever the token, nobody who only reads is trusted. A weaker token can vouch for fewer of the writers.
it.each([
  ['personal', 'nobody', ['owner']],
  ['personal', 'owner', ['owner', 'writer']],
  ['personal', 'writer', ['owner', 'writer']],
  ['personal', 'outsider', ['owner', 'writer']],
  ['all teams write', 'nobody', []],
  ['all teams write', 'writer', ['owner', 'writer', 'team-writer']],
  ['all teams write', 'team-writer', ['owner', 'writer', 'team-writer']],
  ['all teams write', 'outsider', ['owner', 'writer', 'team-writer']],
  ['one team reads', 'owner', ['owner', 'writer']],
  ['one team reads', 'owner with read:organization', ['owner', 'writer', 'team-writer']],
  ['one team reads', 'writer', ['writer']],
  ['one team reads', 'team-writer', []],
  ['one team reads', 'team-writer with read:organization', ['team-writer']],
  ['one team reads', 'team-reader with read:organization', []],
  ['one team reads', 'outsider', []],
])('%s, read by %s, trusts %j', async (repo, token, trusted) => {
  const { pulls } = await snapshotOf(repos[repo], {}, { env: { GITEA_TOKEN: tokens[token] } });
  expect(pulls[0].comments.map((comment) => comment.body)).toEqual(NAMES);
  expect(pulls[0].comments.filter((comment) => comment.trusted).map((comment) => comment.body)).toEqual(trusted);
});

it.each([
  ['personal', 'nobody', [], ['owner']],
  ['personal', 'nobody', ['WRITER'], ['owner', 'writer']],
  ['personal', 'outsider', [], NAMES],
  ['one team reads', 'writer', [], ['writer', 'reader', 'outsider']],
])('%s, read by %s with trustAuthors %j, names on an issue only %j', async (repo, token, trustAuthors, named) => {
  const { pulls, issues } = await snapshotOf(repos[repo], {}, { env: { GITEA_TOKEN: tokens[token] }, trustAuthors });
  expect(pulls[0].comments.map((comment) => comment.author)).toEqual(NAMES);
  expect(issues[0].comments.flatMap((comment) => comment.author ?? [])).toEqual(named);
  expect(issues[0].comments.map((c) => c.trusted)).toEqual(pulls[0].comments.map((c) => c.trusted));
});
