import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { UsageError } from './errors.js';
import { isAlive } from './processes.js';

/** Makes this process the only fleet of its clone, and returns the function that ends that. @throws UsageError */
export function becomeOnlyFleet(stateDir: string): () => void {
  // Each fleet first writes its own file and then looks for others, so two that start together cannot both go on.
  const folder = path.join(stateDir, 'running');
  const own = path.join(folder, String(process.pid));
  const leave = () => fs.rmSync(own, { force: true });
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(own, '');
  for (const name of fs.readdirSync(folder).filter((other) => other !== String(process.pid))) {
    const file = path.join(folder, name);
    // After a reboot, the pid is some other program's.
    const sinceBoot = (fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0) > Date.now() - os.uptime() * 1000;
    if (sinceBoot && isAlive(Number(name))) {
      leave();
      throw new UsageError(`another fleet runs in this clone, as pid ${name}. If that is no fleet, delete ${file}`);
    }
    fs.rmSync(file, { force: true });
  }
  return leave;
}
