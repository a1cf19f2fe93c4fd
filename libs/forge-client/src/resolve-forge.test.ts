import { describe, expect, it } from '@jest/globals';
import { ForgeSettingsError, resolveForge } from './index.js';

const remotes = (urls) => Object.entries(urls).map(([name, url]) => ({ name, url }));
const fromOrigin = (origin, settings = {}, env = {}) => resolveForge(settings, remotes({ origin }), env);
const GITHUB = { forge: 'github', url: 'https://api.github.com', repo: 'acme/shop' };
const GITEA = { forge: 'gitea', url: 'https://tea.example/api/v1', repo: 'acme/shop' };

describe('from remotes', () => {
  it.each([
    'https://github.com/acme/shop',
    'https://me:secret@GitHub.com/acme/shop.git/',
    'https://www.github.com/acme/shop.git',
    'git@github.com:acme/shop.git',
    'github.com:/acme/shop',
    'ssh://git@ssh.github.com:443/acme/shop.git',
    'git://github.com/acme/shop.git',
  ])('reads %s', (url) => expect(fromOrigin(url)).toEqual(GITHUB));

  it.each([
    'https://gitlab.example/acme/shop',
    'https://github.com.other.example/acme/shop',
    'https://github.com@other.example/acme/shop',
    'git@other.example:github.com/shop',
    'https://github.com/acme',
    '/srv/github.com/acme/shop.git',
    'file://github.com/acme/shop',
    'C:/acme/shop',
    '',
  ])('knows no forge at "%s"', (url) => expect(fromOrigin(url)).toBeNull());

  it('prefers upstream if that is on a known forge, and reads no third remote', () => {
    const origin = 'git@github.com:me/shop';
    expect(resolveForge({}, remotes({ origin, upstream: 'git@github.com:acme/shop' }), {})).toEqual(GITHUB);
    expect(resolveForge({}, remotes({ origin, upstream: 'git@other.example:acme/shop' }), {}).repo).toBe('me/shop');
    expect(resolveForge({}, remotes({ backup: origin }), {})).toBeNull();
  });

  it.each([
    ['git.example', 'git@git.example:acme/shop', 'https://git.example/api/v3'],
    ['https://Git.Example:8443/', 'ssh://git@git.example:22/acme/shop', 'https://git.example:8443/api/v3'],
    ['acme.ghe.com', 'acme@acme.ghe.com:acme/shop', 'https://api.acme.ghe.com'],
    ['git.example', 'git@github.com:acme/shop', 'https://api.github.com'],
  ])('with GH_HOST=%s reads %s', (GH_HOST, origin, url) => {
    expect(fromOrigin(origin, {}, { GH_HOST })).toEqual({ ...GITHUB, url });
  });
});

describe('from settings', () => {
  it('takes the repository from the flag before a remote', () => {
    expect(fromOrigin('git@github.com:me/fork', { repo: 'acme/shop' })).toEqual(GITHUB);
    expect(fromOrigin('work-alias:me/fork', { forge: 'github', repo: 'acme/shop' })).toEqual(GITHUB);
  });

  it.each(['https://tea.example', 'https://tea.example/api/v1/'])('takes %s as the address of Gitea', (url) => {
    expect(fromOrigin('git@ssh.tea.example:acme/shop.git', { forge: 'gitea', url })).toEqual(GITEA);
    expect(fromOrigin('https://tea.example/git/acme/shop', { forge: 'gitea' }, { GITEA_URL: url })).toEqual(GITEA);
  });

  it("takes github.com's own address for that of its API", () => {
    expect(resolveForge({ ...GITHUB, url: 'http://github.com/' }, [], {})).toEqual(GITHUB);
  });

  it('prefers the remote that is on the named host', () => {
    const both = remotes({ upstream: 'git@github.com:other/shop', origin: 'git@tea.example:acme/shop' });
    expect(resolveForge({ forge: 'gitea', url: GITEA.url }, both, {})).toEqual(GITEA);
  });

  it.each([
    [{ forge: 'gitlab' }, '--forge must be github or gitea'],
    [{ forge: 'gitea' }, '--forge gitea needs an address: add --forge-url'],
    [{ forge: 'github' }, 'for GitHub Enterprise --forge-url'],
    [{ url: GITEA.url }, '--forge-url needs --forge'],
    [{ repo: 'acme/shop' }, '--forge-repo needs --forge'],
    [{ ...GITEA, repo: 'shop' }, '--forge-repo must be OWNER/NAME'],
    [{ ...GITEA, repo: '../admin' }, '--forge-repo must be OWNER/NAME'],
    [{ ...GITEA, url: 'tea.example:3000' }, '--forge-url must be the http or https address'],
    [{ ...GITEA, url: 'https://tea.example?token=secret' }, '--forge-url must be the http or https address'],
    [{ ...GITEA, url: 'https://me:secret@tea.example' }, 'put the token in GITEA_TOKEN'],
  ])('refuses %j', (settings, message) => {
    const resolve = () => fromOrigin('https://tea.example/acme/shop', settings);
    expect(resolve).toThrow(ForgeSettingsError);
    expect(resolve).toThrow(message);
    expect(resolve).not.toThrow('secret');
  });

  it('asks for the repository when no remote has one', () => {
    expect(() => fromOrigin('../origin.git', { forge: 'gitea', url: GITEA.url })).toThrow('add --forge-repo');
  });
});
