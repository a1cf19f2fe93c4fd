import { expect, it } from '@jest/globals';
import { Repo } from '@workflow-status/fixtures';
import { contract, readerEnv } from '../test/backends.js';

const UNSET = { GIT_AUTHOR_NAME: undefined, GIT_AUTHOR_EMAIL: undefined };
const USER = { 'user.name': 'Zoë User', 'user.email': 'user@example.com' };
/** Hides the identity of whoever runs the tests. */
const BLANK = { 'user.name': '', 'user.email': '' };

contract('identity', (open) => {
  async function identity(config, env) {
    const repo = Repo.init();
    for (const setting of Object.entries(config)) repo.git('config', ...setting);
    return { repo, found: await (await open(repo, { env: readerEnv({ ...UNSET, ...env }) })).identity() };
  }

  it.each([
    ['user.*', USER, {}],
    ['author.* before user.*', { ...USER, 'author.name': 'Author' }, {}],
    ['the environment before the configuration', USER, { GIT_AUTHOR_EMAIL: 'env@example.com' }],
    ['the configuration before EMAIL', USER, { EMAIL: 'last@example.com' }],
  ])('takes %s, as git does', async (_, config, env) => {
    const { repo, found } = await identity(config, env);
    expect(repo.gitWith({ ...UNSET, ...env }, 'var', 'GIT_AUTHOR_IDENT')).toContain(`${found.name} <${found.email}>`);
  });

  it('guesses nothing', async () => {
    expect((await identity(BLANK, {})).found).toBeNull();
    expect((await identity(BLANK, { GIT_AUTHOR_NAME: 'Robin' })).found).toEqual({ name: 'Robin', email: '' });
  });
});
