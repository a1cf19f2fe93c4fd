import type { Status } from '@workflow-status/roadmap-parser';
import type { UnitFacts } from '../facts.js';

/** Early roadmaps say `planned` for anything not begun. Such a row is an idea until something stands behind it. */
export function effectiveStatus({ status, subject, documents, receipt }: UnitFacts, receipts: boolean): Status {
  if (!receipts || status !== 'planned' || subject.kind !== 'feature' || !documents) return status;
  const backed =
    documents.spec?.designed ||
    documents.phases.phases.length > 0 ||
    receipt?.hasReceipt ||
    documents.unreadable.length > 0;
  return backed ? status : 'idea';
}
