import { firstNumber } from '../markdown/links.js';
import { isSafeSlug } from '../text.js';
import type { UnitRow } from './unit-row.js';

/** What of a fix's row says where its folder is. */
export type FixFolderClues = Pick<UnitRow, 'number' | 'slug' | 'folder' | 'counter' | 'safe'>;

/** `fixFolder` for many rows: the names are indexed once. */
export function createFixFolderFinder(folderNames: Iterable<string>): (row: FixFolderClues) => string | null {
  const names = new Set([...folderNames].filter(isSafeSlug));
  // Null marks a number that several folders share.
  const byNumber = new Map<number, string | null>();
  for (const name of names) {
    const number = firstNumber(name, /^(\d{1,15})(?:-|$)/);
    if (number !== null) byNumber.set(number, byNumber.has(number) ? null : name);
  }
  return ({ number, slug, folder, counter, safe }) => {
    if (!safe) return null;
    const named = [folder, `${number}-${slug}`].find((name) => name !== null && names.has(name));
    return named ?? byNumber.get(number) ?? (counter === null ? null : byNumber.get(counter)) ?? null;
  };
}

/**
 * Which of the folders in `docs/fix` is a fix's: the one in its Folder cell, then `<issue>-<slug>`, then the only one
 * that starts with its issue, or with its counter.
 */
export function fixFolder(row: FixFolderClues, folderNames: Iterable<string>): string | null {
  return createFixFolderFinder(folderNames)(row);
}
