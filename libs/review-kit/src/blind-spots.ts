import type { Standing } from './judge.js';
import { findManifestFault } from './manifest.js';
import type { Store } from './store.js';
import { isCount } from './values.js';
import { verdictClass } from './vocabulary.js';

/** What the kit's gate does not look at, in the receipt that decides for a backend. */
export function findBlindSpots({ backend, deciding }: Standing, store: Store, storeDir: string): string[] {
  if (deciding === null) return [];
  const { verdict, blocking } = deciding.fields;
  const torn = store.malformed.find((line) => line > deciding.line);
  const faults = [
    verdictClass(verdict) === 'ship' && isCount(blocking) && blocking > 0
      ? `ships with ${blocking} blocking finding(s)`
      : null,
    torn === undefined ? null : `is followed by the torn or foreign line ${torn}, which may hide a later verdict`,
    findManifestFault(storeDir, backend, deciding),
  ];
  return faults.flatMap((fault) => (fault === null ? [] : `the ${backend} receipt on line ${deciding.line} ${fault}`));
}

export function describeStoreFaults({ error, malformed, startsWithBom }: Store): string[] {
  if (error !== null) return [error];
  if (malformed.length === 0) return [];
  const cause = startsWithBom ? ', which starts with a byte order mark' : '';
  return [
    `${malformed.length} line(s) of the receipts store are not receipts; the first is line ${malformed[0]}${cause}`,
  ];
}
