import { describe, expect, test } from '@jest/globals';
import { buildScenario, project, Repo, ROADMAP, scratchDir, table } from '@workflow-status/fixtures';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { CLI, cli, cliAsync, WORKSPACE } from './support/cli.js';
import { AWKWARD_TITLES_AS_READ, awkwardProject, lane, laneOf, output, TERMINAL_CODES } from './support/views.js';

const mermaid = (repo, flags = ['--offline']) => output(repo, ['graph', ...flags]);
const html = (repo, flags = ['--offline']) => output(repo, ['graph', '--format', 'html', ...flags]);
const arrows = (text) => text.match(/u\d+ [-=.]+> u\d+/g) ?? [];
const buttons = (text) => text.match(/<button type="button" id="u\d+"/g) ?? [];

describe('the demo', () => {
  const { repo, flags } = buildScenario('demo');

  test('Mermaid is one fenced block, with the state, the unmerged units and a thick critical path', () => {
    const text = mermaid(repo, flags);
    expect(text).toMatch(/^```mermaid\nflowchart LR\n[^`]+\n```\n$/);
    expect(text).toContain('<b>CONTINUE</b><br>next #47;execute-phase 07 P2<br>3 merged units not drawn');
    expect(text).toContain(
      '  u3["<b>04-payment-links</b><br>A pay-now link on each invoice<br>◐ in flight · critical path"]:::blue\n',
    );
    expect(text).not.toContain('01-accounts');
    expect(arrows(text)).toEqual(['u3 ==> u9', 'u4 --> u9', 'u9 ==> u10']);
  });

  test('the page is the same from any copy of the repository, and from the unbundled library', () => {
    const copy = buildScenario('demo');
    const script = `
      import { sense } from '@workflow-status/sensor';
      import { graph } from '@workflow-status/sensor/graph';
      const [root, forgeFile] = process.argv.slice(1);
      process.stdout.write(graph(await sense({ root, forgeFile }), { format: 'html' }));`;
    const args = ['--input-type=module', '-e', script, copy.repo.dir, copy.forgeFile];
    const page = html(repo, flags);
    expect(buttons(page)).toHaveLength(14);
    expect(spawnSync(process.execPath, args, { cwd: WORKSPACE, encoding: 'utf8' }).stdout).toBe(page);
  });

  test('--output writes the file, and takes the format from a name that ends in .html', () => {
    const folder = path.join(scratchDir(), 'new');
    for (const name of ['graph.md', 'graph.html'])
      expect(output(repo, ['graph', '--output', path.join(folder, name), ...flags])).toBe('');
    expect(fs.readFileSync(path.join(folder, 'graph.md'), 'utf8')).toBe(mermaid(repo, flags));
    expect(fs.readFileSync(path.join(folder, 'graph.html'), 'utf8')).toMatch(/^<!doctype html>/);
  });

  test.each([
    [['--format', 'svg'], /--format.*mermaid.*html/],
    [['--output', scratchDir()], /cannot write/],
  ])('%j is bad usage', (args, message) => {
    const result = cli(repo, ['graph', ...args, ...flags]);
    expect(result).toEqual({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
  });

  test('--help has an example', () => {
    expect(output(repo, ['graph', '--help'])).toContain('\n  workflow-status graph >> "$GITHUB_STEP_SUMMARY"\n');
  });
});

test('an earlier output in the work tree does not read as a crash', async () => {
  const repo = laneOf(['1-a', 'defined']).write({ 'graph.md': 'old' });
  expect(await cliAsync(repo, ['graph', '--offline', '--output', 'graph.md'])).toMatchObject({ status: 0 });
  expect(repo.read('graph.md')).toContain('<b>OK</b>');
});

test('an arrow that others imply is left out, and one that closes a cycle is dotted', () => {
  const repo = laneOf(
    ['1-a', 'defined'],
    ['2-b', 'defined', '1'],
    ['3-c', 'defined', '1 2'],
    ['4-hen', 'defined', '5'],
    ['5-egg', 'defined', '4'],
    ['6-lost', 'defined', '99'],
  );
  const text = mermaid(repo);
  expect(arrows(text)).toEqual(['u0 ==> u1', 'u1 ==> u2', 'u4 -.-> u3', 'u3 --> u4']);
  expect(text).toContain('✕ faulty<br>waits for 99"');
});

test('outside the skill pack, a card in flight counts its tasks', () => {
  const repo = Repo.create({ 'ROADMAP.md': '- [ ] Sign in\n  - [x] Form\n  - [ ] Session\n  - [ ] Tests\n' });
  expect(html(repo)).toContain('<span class="detail">1/3</span>');
});

test('a missing roadmap is drawn as a blocked run', () => {
  const repo = project({});
  expect(mermaid(repo)).toContain('<b>BLOCKED on roadmap</b>');
  expect(html(repo)).toContain('The run is blocked');
});

test('text from a document stays text', () => {
  const repo = awkwardProject();
  const text = mermaid(repo);
  const labels = [...text.matchAll(/^ {2}u\d+\["(.*)"\]:::\w+$/gm)].map(([, label]) => label.split('<br>'));
  const decode = (label) => label.replace(/#(\d+);/g, (_, code) => String.fromCodePoint(Number(code)));
  expect(labels.slice(0, -1).map(([, title]) => decode(title).replaceAll('\u2060', ''))).toEqual(
    AWKWARD_TITLES_AS_READ,
  );
  for (const line of labels.flat())
    expect(line.replace(/^<b>|<\/b>$|#\d+;/g, '?')).not.toMatch(/["<>&#`*_$%:;\\[\]]|direction /);
  expect(decode(labels.join())).not.toMatch(/\$\$|\\n|fa:fa-|ﬂ°|¶ß/);
  const page = html(repo);
  expect(page.match(/<\/script>|<img|<i>|"><b>\s*\[/g)).toEqual(['</script>']);
  expect(text + page).not.toMatch(TERMINAL_CODES);
});

describe('a large roadmap is cut to fit, and says by how much', () => {
  const left = (text) => Number(/(\d+) more units left out to fit/.exec(text)[1]);
  const nodes = (text) => text.match(/^ {2}u\d+\[/gm).length;

  test('too many arrows for Mermaid', () => {
    const rows = Array.from({ length: 60 }, (_, at) => [`${at + 1}-a`, 'defined', at < 30 ? '—' : '1-30']);
    const text = mermaid(laneOf(...rows));
    expect(arrows(text).length).toBeGreaterThan(300);
    expect(arrows(text).length).toBeLessThan(500);
    expect(nodes(text) + left(text)).toBe(60);
  });

  test('too much text for Mermaid', () => {
    const rows = Array.from({ length: 240 }, (_, at) => [`${at + 1}`, 'a', 'defined', '—', '&'.repeat(100)]);
    const text = mermaid(lane({ [ROADMAP]: table(['NN', 'Slug', 'Status', 'Depends on', 'Summary'], rows) }));
    expect(text.length).toBeGreaterThan(40_000);
    expect(text.length).toBeLessThan(50_000);
    expect(nodes(text) + left(text)).toBe(240);
  });
});

test('a plain run loads no code of explain, plan or graph', () => {
  const bundle = path.join(WORKSPACE, 'packages/cli/bundle');
  const hook = path.join(scratchDir(), 'list-modules.cjs');
  fs.writeFileSync(hook, "process.on('exit', () => console.error(JSON.stringify(Object.keys(require.cache))));");
  const args = ['--require', hook, CLI, '--json-only', '--offline'];
  const { stderr } = spawnSync(process.execPath, args, { cwd: laneOf(['1-a', 'defined']).dir, encoding: 'utf8' });
  const files = fs.readdirSync(bundle).map((name) => path.join(bundle, name));
  const isLoaded = (file) => JSON.parse(stderr).includes(file);
  const textOf = (some) => some.map((file) => fs.readFileSync(file, 'utf8')).join('');
  const [loaded, others] = [textOf(files.filter(isLoaded)), textOf(files.filter((file) => !isLoaded(file)))];
  for (const view of [/function renderExplanation/, /function renderPlan/, /function graph\d*\(/, /dagre/]) {
    expect([view.test(loaded), view.test(others)]).toEqual([false, true]);
  }
});
