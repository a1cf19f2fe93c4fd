// Usage: npm run bench [-- --only nights|NAME,… --rounds N --keep DIR --tools BIN_DIR --against CLI]
import { ROADMAP, scratchDir, type Repo } from '@workflow-status/fixtures';
import type { NextAnswer } from '@workflow-status/sensor/next';
import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import {
  backlogFiles,
  chain,
  laneFiles,
  layeredGraph,
  openspecFiles,
  readySet,
  roadmapFor,
  type Node,
} from './graph.js';
import { BASELINE, median, run, timeInterleaved, usage, type Job } from './measure.js';
import { withPackages, withPlans } from './monorepo.js';
import { NIGHTS, printNight } from './night/runs.js';
import {
  busyStaged,
  committed,
  withMovingRows,
  withNamelessBranches,
  withSourceFiles,
  withStaleBranches,
  withUnitsInFlight,
} from './repositories.js';

const inWorkspace = (name: string) => fileURLToPath(new URL(`../../../${name}`, import.meta.url));
const CLI = inWorkspace('packages/cli/bin/workflow-status.js');

const text = { type: 'string' } as const;
const { values } = parseArgs({ options: { only: text, rounds: text, keep: text, tools: text, against: text } });
const home = values.keep ? path.resolve(values.keep) : scratchDir();
const rounds = Number(values.rounds ?? 21);
const BACKENDS = fs.existsSync(inWorkspace('node_modules/nodegit')) ? ['binary', 'nodegit'] : ['binary'];

const dirFor = (name: string) => path.join(home, name, 'repo');
const ms = (value: number) => `${value.toFixed(0)} ms`;
const node = ({ dir }: Repo, ...args: string[]): Job => ({ argv: [process.execPath, ...args], cwd: dir });
const next = (repo: Repo, ...args: string[]) => node(repo, CLI, 'next', '--json', '--offline', ...args);
const inSmallHeap = (repo: Repo) => node(repo, '--max-old-space-size=512', CLI, 'next', '--json', '--offline');
const envelope = (repo: Repo, cli = CLI) => node(repo, cli, '--json-only', '--offline');
const output = (job: Job): unknown => JSON.parse(run(job).stdout.toString());
const numbersOf = (ids: readonly (string | null)[]) =>
  ids.map((id) => Number(/\d+/.exec(id?.split(':').at(-1) ?? '')?.[0])).sort((a, b) => a - b);

/** The units that `next` offers, so that no figure is that of a wrong answer. */
const offered = (repo: Repo) =>
  numbersOf((output(next(repo, '--count', 'all')) as NextAnswer).work.map(({ unit }) => unit));

/** Another planning tool's command, when `--tools` says where they are. */
const tool = ({ dir }: Repo, name: string, ...args: string[]): Job | null =>
  values.tools ? { argv: [path.resolve(values.tools, name), ...args], cwd: dir } : null;

function compare(name: string, candidates: Record<string, Job | null>): void {
  const jobs = Object.entries(candidates).flatMap(([label, job]) => (job ? [[label, job] as const] : []));
  const { baseline = NaN, ...times } = timeInterleaved<string>(
    { baseline: BASELINE, ...Object.fromEntries(jobs) },
    rounds,
  );
  console.log(`${name} (node -e 0: ${ms(baseline)})`);
  for (const [label, job] of jobs) {
    const time = times[label] ?? NaN;
    const runs = [usage(job), usage(job), usage(job)];
    const cost = `${ms(median(runs.map(({ cpuMs }) => cpuMs)))} of CPU, ${median(runs.map(({ mib }) => mib))} MiB`;
    console.log(`  ${label}: ${ms(time)}, ${(time / baseline).toFixed(1)}×, ${cost}`);
  }
}

function onGraph(name: string, nodes: readonly Node[]): void {
  const repo = committed(dirFor(name), laneFiles(nodes));
  assert.deepEqual(offered(repo), readySet(nodes));
  const other = values.against ? envelope(repo, path.resolve(values.against)) : null;
  compare(name, { next: next(repo), envelope: envelope(repo), 'envelope of --against': other });
}

/** What a big repository adds to a run of 100 units. */
function added(name: string, build: typeof withSourceFiles, count: number): void {
  const nodes = layeredGraph(100);
  const repo = build(dirFor(name), nodes, count);
  assert.deepEqual(offered(repo), readySet(nodes));
  compare(name, { with: next(repo), without: next(committed(dirFor(`${name}-without`), laneFiles(nodes))) });
}

function onBacklog(name: string): void {
  const nodes = layeredGraph(1000);
  const repo = committed(dirFor(name), backlogFiles(nodes));
  const theirs = tool(repo, 'backlog', 'task', 'list', '--ready', '--json');
  assert.deepEqual(offered(repo), readySet(nodes));
  if (theirs)
    assert.deepEqual(
      numbersOf((output(theirs) as { tasks: { id: string }[] }).tasks.map(({ id }) => id)),
      readySet(nodes),
    );
  compare(name, { next: next(repo, '--count', 'all'), 'Backlog.md': theirs });
}

