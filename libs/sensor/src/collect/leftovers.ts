// A fix's row is deleted after its merge, and its branch often lingers with the row still on it.
import { UNIT_FOLDERS } from '../layout.js';
import type { DocumentSource } from './document-source.js';
import type { Entry } from './roster.js';
import { forkPoint, type Survey, type Vcs } from './survey.js';
import { unitDir } from './unit-folder.js';

const exists = async (source: DocumentSource, dir: string) => (await source.list(dir)).length > 0;

/** Whether the default branch has the very folder that a branch is named after, which spares reading that branch. */
export async function namesShippedFolder({ base }: Vcs, branch: string): Promise<boolean> {
  const [, prefix, folder] = /^(feat|fix)\/(\d+-[^/]+)$/.exec(branch) ?? [];
  if (!base || folder === undefined) return false;
  return (await base.source.folders(UNIT_FOLDERS[prefix === 'fix' ? 'fix' : 'feature'])).includes(folder);
}

/** For a row that the default branch lacks: whether that is because the unit is over. */
export async function isLeftover(
  { checkout, indexesAt }: Survey,
  vcs: Vcs,
  { key, row, site, inCheckout }: Entry,
): Promise<boolean> {
  const { base, repo } = vcs;
  if (!base || !row.safe || (await indexesAt(base.source)).problem) return false;
  const fork = await forkPoint(vcs, site?.tip ?? repo.current.head);
  const atFork = fork === null ? null : repo.atCommit(fork);
  if (atFork && (await indexesAt(atFork)).rows.has(key)) return true;

  const dir = await unitDir(site?.source ?? checkout, row);
  if (!(await exists(base.source, dir))) return false;
  // Away from the unit's own branch, a row for a folder that was there all along is someone tidying the roadmap.
  const onOwnBranch = site !== null && (!inCheckout || site.source === checkout);
  return onOwnBranch || (atFork !== null && !(await exists(atFork, dir)));
}
