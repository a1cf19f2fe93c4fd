import type { ReviewFacts } from '../../model/reviews.js';
import { UNIT_FILES } from './layout.js';
import type { Own } from './unit.js';

/** How a driver can check that a review has renewed a unit's receipt. */
export function reviewCheckOf({ receipt, documents }: Own): ReviewFacts['reviewCheck'] {
  if (!receipt || !documents || receipt.progressDigest === null) return null;
  const artifact = `${documents.dir}/${UNIT_FILES.progress}`;
  return {
    preconditions: [
      {
        id: 'receipt-row-sensed',
        check: `detail.pre_execution has a ${receipt.stage}-stage row for the target unit`,
        satisfied: true,
      },
      { id: 'evidence-bindable', check: `${artifact} is readable at emit time`, satisfied: true },
    ],
    convergence: `detail.pre_execution.${receipt.stage}.label`,
    evidence: { artifact, digest: receipt.progressDigest },
  };
}
