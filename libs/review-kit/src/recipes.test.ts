import fs from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { Repo, scratchDir } from '@workflow-status/fixtures';
import { at, config, CONFIG, machine } from '../test/kit.js';
import { parseConfig } from './config.js';
import { checkExecutor, findFrontmatterFault } from './executor.js';
import { resolveRecipes } from './index.js';
import { checkReadiness } from './readiness.js';

const EXECUTOR = '.claude/agents/executor.md';
const folder = (files) => new Repo(scratchDir()).write(files);
const resolve = (files, parts = {}, options = {}) =>
  resolveRecipes({ ...at(folder(files), machine(parts)), ...options });
const brief = ({ slots }) =>
  slots.map(({ recipe, source, degradedFrom }) => [recipe, source, degradedFrom].join(' ').trim());

describe('the configuration', () => {
  test.each([
    ['{"routine": {},}', 'not valid JSON'],
    ['\uFEFF{}', 'byte order mark'],
    ['[]', 'must be an object'],
    ['{"constructor": {}}', 'unknown activity "constructor"'],
    ['{"routine": null}', 'routine must be an object'],
    ['{"plan-execution": {"fold": "solo"}}', 'plan-execution: unknown slot "fold" (known: execute, review)'],
    [
      '{"routine": {"parallel": true, "carrier": ["a"]}}',
      'one of on, off; routine.carrier: must be one of solo, subagent',
    ],
    ['{"_README": 1}', '_README must be a string'],
    ['{"flow": {"schema": "1"}}', '"schema" is 1'],
    ['{"flow": {"schema": 1, "x": 1}}', 'flow: unknown key "x"'],
    [config(null), 'or a roster'],
    [config([]), 'at least one member'],
    [config(['codex-review:big:high']), 'member "codex-review:big:high" is not'],
    [config(['a--b']), 'member "a--b" is not'],
    [config(['codex', 'codex-review']), 'names codex twice'],
    [config(['review-lens:big:high', 'review-lens-big-high']), 'twice'],
  ])('%s is refused: %s', (text, problem) => {
    expect(() => parseConfig(text)).toThrow(/^docs\/ai\/orchestration\.json: /);
    expect(() => parseConfig(text)).toThrow(problem);
  });

  test('may hold a note and a flow', () => {
    const text = '{"_README": "Hi", "flow": {"schema": 1, "preset": "x"}, "plan-authoring": {"fold": "subagent"}}\r\n';
    expect([...parseConfig(text)]).toEqual([['plan-authoring.fold', 'subagent']]);
  });

  test('that is a dangling link is an error, not an absence', async () => {
    const repo = folder({ 'docs/ai/other': '' });
    fs.symlinkSync('gone', repo.path(CONFIG));
    await expect(resolveRecipes(at(repo))).rejects.toMatchObject({ code: 'config' });
  });
});

describe('recipes', () => {
  const wanted = {
    [CONFIG]: JSON.stringify({
      'plan-authoring': { fold: 'subagent' },
      'plan-execution': { execute: 'delegated', review: 'council' },
    }),
  };

  test.each([
    [{}, ['solo default', 'solo config delegated', 'solo config council']],
    [{ agy: 5, codex: 4 }, ['reviewed default', 'solo config delegated', 'reviewed config council']],
    [{ agy: 5, codex: 5 }, ['reviewed default', 'delegated config', 'council config']],
  ])('on a machine with %j', async (parts, bridged) => {
    const expected = ['solo default', 'solo config subagent', ...bridged, 'solo default', 'on default'];
    expect(brief(await resolve(wanted, parts))).toEqual(expected);
  });

  test('an override wins, and warns when it degrades', async () => {
    const overrides = ['plan-authoring.review=council', 'author=subagent'];
    const result = await resolve(
      { ...wanted, [EXECUTOR]: '---\nname: executor\n---\n' },
      { codex: 5 },
      { activity: 'plan-authoring', overrides },
    );
    expect(brief(result)).toEqual(['subagent override', 'subagent config', 'reviewed override council']);
    expect(result.warnings).toEqual(['the override plan-authoring.review=council runs as reviewed (agy: needs-skill)']);
  });

  test.each([[['review']], [['speed=on']], [['review=on']], [['review=solo', 'plan-execution.review=solo']]])(
    'the overrides %j are bad usage',
    (overrides) => expect(resolve({}, {}, { overrides })).rejects.toMatchObject({ code: 'usage' }),
  );

  test('a roster never degrades, and shows who is skipped', async () => {
    const files = {
      [CONFIG]: config(['agy-review', 'review-lens:big:high', 'style']),
      '.claude/agents/review-lens-big-high.md': '',
    };
    expect((await resolve(files, { agy: 2 })).slots[4]).toMatchObject({
      recipe: 'reviewed',
      degradedFrom: null,
      roster: [
        { skipped: 'needs-credentials' },
        { skipped: null },
        { skipped: '.claude/agents/style.md does not exist' },
      ],
    });
  });
});

test.each(['codex', 'agy'])('the first gap names the readiness of %s', (backend) => {
  const states = [{}, ...[1, 2, 3, 4, 5].map((count) => ({ [backend]: count }))].map((parts) =>
    checkReadiness(backend, machine(parts)),
  );
  expect(states).toEqual(['needs-skill', 'needs-cli', 'needs-credentials', 'degraded', 'degraded', 'ready']);
});

test('variables replace the folders of a bridge', () => {
  const env = machine({ codex: 5 });
  expect(checkReadiness('codex', { ...env, CODEX_HOME: scratchDir() })).toBe('needs-credentials');
  expect(checkReadiness('codex', { ...env, CODEX_CLI_BRIDGE_DIR: scratchDir() })).toBe('needs-skill');
});

describe('the executor', () => {
  test.each([
    ['name: "executor" # ours', null],
    ['name: executor\r\ntools: Read, Bash', null],
    ["name: executor\ntools: [Read, 'Bash'] # all", null],
    ['tools:\n  - Read\n  - "Bash" # shell\nname: executor', null],
    ['name: executor\ntools:\n  - Read\nskills:\n  - Bash', 'has a tools: list without Bash'],
    ['name: executor\ntools: Bash(git:*), bash', 'has a tools: list without Bash'],
    ['name: executor\ntools:', 'has a tools: list without Bash'],
    ['name: executor\nname: executor', 'has name: twice in its frontmatter'],
    ['name: runner', 'does not say name: executor'],
  ])('with the frontmatter %j has the fault %s', (lines, fault) => {
    expect(findFrontmatterFault(`---\n${lines}\n---\nWork.\n`)).toBe(fault);
  });

  test('is unusable behind a link', () => {
    const repo = folder({ 'real/agents/executor.md': '---\nname: executor\n---\n' });
    expect(checkExecutor(repo.dir).state).toBe('missing');
    fs.symlinkSync('real', repo.path('.claude'));
    expect(checkExecutor(repo.dir)).toEqual({ state: 'unusable', reason: '.claude is a symbolic link' });
  });
});
