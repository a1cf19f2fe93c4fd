import type { UnitRow } from '@workflow-status/roadmap-parser';
import { UNIT_FOLDERS } from '../layout.js';
import type { DocumentSource } from './document-source.js';

async function fixDir(source: DocumentSource, row: UnitRow): Promise<string> {
  const found = (await source.fixFolders())(row);
  return `${UNIT_FOLDERS.fix}/${found ?? `${row.number}-${row.slug}`}`;
}

/** Where a unit's documents are, or would be. Only for a row whose slug is safe. */
export async function unitDir(source: DocumentSource, row: UnitRow): Promise<string> {
  if (row.kind === 'fix') return fixDir(source, row);
  if (row.carriedBy !== null)
    return fixDir(source, { ...row, kind: 'fix', number: row.carriedBy, folder: null, counter: null });
  const exact = `${UNIT_FOLDERS.feature}/${row.id}`;
  if ((await source.list(exact)).length > 0) return exact;
  // Numbers compare as integers, so row 7 may live in 07-….
  const padded = (await source.featureFolders()).get(`${row.number}-${row.slug}`);
  return padded === undefined ? exact : `${UNIT_FOLDERS.feature}/${padded}`;
}
