import { scan } from '@workflow-status/roadmap-parser';
import { artifactFiles, specPath } from './bound-files.js';
import type { Subject } from './subject.js';

const LEDGER_KINDS = ['planning-evidence', 'obligations'];

/** Whether the unit has a spec but neither planning ledger, as a file or as a section of that spec. */
export async function predatesGate({ files, target: { dir } }: Subject): Promise<boolean> {
  const ledgers = artifactFiles('plan', dir).filter(({ kind }) => LEDGER_KINDS.includes(kind));
  const [spec, ...reads] = await Promise.all([
    files.read(specPath(dir)),
    ...ledgers.map(({ path }) => files.read(path)),
  ]);
  if (spec.kind !== 'file' || reads.some(({ kind }) => kind !== 'absent')) return false;
  const { headings } = scan(spec.bytes.toString('utf8'), specPath(dir));
  return !headings.some(({ name }) => /^(?:planning evidence|obligations)/.test(name));
}
