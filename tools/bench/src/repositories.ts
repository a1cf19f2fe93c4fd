import {
  DESIGNED_SPEC,
  findingsOf,
  isolatedEnv,
  Repo,
  reviewMark,
  ROADMAP,
  setStatus,
  STATE_LEDGER,
  tasksOf,
  tick,
  writeReceipt,
  type Files,
} from '@workflow-status/fixtures';
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { idOf, laneFiles, layeredGraph, readySet, roadmapFor, type Node } from './graph.js';

const START = Date.parse('2026-01-01T00:00:00Z') / 1000;

/** One commit of a `git fast-import` stream. */
function imported(ref: string, minute: number, files: Record<string, string>, from = ''): string {
  const changes = Object.entries(files).map(
    ([name, text]) => `M 644 inline ${name}\ndata ${Buffer.byteLength(text)}\n${text}\n`,
  );
  return `commit refs/heads/${ref}\ncommitter Bench <bench@example.com> ${START + minute * 60} +0000\ndata 4\nWork\n${from && `from ${from}\n`}${changes.join('')}`;
}

function fastImport(repo: Repo, commits: readonly string[]): void {
  execFileSync('git', ['fast-import', '--quiet'], { cwd: repo.dir, env: isolatedEnv(), input: commits.join('') });
}

/** Packed, as a clone is, and with an index that is newer than the files. */
export function settle(repo: Repo): Repo {
  repo.git('-c', 'gc.writeCommitGraph=false', 'gc', '-q');
  execFileSync('sleep', ['1']);
  repo.git('status');
  return repo;
}

export const committed = (dir: string, files: Files): Repo => settle(Repo.init(dir).commit(files));

const sourceFile = (n: number) => `src/module-${n % 200}/file-${n}.ts`;

export function withSourceFiles(dir: string, nodes: readonly Node[], count: number): Repo {
  const sources = Array.from({ length: count }, (_, n) => [sourceFile(n), `export const value = ${n};\n`] as const);
  return committed(dir, { ...laneFiles(nodes), ...Object.fromEntries(sources) });
}

/** Each has a commit of its own. Some are leftovers of merged units, and the rest belong to no unit. */
export function withStaleBranches(dir: string, nodes: readonly Node[], count: number): Repo {
  const repo = Repo.init(dir).commit(laneFiles(nodes));
  const leftovers = nodes.filter(({ done }) => done).map((node) => `feat/${idOf(node)}`);
  const name = (n: number) => leftovers[n] ?? `${['feat', 'fix', 'chore', 'spike'][n % 4]}/topic-${n}`;
  const { head } = repo;
  fastImport(
    repo,
    Array.from({ length: count }, (_, n) => imported(name(n), n, { [sourceFile(n)]: 'export {};\n' }, head)),
  );
  return settle(repo);
}

const dirOf = (node: Node) => `docs/features/${idOf(node)}`;

/** Unmerged branches whose names tell nothing, each with one commit of work. */
export function withNamelessBranches(dir: string, nodes: readonly Node[], count: number): Repo {
  const repo = Repo.init(dir).commit(laneFiles(nodes));
  const { head } = repo;
  const branch = (n: number) => imported(`bot/quick-fix-${n}`, n, { [sourceFile(n)]: 'export {};\n' }, head);
  fastImport(
    repo,
    Array.from({ length: count }, (_, n) => branch(n)),
  );
  return settle(repo);
}

function withBegun(roadmap: string, { number }: Node): string {
  const row = `| ${number} | unit-${number} | `;
  return roadmap.replace(`${row}planned`, `${row}in-progress`);
}

/** A tenth of the units are in flight, each on a pushed branch that edits its row and ticks its tasks. */
export function withUnitsInFlight(dir: string, nodes: readonly Node[]): Repo {
  const repo = Repo.init(dir).addOrigin().commit(laneFiles(nodes));
  const { head } = repo;
  const roadmap = roadmapFor(nodes);
  const begin = (node: Node, n: number) => {
    const files = {
      [ROADMAP]: withBegun(roadmap, node),
      [`${dirOf(node)}/SPEC.md`]: tasksOf('xx...'),
      [sourceFile(n)]: 'export {};\n',
    };
    return imported(`feat/${idOf(node)}`, n, files, head);
  };
  fastImport(
    repo,
    nodes
      .filter(({ done }) => !done)
      .slice(0, nodes.length / 10)
      .map(begin),
  );
  repo.git('push', '-q', '--all', 'origin');
  return settle(repo);
}

