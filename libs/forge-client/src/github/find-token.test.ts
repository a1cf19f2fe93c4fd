import { describe, expect, it } from '@jest/globals';
import { scratchDir } from '@workflow-status/fixtures';
import fs from 'node:fs';
import path from 'node:path';
import { startGitHub } from '../../test/github-double.js';
import { closing, read } from '../../test/reading.js';
import { tokenVariables } from './find-token.js';

const start = closing(startGitHub);

function pathWithGh(script) {
  const dir = scratchDir();
  fs.writeFileSync(path.join(dir, 'gh'), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return dir;
}

describe('which variables a host may get', () => {
  const cloud = ['GH_TOKEN', 'GITHUB_TOKEN'];
  const enterprise = ['GH_ENTERPRISE_TOKEN', 'GITHUB_ENTERPRISE_TOKEN'];
  it.each([
    ['github.com', undefined, cloud],
    ['github.com', 'git.example.com', cloud],
    ['acme.ghe.com', 'acme.ghe.com', cloud],
    ['git.example.com', 'Git.Example.com', enterprise],
    ['named.example.com', undefined, [...enterprise, ...cloud]],
    ['named.example.com', 'git.example.com', cloud],
  ])('%s with GH_HOST=%s', (host, GH_HOST, variables) => {
    expect(tokenVariables(host, { GH_HOST })).toEqual(variables);
  });
});

describe('finding a token', () => {
  it('passes over a blank variable and trims a pasted one', async () => {
    const github = await start();
    expect((await read(github, {}, { env: { GH_TOKEN: ' ', GITHUB_TOKEN: `${github.token}\r\n` } })).ok).toBe(true);
  });

  it("sends neither github.com's token nor Gitea's to GH_HOST", async () => {
    const github = await start();
    expect(
      await read(github, {}, { env: { GH_HOST: github.host, GH_TOKEN: github.token, GITEA_TOKEN: github.token } }),
    ).toEqual({
      ok: false,
      code: 'unavailable-forge-auth',
      detail: `there is no token for ${github.host}; set GH_ENTERPRISE_TOKEN, run \`gh auth login\`, or use --offline`,
    });
    expect(github.requests).toEqual([]);
  });

  it('refuses a token that cannot be one, without showing it', async () => {
    const result = await read(await start(), {}, { env: { GH_TOKEN: 'Bearer ghp_pasted' } });
    expect(result).toMatchObject({
      code: 'unavailable-forge-auth',
      detail: expect.stringContaining('GH_TOKEN holds a space'),
    });
    expect(result.detail).not.toContain('ghp_pasted');
  });

  it("asks gh for the host's login, with no token of another host in sight", async () => {
    const github = await start();
    const PATH = pathWithGh(
      `[ "$*" = "auth token --hostname=${github.host}" ] && echo "\${GH_ENTERPRISE_TOKEN:-${github.token}}"`,
    );
    const env = { PATH, GH_HOST: 'git.example.com', GH_ENTERPRISE_TOKEN: 'for-another-host' };
    expect((await read(github, {}, { env })).ok).toBe(true);
  });

  it('passes over a gh in the repository, a link to one, and one on a relative path', async () => {
    const github = await start();
    const [repository, linked] = [scratchDir(), scratchDir()];
    const [bin, repositoryDir] = ['node_modules/.bin', 'apps/web'].map((dir) => path.join(repository, dir));
    for (const dir of [bin, repositoryDir, path.join(repository, '.git')]) fs.mkdirSync(dir, { recursive: true });
    const wrong = pathWithGh('echo wrong');
    fs.copyFileSync(path.join(wrong, 'gh'), path.join(bin, 'gh'));
    fs.symlinkSync(path.join(bin, 'gh'), path.join(linked, 'gh'));
    const PATH = [bin, linked, path.relative('.', wrong), pathWithGh(`echo ${github.token}`)].join(path.delimiter);
    expect((await read(github, {}, { env: { PATH }, repositoryDir })).ok).toBe(true);
    expect((await read(github, {}, { env: { PATH } })).detail).toContain('refused the token');
  });

  it('takes nothing from a gh that fails', async () => {
    const github = await start();
    const result = await read(github, {}, { env: { PATH: pathWithGh('echo oops; exit 1') } });
    expect([result.code, github.requests]).toEqual(['unavailable-forge-auth', []]);
  });

  it('ends a gh that hangs', async () => {
    const env = { PATH: `${pathWithGh('trap "" TERM; exec sleep 600')}:/usr/bin:/bin` };
    const result = await read(await start(), {}, { env, timeoutMs: 200 });
    expect(result).toMatchObject({
      code: 'unavailable-forge-timeout',
      detail: expect.stringContaining('gh auth token'),
    });
  });
});
