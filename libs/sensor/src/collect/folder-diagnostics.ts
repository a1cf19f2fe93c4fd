import type { Diagnostic } from '@workflow-status/envelope-schema';
import { sanitize, type UnitRow } from '@workflow-status/roadmap-parser';
import { diagnostic } from '../diagnostics.js';
import { UNIT_FOLDERS } from '../layout.js';
import type { DocumentSource } from './document-source.js';

/** A numbered feature folder that no row claims. A fix folder without a row is just history. */
export async function foldersWithoutRows(source: DocumentSource, rows: readonly UnitRow[]): Promise<Diagnostic[]> {
  const claimed = new Set(rows.filter(({ kind }) => kind === 'feature').map(({ number, slug }) => `${number}-${slug}`));
  return [...(await source.featureFolders())]
    .filter(([unpadded]) => !claimed.has(unpadded))
    .map(([, name]) =>
      diagnostic(
        'folder-without-row',
        `${UNIT_FOLDERS.feature}/${name}`,
        null,
        `no roadmap row is named ${sanitize(name)}: add one, or rename or remove the folder`,
      ),
    );
}
