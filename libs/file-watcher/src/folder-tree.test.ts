import { expect, test } from '@jest/globals';
import { scratchDir } from '@workflow-status/fixtures';
import fc from 'fast-check';
import { EventEmitter, once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { FolderTree } from './folder-tree.js';

const folder = fc.array(fc.constantFrom('a', 'b'), { minLength: 1, maxLength: 3 }).map((names) => names.join('/'));
const step = fc.tuple(fc.constantFrom('make', 'make', 'remove', 'replace', 'move', 'scan'), folder, folder);

test('after any making, removing and moving of folders, a change in each of them is told of', async () => {
  const property = fc.asyncProperty(fc.array(step, { maxLength: 20 }), async (steps) => {
    const top = scratchDir();
    const at = (name) => path.join(top, name);
    const events = new EventEmitter();
    const tree = new FolderTree({ top, skipIn: () => () => false }, (file) => events.emit(file));
    let probes = 0;
    /** Events come in order, so this also waits for all earlier ones. */
    async function probe(dir) {
      const file = path.join(dir, `probe-${probes++}`);
      const told = once(events, file, { signal: AbortSignal.timeout(20_000) });
      fs.writeFileSync(file, '');
      await expect(told).resolves.toEqual([]);
    }
    try {
      await tree.scan();
      for (const [verb, one, other] of [...steps, ['scan']]) {
        if (verb === 'remove' || verb === 'replace') fs.rmSync(at(one), { recursive: true, force: true });
        if (verb === 'make' || verb === 'replace') fs.mkdirSync(at(one), { recursive: true });
        if (verb === 'move' && fs.existsSync(at(one)) && !one.startsWith(other) && !other.startsWith(one)) {
          fs.mkdirSync(at(other), { recursive: true });
          fs.rmSync(at(other), { recursive: true });
          fs.renameSync(at(one), at(other));
        }
        if (verb === 'scan') await probe(top).then(() => tree.stale && tree.scan());
      }
      const all = fs.readdirSync(top, { recursive: true }).map(at);
      for (const dir of all.filter((file) => fs.statSync(file).isDirectory())) await probe(dir);
    } finally {
      tree.close();
    }
  });
  await fc.assert(property, { seed: 8, numRuns: 100, endOnFailure: true });
});
