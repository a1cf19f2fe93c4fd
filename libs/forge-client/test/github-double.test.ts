import { describe, expect, it } from '@jest/globals';
import { startGitHub } from './github-double.js';
import { closing } from './reading.js';

const start = closing(startGitHub);

describe('the double', () => {
  const inRepo = (fields) => `{ repository(owner: "acme", name: "shop") { ${fields} } }`;
  it.each([
    ['mutation { closeIssue(input: { issueId: "1" }) { clientMutationId } }', /mutation is refused/],
    [inRepo('issues { totalCount }'), /needs a first or last/],
    [inRepo('issues(first: 101) { totalCount }'), /needs a first or last/],
    [inRepo('noSuchField'), /Cannot query field/],
    [
      inRepo(
        'issues(first: 100) { nodes { comments(first: 100) { nodes { reactions(first: 100) { totalCount } } } } }',
      ),
      /more than 500000/,
    ],
  ])('refuses %s', async (query, message) => {
    const github = await start();
    const request = {
      method: 'POST',
      headers: { authorization: `token ${github.token}` },
      body: JSON.stringify({ query }),
    };
    expect((await (await fetch(`${github.origin}/api/graphql`, request)).json()).errors[0].message).toMatch(message);
  });
});
