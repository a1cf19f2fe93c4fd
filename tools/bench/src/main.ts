// Usage: npm run bench [-- --only NAME,… --rounds N --keep DIR --backlog PATH]
import { scratchDir, type Repo } from '@workflow-status/fixtures';
import type { Envelope } from '@workflow-status/sensor';
import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { backlogFiles, chain, laneFiles, layeredGraph, readySet, type Node } from './graph.js';
import { BASELINE, peakMiB, run, timeInterleaved, type Job } from './measure.js';
import { busyStaged, committed, withSourceFiles, withStaleBranches } from './repositories.js';

const inWorkspace = (name: string) => fileURLToPath(new URL(`../../../${name}`, import.meta.url));
const CLI = inWorkspace('packages/cli/bin/workflow-status.js');

const text = { type: 'string' } as const;
const { values } = parseArgs({ options: { only: text, rounds: text, keep: text, backlog: text } });
const home = values.keep ? path.resolve(values.keep) : scratchDir();
const rounds = Number(values.rounds ?? 21);
const BACKENDS = fs.existsSync(inWorkspace('node_modules/nodegit')) ? ['binary', 'nodegit'] : ['binary'];

const dirFor = (name: string) => path.join(home, name, 'repo');
const ms = (value: number) => `${value.toFixed(0)} ms`;
const ours = ({ dir }: Repo, backend = 'auto'): Job => ({
  argv: [process.execPath, CLI, '--json-only', '--offline', '--git-backend', backend],
  cwd: dir,
});
const output = (job: Job): unknown => JSON.parse(run(job).stdout.toString());
const ascending = (numbers: number[]) => numbers.sort((a, b) => a - b);

function assertReady(repo: Repo, ready: readonly number[]): void {
  const { state, blockers, detail } = output(ours(repo)) as Envelope;
  assert.deepEqual([state, blockers, detail.startable_now.map((id) => Number.parseInt(id, 10))], ['OK', [], ready]);
}

function backlogJob(name: string, nodes: readonly Node[]): Record<string, Job> {
  if (!values.backlog) return {};
  const job = {
    argv: [path.resolve(values.backlog), 'task', 'list', '--ready', '--json'],
    cwd: committed(dirFor(`${name}-backlog`), backlogFiles(nodes)).dir,
  };
  const { tasks } = output(job) as { tasks: { id: string }[] };
  assert.deepEqual(ascending(tasks.map(({ id }) => Number(id.replace(/\D/g, '')))), readySet(nodes));
  return { 'Backlog.md': job };
}

function wholeProcess(name: string, repo: Repo, peers: Record<string, Job> = {}): void {
  const jobs = { ...Object.fromEntries(BACKENDS.map((backend) => [backend, ours(repo, backend)])), ...peers };
  const { baseline = NaN, ...times } = timeInterleaved<string>({ baseline: BASELINE, ...jobs }, rounds);
  const cells = Object.entries(jobs).map(
    ([tool, job]) =>
      `${tool} ${ms(times[tool] ?? NaN)} (${((times[tool] ?? NaN) / baseline).toFixed(1)}×, ${peakMiB(job)} MiB)`,
  );
  console.log(`${name}: ${cells.join('; ')}; node -e 0 ${ms(baseline)}`);
}

function onGraph(name: string, nodes: readonly Node[]): void {
  const repo = committed(dirFor(name), laneFiles(nodes));
  assertReady(repo, readySet(nodes));
  wholeProcess(name, repo, nodes.length <= 1000 ? backlogJob(name, nodes) : {});
}

/** What a big repository adds to a run of 100 units, against what git's own commands cost there. */
function added(name: string, build: typeof withSourceFiles, count: number): void {
  const nodes = layeredGraph(100);
  const repo = build(dirFor(name), nodes, count);
  assertReady(repo, readySet(nodes));
  const git = (...args: string[]) => ({ argv: ['git', '--no-optional-locks', ...args], cwd: repo.dir });
  const plain = ours(committed(dirFor(`${name}-plain`), laneFiles(nodes)));
  const times = timeInterleaved(
    { plain, big: ours(repo), status: git('status', '--porcelain'), refs: git('for-each-ref') },
    rounds,
  );
  console.log(
    `${name}: adds ${ms(times.big - times.plain)}; git status and for-each-ref take ${ms(times.status + times.refs)}`,
  );
}

function repeated(name: string, { dir }: Repo): void {
  const script = fileURLToPath(new URL('repeat.js', import.meta.url));
  const { baseline } = timeInterleaved({ baseline: BASELINE }, rounds);
  const cells = BACKENDS.map((backend) => {
    const time = output({ argv: [process.execPath, script, backend], cwd: dir }) as number;
    return `${backend} ${ms(time)} (${(time / baseline).toFixed(1)}×)`;
  });
  console.log(`${name}, repeated in one process: ${cells.join('; ')}; node -e 0 ${ms(baseline)}`);
}

const BENCHMARKS: Record<string, (name: string) => void> = {
  'units-100': (name) => onGraph(name, layeredGraph(100)),
  'units-1000': (name) => onGraph(name, layeredGraph(1000)),
  'units-10000': (name) => onGraph(name, layeredGraph(10_000)),
  'chain-10000': (name) => onGraph(name, chain(10_000)),
  'staged-200': (name) => {
    const { repo, ready } = busyStaged(dirFor(name));
    assertReady(repo, ready);
    wholeProcess(name, repo);
    repeated(name, repo);
  },
  'branches-500': (name) => added(name, withStaleBranches, 500),
  'files-30000': (name) => added(name, withSourceFiles, 30_000),
  'warm-100': (name) => repeated(name, committed(dirFor(name), laneFiles(layeredGraph(100)))),
};

console.log(
  `${os.availableParallelism()} cores, ${os.cpus()[0]?.model}; Node ${process.version}; ${run({
    argv: ['git', '--version'],
    cwd: '/',
  })
    .stdout.toString()
    .trim()}; medians of ${rounds}`,
);
try {
  for (const name of values.only?.split(',') ?? Object.keys(BENCHMARKS)) {
    const benchmark = BENCHMARKS[name];
    assert.ok(benchmark, `--only takes ${Object.keys(BENCHMARKS).join(', ')}`);
    benchmark(name);
  }
} finally {
  if (!values.keep) fs.rmSync(home, { recursive: true, force: true });
}
