import { expect, it } from '@jest/globals';
import { proxyFor } from './proxy.js';

const HTTPS_PROXY = 'http://proxy.example:3128';

it.each([
  ['https://a.example', {}, undefined],
  ['https://a.example', { HTTPS_PROXY }, 'HTTPS_PROXY'],
  ['http://a.example', { HTTPS_PROXY }, undefined],
  ['https://a.example', { HTTPS_PROXY, https_proxy: 'other.example:80' }, 'https_proxy'],
  ['https://a.example', { https_proxy: '', ALL_PROXY: HTTPS_PROXY }, 'ALL_PROXY'],
  ['https://a.example', { HTTPS_PROXY, NO_PROXY: '*' }, undefined],
  ['https://api.a.example', { HTTPS_PROXY, no_proxy: 'b.example, A.example' }, undefined],
  ['https://a.example', { HTTPS_PROXY, NO_PROXY: '.a.example' }, undefined],
  ['https://api.a.example', { HTTPS_PROXY, NO_PROXY: '*.a.example' }, undefined],
  ['https://beta.example', { HTTPS_PROXY, NO_PROXY: 'a.example,' }, 'HTTPS_PROXY'],
  ['https://a.example', { HTTPS_PROXY, NO_PROXY: 'a.example:443' }, undefined],
  ['https://a.example:8443', { HTTPS_PROXY, NO_PROXY: 'a.example:443' }, 'HTTPS_PROXY'],
  ['https://[::1]:3000', { HTTPS_PROXY, NO_PROXY: '::1' }, undefined],
])('%s with %j uses %s', (url, env, variable) => {
  expect(proxyFor(new URL(url), env)?.variable).toBe(variable);
});

it('refuses a SOCKS proxy by the name of its variable', () => {
  expect(() => proxyFor(new URL('https://a.example'), { ALL_PROXY: 'socks5://me:secret@proxy.example' })).toThrow(
    /^ALL_PROXY is not an http or https proxy; correct it, or add a.example to NO_PROXY$/,
  );
});
