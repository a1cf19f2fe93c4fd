// The repository-state ledger, which must be frozen before any unit starts.
import { parseRepositoryState, type RepositoryState } from '@workflow-status/roadmap-parser';
import type { Conventions } from '../../model/conventions.js';
import { answerNote, reportNote } from '../../model/notes.js';
import type { Documents } from '../../model/readers.js';
import type { Setup, SetupObstacle, SetupRequest } from '../../model/setup.js';
import { present } from '../../util/collections.js';
import { DISCOVER_STATE, resolveState, type Variant } from './commands.js';
import { findLastReport } from './last-report.js';
import { STATE_LEDGER } from './layout.js';

const ID = 'repository-state';

async function ledgerAt(documents: Documents): Promise<RepositoryState | null> {
  const file = await documents.read(STATE_LEDGER);
  // A ledger that is there and cannot be read is not frozen, and must not pass for a missing one.
  const unreadable = documents.problem(STATE_LEDGER)?.severity === 'error';
  return file || unreadable ? parseRepositoryState(file?.text ?? '', STATE_LEDGER) : null;
}

function obstacleOf(ledger: RepositoryState | null, required: boolean): SetupObstacle | null {
  if (ledger ? ledger.status === 'frozen' : !required) return null;
  const status = ledger?.status ?? 'missing';
  const remedy = ledger?.status === 'contradicted' ? resolveState(ledger.contradictionId) : DISCOVER_STATE;
  return {
    code: ID,
    detail: `${ID} ledger is ${status}`,
    why: `the ${ID} ledger is ${status}`,
    command: remedy,
    file: STATE_LEDGER,
    help: `Run ${remedy.text}${ledger ? '' : ', or do without it: --repository-state optional'}`,
  };
}

/**
 * Which copy of the ledger counts. A checkout that has not changed the ledger since it forked has no newer one than the
 * default branch, so every worktree gets the same answer.
 */
async function believedCopy({ checkout, onDefault, history }: SetupRequest): Promise<Documents> {
  const fork = history && checkout.tip !== null ? await history.forkOf(checkout.tip) : null;
  if (!history || !onDefault || fork === null) return checkout.documents;
  const textIn = async (documents: Documents) => (await documents.read(STATE_LEDGER))?.text;
  const [ours, base, theirs] = await Promise.all(
    [checkout.documents, history.documentsAt(fork), onDefault.documents].map(textIn),
  );
  return ours === base && theirs !== base ? onDefault.documents : checkout.documents;
}

export async function readSetup(
  request: SetupRequest,
  variant: Variant,
  { repositoryState }: Conventions,
): Promise<Setup> {
  const { checkout, onDefault, forgeDue } = request;
  const [ledger, theirs, mergesSince] = await Promise.all([
    believedCopy(request).then(ledgerAt),
    onDefault && ledgerAt(onDefault.documents),
    forgeDue ? findLastReport(request) : null,
  ]);
  const obstacle = obstacleOf(ledger, repositoryState === null ? variant === 'staged' : repositoryState === 'required');
  const notice = !ledger && !obstacle;
  const outdated = theirs && theirs.status !== 'frozen' && theirs.status !== ledger?.status;
  const reworded = ledger?.rawStatus && ledger.rawStatus.toLowerCase() !== ledger.status;
  return {
    obstacle,
    offer: ledger ? null : DISCOVER_STATE,
    mergesSince,
    countsIssuesRaised: true,
    detail: {
      repository_state: {
        status: ledger?.status ?? 'missing',
        snapshot_id: ledger?.snapshotId ?? null,
        source_revision: ledger?.sourceRevision ?? null,
      },
      ...(notice && { substrate_notice: { id: ID, state: 'missing', blocking: false } as const }),
    },
    notes: [
      outdated
        ? answerNote(`the ${ID} ledger is ${theirs.status} on ${onDefault?.name}; the checkout's copy was used`)
        : null,
      notice ? reportNote(`${ID} ledger is absent — reported as non-blocking notice`) : null,
      reworded ? reportNote(`${ID} status '${ledger.rawStatus}' is read as '${ledger.status}'`) : null,
    ].filter(present),
    diagnostics: [checkout.documents.problem(STATE_LEDGER), ...(ledger?.diagnostics ?? [])].filter(present),
  };
}
