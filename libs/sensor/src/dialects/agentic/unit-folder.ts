// Which folder holds a unit's documents.
import type { Diagnostic } from '@workflow-status/envelope-schema';
import { createFixFolderFinder, sanitize, type UnitRow } from '@workflow-status/roadmap-parser';
import type { Conventions } from '../../model/conventions.js';
import { diagnostic } from '../../model/diagnostics.js';
import type { Documents } from '../../model/readers.js';
import { memoize } from '../../util/collections.js';
import { kindOfBranch, UNIT_FOLDERS } from './layout.js';

const unpadded = (name: string) => name.replace(/^0+(?=\d)/, '');

export function expectedDir(row: UnitRow, { unitFolder }: Conventions): string {
  const { kind, id, number, numberText, slug, carriedBy } = row;
  if (unitFolder) return unitFolder({ id, key: numberText, slug });
  if (kind === 'feature' && carriedBy === null) return `${UNIT_FOLDERS.feature}/${id}`;
  return `${UNIT_FOLDERS.fix}/${kind === 'fix' ? number : carriedBy}-${slug}`;
}

/** Finds where a unit's documents are, or would be. Only for a row whose slug is safe. */
export function folderFinder(conventions: Conventions): (documents: Documents, row: UnitRow) => Promise<string> {
  const fixFolders = memoize(async (documents: Documents) =>
    createFixFolderFinder(await documents.folders(UNIT_FOLDERS.fix)),
  );
  const featureFolders = memoize(async (documents: Documents) => {
    const names = await documents.folders(UNIT_FOLDERS.feature);
    return new Map(names.map((name) => [unpadded(name), name]));
  });
  return async (documents, row) => {
    const expected = expectedDir(row, conventions);
    if (conventions.unitFolder) return expected;
    if (row.kind === 'feature' && row.carriedBy === null) {
      if ((await documents.list(expected)).length > 0) return expected;
      const names = await featureFolders(documents);
      // Numbers compare as integers, so row 7 may live in 07-….
      const name = names.get(unpadded(row.id));
      return name === undefined ? expected : `${UNIT_FOLDERS.feature}/${name}`;
    }
    const clues = row.kind === 'fix' ? row : { ...row, number: row.carriedBy ?? 0, folder: null, counter: null };
    const name = (await fixFolders(documents))(clues);
    return name === null ? expected : `${UNIT_FOLDERS.fix}/${name}`;
  };
}

/** A fix's row is deleted after its merge, while its folder stays and its branch often lingers. */
export async function namesShippedFolder(branch: string, onDefault: Documents): Promise<boolean> {
  const kind = kindOfBranch(branch);
  const name = branch.slice(branch.indexOf('/') + 1);
  return kind !== null && /^\d+-/.test(name) && (await onDefault.folders(UNIT_FOLDERS[kind])).includes(name);
}

/** A numbered feature folder that no row claims. A fix folder without a row is just history. */
export async function foldersWithoutRows(documents: Documents, rows: readonly UnitRow[]): Promise<Diagnostic[]> {
  const claimed = new Set(rows.filter(({ kind }) => kind === 'feature').map(({ number, slug }) => `${number}-${slug}`));
  return (await documents.folders(UNIT_FOLDERS.feature))
    .filter((name) => /^\d+-/.test(name) && !claimed.has(unpadded(name)))
    .map((name) => {
      const message = `no roadmap row is named ${sanitize(name)}: add one, or rename or remove the folder`;
      return diagnostic('folder-without-row', `${UNIT_FOLDERS.feature}/${name}`, null, message);
    });
}