function onOpenSpec(name: string): void {
  const repo = committed(dirFor(name), openspecFiles(200));
  assert.equal(offered(repo).length, 200);
  compare(name, { next: next(repo, '--count', 'all'), OpenSpec: tool(repo, 'openspec', 'list', '--json') });
}

/** The largest inputs, once each, within a heap of 512 MiB. */
function atTheLimits(name: string): void {
  const plans = {
    '50,000 units': roadmapFor(layeredGraph(50_000)),
    '8 MB of blank lines': roadmapFor(layeredGraph(10)) + '\n'.repeat(8_000_000),
  };
  for (const [label, roadmap] of Object.entries(plans)) {
    const repo = committed(dirFor(`${name}-${parseInt(label, 10)}`), { ...laneFiles([]), [ROADMAP]: roadmap });
    const { cpuMs, mib } = usage(inSmallHeap(repo));
    console.log(`${name}, ${label}: ${ms(cpuMs)} of CPU, ${mib} MiB`);
  }
}

/** Every branch's copy of the plan has its rows on other lines, within a heap of 512 MiB. */
function onMovingRows(name: string, dialect: string): void {
  const job = (forks: 1 | 300) =>
    inSmallHeap(withMovingRows(dirFor(`${name}-${forks}`), layeredGraph(3000), dialect, forks));
  compare(name, { 'from 300 commits': job(300), 'from one': job(1) });
}

function repeated(name: string, repo: Repo): void {
  const script = fileURLToPath(new URL('repeat.js', import.meta.url));
  const cells = BACKENDS.map((backend) => `${backend} ${ms(output(node(repo, script, backend)) as number)}`);
  console.log(`${name}, repeated in one process: ${cells.join('; ')}`);
}

const BENCHMARKS: Record<string, (name: string) => void | Promise<void>> = {
  'units-100': (name) => onGraph(name, layeredGraph(100)),
  'units-1000': (name) => onGraph(name, layeredGraph(1000)),
  'units-10000': (name) => onGraph(name, layeredGraph(10_000)),
  'chain-10000': (name) => onGraph(name, chain(10_000)),
  'backlog-1000': onBacklog,
  'openspec-200': onOpenSpec,
  'in-flight': (name) => {
    const job = (size: number) => next(withUnitsInFlight(dirFor(`${name}-${size}`), layeredGraph(size)));
    compare(name, { '30 of 300': job(300), '300 of 3,000': job(3000) });
  },
  'forks-lane': (name) => onMovingRows(name, 'lane'),
  'forks-plain': (name) => onMovingRows(name, 'plain'),
  'nameless-300': (name) => added(name, withNamelessBranches, 300),
  'stale-500': (name) => added(name, withStaleBranches, 500),
  'files-30000': (name) => added(name, withSourceFiles, 30_000),
  'plans-20': (name) => {
    const [many, one] = [
      withPlans(dirFor(name), 20, 50),
      committed(dirFor(`${name}-one`), laneFiles(layeredGraph(1000))),
    ];
    assert.deepEqual(
      offered(many),
      readySet(layeredGraph(50)).flatMap((number) => Array<number>(20).fill(number)),
    );
    compare(name, { '20 plans of 50': next(many), 'one of 1,000': next(one) });
  },
  'search-100000': (name) => {
    const [searched, skipped] = [
      withPackages(dirFor(name), 'packages', 100_000),
      withPackages(dirFor(`${name}-skipped`), 'vendor', 100_000),
    ];
    assert.deepEqual(offered(searched), readySet(layeredGraph(100)));
    compare(name, { 'in packages/': next(searched), 'in vendor/, which is not searched': next(skipped) });
  },
  limits: atTheLimits,
  'staged-200': (name) => {
    const { repo, ready } = busyStaged(dirFor(name));
    assert.deepEqual(
      offered(repo).filter((number) => ready.includes(number)),
      ready,
    );
    compare(name, {
      next: next(repo),
      'next with nodegit': BACKENDS.includes('nodegit') ? next(repo, '--git-backend', 'nodegit') : null,
    });
  },
  'warm-100': (name) => repeated(name, committed(dirFor(name), laneFiles(layeredGraph(100)))),
  ...Object.fromEntries(Object.keys(NIGHTS).map((name) => [name, printNight])),
};

const git = run({ argv: ['git', '--version'], cwd: '/' })
  .stdout.toString()
  .trim();
console.log(
  `${os.availableParallelism()} cores, ${os.cpus()[0]?.model}; Node ${process.version}; ${git}; medians of ${rounds}`,
);
try {
  for (const name of values.only?.split(',').flatMap((only) => (only === 'nights' ? Object.keys(NIGHTS) : only)) ??
    Object.keys(BENCHMARKS)) {
    const benchmark = BENCHMARKS[name];
    assert.ok(benchmark, `--only takes nights, ${Object.keys(BENCHMARKS).join(', ')}`);
    await benchmark(name);
  }
} finally {
  if (!values.keep) fs.rmSync(home, { recursive: true, force: true });
}