/**
 * 300 branches each begin a unit, while 300 commits on main each add a row at the top, which moves all the others.
 * @param forks How many of those commits the branches start from.
 */
export function withMovingRows(dir: string, nodes: readonly Node[], dialect: string, forks: 1 | 300): Repo {
  const steps = 300;
  const roadmapAt = (step: number) =>
    roadmapFor([...nodes.slice(-steps).slice(0, step).reverse(), ...nodes.slice(0, -steps)]);
  const repo = Repo.init(dir);
  const setup = {
    [STATE_LEDGER]: 'Status: frozen\n',
    '.workflow-status.json': JSON.stringify({ dialect, roadmap: dialect === 'plain' ? ROADMAP : undefined }),
  };
  const addRow = (step: number) => imported('main', step, { ...setup, [ROADMAP]: roadmapAt(step) });
  fastImport(
    repo,
    Array.from({ length: steps + 1 }, (_, step) => addRow(step)),
  );
  const commits = repo.git('rev-list', '--reverse', 'main').split('\n');
  const begin = (node: Node, n: number) => {
    const step = n % forks;
    const files = { [ROADMAP]: withBegun(roadmapAt(step), node), [sourceFile(n)]: 'export {};\n' };
    return imported(`feat/${idOf(node)}`, steps + n, files, commits[step]);
  };
  fastImport(
    repo,
    nodes
      .filter(({ done }) => !done)
      .slice(0, steps)
      .map(begin),
  );
  repo.git('reset', '-q', '--hard');
  return settle(repo);
}

/** Two of three phases built and pushed, with a review ledger. */
function beginWork(repo: Repo, node: Node): void {
  const dir = dirOf(node);
  setStatus(repo, String(node.number), 'in-progress');
  for (const phase of [1, 2])
    tick(repo, `${dir}/TASKS.md`, 2).commit({ [`src/unit-${node.number}/part-${phase}.ts`]: 'export {};\n' });
  const finding = ['F1', 'src/a.ts:1', 'style', 'low', 'fix-now', 'fold', 'no'];
  repo.commit({ [`${dir}/review-findings.md`]: findingsOf(finding, reviewMark(repo.head)) }).push();
}

/**
 * 200 staged units whose plans were written evenly through 20,000 commits, so that the receipt of the oldest unmerged
 * one sends the sensor 14,000 commits back. 40 are in flight, 10 of those in worktrees.
 */
export function busyStaged(dir: string): { repo: Repo; ready: number[] } {
  const nodes = layeredGraph(200);
  const repo = Repo.init(dir).addOrigin();
  const commits = Array.from({ length: 20_000 }, (_, n) => {
    const node = nodes[n / 100];
    const plan = node && {
      [`${dirOf(node)}/SPEC.md`]: DESIGNED_SPEC,
      [`${dirOf(node)}/TASKS.md`]: tasksOf('..', '..', '..'),
    };
    const first = n === 0 && { [ROADMAP]: roadmapFor(nodes), [STATE_LEDGER]: 'Status: frozen\n' };
    return imported('main', n, { ...first, ...plan, [sourceFile(n % 1000)]: `export const value = ${n};\n` });
  });
  fastImport(repo, commits);
  repo.git('reset', '-q', '--hard');

  const open = nodes.filter(({ done }) => !done);
  for (const node of open) writeReceipt(writeReceipt(repo, dirOf(node), 'spec'), dirOf(node), 'plan');
  repo.commit().push();
  const inFlight = open.slice(0, 40);
  inFlight.forEach((node, index) => {
    const branch = `feat/${idOf(node)}`;
    beginWork(index < 10 ? repo.worktree(branch) : repo.branch(branch), node);
    repo.checkout('main');
  });
  settle(repo);
  for (const node of inFlight.slice(0, 10)) new Repo(path.join(repo.home, `feat-${idOf(node)}`)).git('status');
  return { repo, ready: readySet(nodes).filter((number) => !inFlight.some((node) => node.number === number)) };
}
