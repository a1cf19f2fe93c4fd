import { parseRepositoryState } from '@workflow-status/roadmap-parser';
import type { ConfigFile } from '../config-file.js';
import type { StateLedgerFacts } from '../facts.js';
import { STATE_LEDGER } from '../layout.js';
import type { DocumentSource } from './document-source.js';
import type { Survey } from './survey.js';

async function ledgerAt(source: DocumentSource): Promise<StateLedgerFacts['ledger']> {
  const file = await source.read(STATE_LEDGER);
  // A ledger that is there and cannot be read is not frozen, and must not pass for a missing one.
  return file || source.failure(STATE_LEDGER) ? parseRepositoryState(file?.text ?? '', STATE_LEDGER) : null;
}

export async function readStateLedger(
  { checkout, vcs }: Survey,
  { repositoryState }: ConfigFile,
): Promise<StateLedgerFacts> {
  const [ledger, onDefault] = await Promise.all([ledgerAt(checkout), vcs?.base && ledgerAt(vcs.base.source)]);
  return {
    ledger,
    required: repositoryState ? repositoryState === 'required' : null,
    onDefault: onDefault?.status ?? null,
  };
}
