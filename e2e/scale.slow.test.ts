// Each view, on plans of thousands of units.
import { expect, test } from '@jest/globals';
import { project, ROADMAP, roadmapOf } from '@workflow-status/fixtures';
import { cliProcess } from './support/cli.js';
import { chainOf, laneOf, output } from './support/views.js';

const plan = (repo) => JSON.parse(output(repo, ['plan', '--json', '--offline']));

test('explain: a chain of 10,000 is whole in JSON, and keeps both ends in text', () => {
  const repo = chainOf(10_000);
  const explanation = JSON.parse(output(repo, ['explain', '10000', '--json', '--offline']));
  expect(explanation.chain.at(-1)).toMatchObject({ id: '1-step', depth: 9999, root_cause: true });
  expect(explanation.steps).toHaveLength(10_000);
  const text = output(repo, ['explain', '10000', '--offline']);
  expect(text.split('\n').length).toBeLessThan(80);
  expect(text).toMatch(
    /… and 9970 more[^]*1-step \(startable\) needs a plan {2}← root cause[^]*1\. \/unit-lane 1-step/,
  );
});

test('plan: a chain of 10,000 has as many waves', () => {
  const repo = chainOf(10_000);
  const { waves, critical_path, startable } = plan(repo);
  expect([waves.length, critical_path.length, startable[0].unblocks]).toEqual([10_000, 10_000, 9999]);
  expect(output(repo, ['plan', '--offline'])).toContain('… and 9800 more in --json');
});

test('plan: where counting would be quadratic, a count is null and a note says so', () => {
  const roots = Array.from({ length: 1500 }, (_, at) => [`${at + 1}-root`, 'defined']);
  const tail = Array.from({ length: 1500 }, (_, at) => [
    `${1501 + at}-step`,
    'defined',
    at ? `${1500 + at}` : '1-1500',
  ]);
  const { startable, notes } = plan(laneOf(...roots, ...tail));
  expect(new Set(startable.map(({ unblocks }) => unblocks))).toEqual(new Set([1500, null]));
  expect(notes[0]).toMatch(/^the graph is too large to count/);
});

test('graph: a chain of 10,000 is cut to fit, and says by how much', () => {
  const repo = chainOf(10_000);
  const text = output(repo, ['graph', '--offline']);
  expect(text.match(/^ {2}u\d+\[/gm)).toHaveLength(250);
  expect(text).toMatch(/\b9750 more units left out to fit/);
  const page = output(repo, ['graph', '--format', 'html', '--offline']);
  expect(page.match(/<button type="button" id="u\d+"/g)).toHaveLength(2000);
  expect(page).toContain('The picture has no room for 9500 unmerged units.');
});

test('an envelope over the limit is refused within a small heap, and the report is still given', () => {
  const rows = Array.from({ length: 6500 }, (_, at) => [
    `${at + 1}-${'x'.repeat(190)}`,
    'defined',
    at === 0 ? '—' : `${at}`,
  ]);
  const repo = project({ [ROADMAP]: roadmapOf(...rows), '.workflow-status.json': '{"dialect": "lane"}' });
  const run = (flag) => cliProcess(repo, [flag, '--offline'], { NODE_OPTIONS: '--max-old-space-size=256' });
  expect(run('--json-only')).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('over the limit of 64 million'),
  });
  expect(run('--summary')).toMatchObject({ status: 0, stdout: expect.stringContaining('6499 blocked') });
});
