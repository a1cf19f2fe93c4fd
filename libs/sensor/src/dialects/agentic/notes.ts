// What was assumed about a unit's row and reviews, or could not be known.
import { sanitize } from '@workflow-status/roadmap-parser';
import { answerNote, envelopeNote, reportNote, type Note } from '../../model/notes.js';
import { count, formatList, shortSha } from '../../util/words.js';
import { subjectOf, type Variant } from './commands.js';
import { UNIT_FILES } from './layout.js';
import { headElsewhere } from './review-signals.js';
import type { Signals } from './signals.js';

const SEVERITY_LADDER: Record<Variant, string> = {
  staged: 'high|med|low',
  lane: 'the published ladder and its read aliases',
};

function* rowNotes({ state: { id, status }, row, documents }: Signals): Generator<Note> {
  if (!row.safe)
    yield envelopeNote(`${id}: slug '${sanitize(row.slug)}' is not a safe path segment — its files are not read`);
  const written = row.pending && documents?.spec ? 'planned' : row.status;
  if (row.mapped) {
    const text = `${id}: roadmap status '${row.statusCell}' mapped to '${written}' (nearest five-state value)`;
    // A diagnostic tells a person about a status that is unknown or in doubt.
    yield row.unknownStatus || row.statusDoubt ? envelopeNote(text) : reportNote(text);
  }
  if (written === 'planned' && status === 'idea')
    yield reportNote(
      `${id}: 'planned' with no designed ${UNIT_FILES.spec}, no phases and no receipt is read as 'idea'`,
    );
}

function* reviewNotes({ state, row, documents, history, audit }: Signals): Generator<string> {
  const { id, pr, merged } = state;
  if (audit.ignoredMarkers > 0) {
    const remedy = `if that is a bot or a member of yours, pass --trust-author ${formatList(audit.ignoredAuthors.map(sanitize)) || 'LOGIN'}`;
    yield `${id}: ignored ${count(audit.ignoredMarkers, 'marker')} on PR #${pr?.number} from an author without write access; ${remedy}`;
  }
  const elsewhere = merged ? null : headElsewhere(state);
  if (elsewhere !== null) {
    const where = state.branch ? 'not on its branch here' : 'on no branch here';
    yield `${id}: its head on the remote (${shortSha(elsewhere)}) is ${where}, so its review state is unknown: git fetch, and bring the branch up to date`;
  }
  if (!history) return;
  const checkpoint = subjectOf(row).kind === 'feature' ? (documents?.phases.lastReviewed ?? null) : null;
  if (checkpoint !== null && history.baseline === null)
    yield `${id}: 'Last reviewed: ${checkpoint}' is no ancestor of its branch here, so the unreviewed diff starts at the merge base`;
  if (history.branchDiff === null && state.branch?.fork)
    yield `${id}: this partial clone lacks files of its branch, so its diff is unknown`;
  if (history.markCurrent === null) yield `${id}: this shallow clone cannot tell whether its review mark is current`;
}

function* findingNotes({ variant, state: { id }, findings, documents }: Signals): Generator<string> {
  if (!documents) return;
  for (const { finding } of findings.open) {
    if (finding.severity !== null) continue;
    yield `${documents.dir}: dropped review-findings row '${sanitize(finding.id)}' — severity '${sanitize(finding.severityCell)}' is outside ${SEVERITY_LADDER[variant]}`;
  }
  for (const { code, file, message } of documents.diagnostics) {
    if (code === 'dual-carrier' || code === 'unknown-table') yield `${id}: ${code} in ${file}: ${message}`;
  }
}

export const notesOn = (signals: Signals, bornUnknown: boolean): Note[] => [
  ...rowNotes(signals),
  ...[...reviewNotes(signals)].map(answerNote),
  ...(bornUnknown && signals.history
    ? [
        reportNote(
          `${signals.state.id}: not every issue since its first commit is known with its date, so issues_born is unknown`,
        ),
      ]
    : []),
  ...[...findingNotes(signals)].map(envelopeNote),
];
