// The manual leads nowhere that does not exist, and leaves out nothing that can be set.
import { expect, test } from '@jest/globals';
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { CLI, WORKSPACE } from './support/cli.js';
import { readPage, tokensOf } from './support/manual.js';

const inFolder = (dir, options) => fs.readdirSync(path.join(WORKSPACE, dir), options).map((name) => `${dir}/${name}`);
const exists = (file) => fs.existsSync(path.join(WORKSPACE, file));
const DOCS = inFolder('docs', { recursive: true }).filter((file) => file.endsWith('.md'));
const READMES = ['.', 'fixtures-repos', 'plugin', ...inFolder('libs'), ...inFolder('packages')]
  .map((dir) => path.join(dir, 'README.md'))
  .filter(exists);

/** As GitHub makes them. */
const anchorsOf = (page) =>
  tokensOf(page)
    .filter((_, at, tokens) => tokens[at - 1]?.type === 'heading_open')
    .map(({ content }) => content.toLowerCase().replace(/[^\p{L}\p{N} _-]/gu, ''))
    .map((title) => title.replaceAll(' ', '-'));

/** Those that stay in the repository, each as its file and its anchor. */
const linksOf = (page) =>
  tokensOf(page)
    .flatMap(({ children }) => children ?? [])
    .flatMap((token) => token.attrGet('href') ?? token.attrGet('src') ?? [])
    .filter((target) => !/^[a-z]+:/.test(target))
    .map((target) => target.split('#'))
    .map(([file, anchor]) => ({ file: file === '' ? page : path.join(path.dirname(page), file), anchor }));

test.each([...READMES, ...DOCS, 'CHANGELOG.md', 'ROADMAP.md'])('%s has no broken link', (page) => {
  const isBroken = ({ file, anchor }) => !exists(file) || (anchor !== undefined && !anchorsOf(file).includes(anchor));
  expect(linksOf(page).filter(isBroken)).toEqual([]);
});

test('the README leads to every page', () => {
  expect(linksOf('README.md').map(({ file }) => file)).toEqual(expect.arrayContaining(DOCS));
});

test('no example fetches our name from a registry, where anyone could publish it', () => {
  const fetches = /(?:npx|nx add|npm (?:install|i|exec))(?: -(?!-no )[\w-]+)* @?workflow-/;
  expect([...READMES, ...DOCS].filter((page) => fetches.test(readPage(page)))).toEqual([]);
});

test('every flag of every command is documented', () => {
  const flagsIn = (text) => new Set(text.match(/(?<![\w-])--[a-z][a-z-]*/g));
  const helpOf = (...args) => execFileSync(process.execPath, [...args, '--help'], { encoding: 'utf8' });
  const refusal = spawnSync(process.execPath, [CLI, 'no-such-command'], { encoding: 'utf8' }).stderr;
  const commands = /the commands are (.*)/.exec(refusal)[1].split(', ');
  const helps = [
    helpOf(CLI),
    helpOf(path.join(WORKSPACE, 'packages/cli/bin/workflow-fleet.js')),
    ...commands.map((command) => helpOf(CLI, command)),
    helpOf(path.join(WORKSPACE, 'packages/mcp-server/bin/workflow-status-mcp.js')),
  ];
  const documented = flagsIn(DOCS.map(readPage).join('\n'));
  const flags = [...flagsIn(helps.join('\n'))];
  expect(flags).toEqual(expect.arrayContaining(['--here', '--as-sensor', '--delivery']));
  expect(flags.filter((flag) => !documented.has(flag))).toEqual([]);
});

const propertiesOf = (schema) => Object.keys(JSON.parse(readPage(schema)).properties);
const missingFrom = (page, names) => names.filter((name) => !readPage(page).includes(`\`${name}\``));

test('every key of the config file is documented', () => {
  expect(missingFrom('docs/reference/config.md', propertiesOf('libs/sensor/generated/config.schema.json'))).toEqual([]);
});

test('every option of an Nx executor is documented', () => {
  const { executors } = JSON.parse(readPage('packages/nx-plugin/executors.json'));
  const options = Object.values(executors).flatMap(({ schema }) => propertiesOf(`packages/nx-plugin/${schema}`));
  expect(missingFrom('docs/reference/nx.md', options)).toEqual([]);
});
