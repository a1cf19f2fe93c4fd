import type { Dialect } from '@workflow-status/envelope-schema';
import { sanitize } from '@workflow-status/roadmap-parser';
import type { Unit } from '../assessment.js';
import type { Facts } from '../facts.js';
import { count, shortSha, some } from '../words.js';
import { headElsewhere } from './review-pending.js';

const SEVERITY_LADDER: Record<Dialect, string> = {
  staged: 'high|med|low',
  lane: 'the published ladder and its read aliases',
};

type Note = (text: string) => void;

function statusNotes({ id, status, merged, facts }: Unit, note: Note): void {
  const { source, furthest, onDefault, history } = facts;
  const { row } = furthest;
  if (!source.row.safe)
    note(`${id}: slug '${sanitize(source.row.slug)}' is not a safe path segment — its files are not read`);
  if (row.mapped)
    note(`${id}: roadmap status '${row.statusCell}' mapped to '${facts.status}' (nearest five-state value)`);
  if (status !== facts.status)
    note(`${id}: 'planned' with no designed SPEC.md, no phases and no receipt is read as '${status}'`);
  if (onDefault && onDefault !== source) {
    const own = new Set(source.row.deps.map(({ number }) => number));
    const more = onDefault.row.deps.filter(({ number }) => !own.has(number)).map(({ text }) => text);
    if (more.length > 0)
      note(`${id}: on the default branch it also depends on ${some(more)}, which the copy that was read does not say`);
  }
  if (history && !merged && !facts.shelved && source.row.status !== row.status) {
    note(
      `${id}: its branch ${facts.branch} says '${source.row.status}', behind '${row.status}' elsewhere; its documents are read on that branch, so update or delete it`,
    );
  }
}

function mergeNotes({ id, merged, audit, facts }: Unit, { forge, git }: Facts, note: Note): void {
  const { merge, pr, history } = facts;
  if (merge === 'unproven')
    note(`${id} is done, but neither the forge nor ${git.defaultBranch ?? 'a default branch'} shows it merged`);
  if (forge.kind === 'read' && pr && !pr.pull && !merged) note(`${id}: the forge does not know its PR #${pr.number}`);
  if (audit.ignoredMarkers > 0)
    note(
      `${id}: ignored ${count(audit.ignoredMarkers, 'marker')} on PR #${pr?.number} from an author without write access`,
    );
  const elsewhere = merged ? null : headElsewhere(facts);
  if (elsewhere !== null) {
    note(
      `${id}: its head on the remote (${shortSha(elsewhere)}) is ${history ? 'not on its branch here' : 'on no branch here'}, so its review state is unknown: git fetch, and bring the branch up to date`,
    );
  }
  const pulls = forge.kind === 'read' && history && !pr ? forge.snapshot.pulls : [];
  const fromFork = pulls.find((pull) => pull.fromFork && pull.headSha === history?.tip);
  if (fromFork)
    note(
      `${id}: PR #${fromFork.number} comes from a fork and has the head of its branch. If it is this unit's, link it in the row`,
    );
}

function historyNotes(
  { id, issuesBorn, facts: { history, documents, subject } }: Unit,
  { forge }: Facts,
  note: Note,
): void {
  if (!history) return;
  const checkpoint = subject.kind === 'feature' ? (documents?.phases.lastReviewed ?? null) : null;
  if (checkpoint !== null && history.baseline === null)
    note(
      `${id}: 'Last reviewed: ${checkpoint}' is no ancestor of its branch here, so the unreviewed diff starts at the merge base`,
    );
  if (history.branchDiff === null)
    note(`${id}: its branch has no known merge base with the default branch, so its diff is unknown`);
  if (history.markCurrent === null) note(`${id}: this shallow clone cannot tell whether its review mark is current`);
  if (forge.kind === 'read' && issuesBorn.n === null)
    note(`${id}: not every issue since its first commit is known with its date, so issues_born is unknown`);
}

function findingNotes({ id, findings, facts: { documents } }: Unit, { dialect }: Facts, note: Note): void {
  if (!documents) return;
  for (const { finding } of findings.open) {
    if (finding.severity !== null) continue;
    note(
      `${documents.dir}: dropped review-findings row '${sanitize(finding.id)}' — severity '${sanitize(finding.severityCell)}' is outside ${SEVERITY_LADDER[dialect]}`,
    );
  }
  for (const { code, file, message } of documents.diagnostics) {
    if (code === 'dual-carrier' || code === 'unknown-table') note(`${id}: ${code} in ${file}: ${message}`);
  }
}

/** What was assumed about each unit, or could not be known. */
export function unitNotes(units: readonly Unit[], facts: Facts): string[] {
  const notes: string[] = [];
  const note: Note = (text) => notes.push(text);
  for (const unit of units) {
    statusNotes(unit, note);
    mergeNotes(unit, facts, note);
    historyNotes(unit, facts, note);
    findingNotes(unit, facts, note);
  }
  return notes;
}
