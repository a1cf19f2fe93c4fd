// Usage: node --expose-gc tools/bench/dist/watch.js auto|binary|nodegit latency|idle|memory
import { project, ROADMAP, roadmapOf, type Files } from '@workflow-status/fixtures';
import type { SenseOptions } from '@workflow-status/sensor';
import { watch } from '@workflow-status/sensor/watch';
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { median } from './measure.js';
import { settle } from './repositories.js';

const [gitBackend, mode] = process.argv.slice(2) as [SenseOptions['gitBackend'], keyof typeof MODES];

const files = (top: string, count: number) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, n) => [`${top}/${Math.floor(n / 500)}/${Math.floor(n / 10)}/${n}.ts`, `${n}\n`]),
  );
const rows = Array.from({ length: 50 }, (_, n): [string, string] => [`${n + 10}-unit`, 'idea']);
const large = mode !== 'memory';
const repo = project({
  '.gitignore': 'node_modules\n',
  [ROADMAP]: roadmapOf(...rows),
  ...files('src', large ? 30_000 : 300),
});
if (large) repo.write(files('node_modules', 60_000));
settle(repo);

const readings = watch({ root: repo.dir, offline: true, gitBackend });
await readings.next();

/** This process and the children that it has waited for, in ticks of 10 ms. */
const cpuMs = () =>
  fs
    .readFileSync('/proc/self/stat', 'utf8')
    .split(' ')
    .slice(13, 17)
    .reduce((sum, ticks) => sum + Number(ticks) * 10, 0);

async function answerTo(change: Files): Promise<number> {
  const answer = readings.next();
  repo.write(change);
  const start = performance.now();
  await answer;
  return Math.round(performance.now() - start);
}

const MODES: Record<'latency' | 'idle' | 'memory', () => Promise<void>> = {
  async latency() {
    const kinds = {
      'a source file': (n: number) => ({ 'src/0/0/0.ts': n % 2 === 0 ? 'dirty\n' : '0\n' }),
      'the roadmap': (n: number) => ({ [ROADMAP]: roadmapOf(...rows, [`${n + 100}-new`, 'idea']) }),
      'a new folder': (n: number) => ({ [`src/new-${n}/a.ts`]: '' }),
    };
    for (const [kind, change] of Object.entries(kinds)) {
      const times: number[] = [];
      for (let n = 0; n < 30; n++) times.push(await answerTo(change(n)));
      console.log(`${kind}: median ${median(times)} ms, worst ${Math.max(...times)} ms`);
    }
  },
  async idle() {
    const [before, answer] = [cpuMs(), readings.next()];
    await sleep(185_000);
    console.log(`${cpuMs() - before} ms of CPU in 185 s, RSS ${process.memoryUsage().rss >> 20} MiB`);
    repo.write({ 'end.ts': '' });
    await answer;
  },
  async memory() {
    for (let n = 1; n <= 3000; n++) {
      await answerTo({ [`src/new-${n - 1}`]: null, [`src/new-${n}/a.ts`]: '' });
      if (n % 500 !== 0) continue;
      globalThis.gc?.();
      const { rss, heapUsed } = process.memoryUsage();
      console.log(
        `${n} answers: RSS ${rss >> 20} MiB, heap ${heapUsed >> 20} MiB, ${fs.readdirSync('/proc/self/fd').length} fds`,
      );
    }
  },
};

await MODES[mode]();
await readings.return();
fs.rmSync(repo.home, { recursive: true });
