import type { UnitRow } from '@workflow-status/roadmap-parser';
import { present, unique } from '../collections.js';
import type { Subject } from '../dialects.js';
import type { ForgeFacts, Sighting, UnitFacts } from '../facts.js';
import { isMerged, mergeState, unitPull } from '../merge-state.js';
import type { DocumentSource } from './document-source.js';
import { readOwnRow } from './own-row.js';
import { expectedBranch, furthest, isDoneOnDefault, linkedPr, rank, sightings, type Entry } from './roster.js';
import { settleShelved } from './shelved.js';
import type { Survey } from './survey.js';
import { mainTrack } from './tracks.js';
import { pullsByEntry } from './unit-pulls.js';

/** A unit's facts so far, with what is needed to read the rest. */
export interface Located {
  entry: Entry;
  source: DocumentSource;
  unit: UnitFacts;
}

/** A branch that is not checked out and has no commit of its own is just an older copy of the default branch. */
async function holdsWork({ vcs }: Survey, { site }: Entry): Promise<boolean> {
  if (!site || !vcs) return false;
  return (site.source.place !== null && 'worktree' in site.source.place) || (await vcs.commitsOf(site.tip)).length > 0;
}

/** Its own branch; the default branch once it is merged, or where that is further along; else the checkout. */
function whereToRead(
  { checkout, vcs }: Survey,
  entry: Entry,
  merged: boolean,
  onBranch: boolean,
): [DocumentSource, Sighting] {
  const { site, inCheckout, onDefault, onOwnBranch } = entry;
  if (site && onBranch) return [site.source, onOwnBranch ?? furthest(entry)];
  const onDefaultWins =
    onDefault && (merged || !inCheckout || rank(onDefault.row.status) > rank(inCheckout.row.status));
  return onDefaultWins && vcs?.base ? [vcs.base.source, onDefault] : [checkout, inCheckout ?? furthest(entry)];
}

function subjectOf({ kind, id, number, numberText, carriedBy }: UnitRow): Subject {
  if (kind === 'feature' && carriedBy === null) return { kind, id, number: numberText };
  const issue = kind === 'fix' ? number : carriedBy;
  return { kind: 'fix', id: `fix-${issue}`, number: String(issue) };
}

/** Settles each unit's merge state, and reads the documents of the unmerged ones. */
export async function locateUnits(survey: Survey, entries: readonly Entry[], forge: ForgeFacts): Promise<Located[]> {
  const { checkout, documentsAt, vcs } = survey;
  const pulls = forge.kind === 'read' ? forge.snapshot.pulls : [];
  const byNumber = new Map(pulls.map((pull) => [pull.number, pull]));
  const byEntry = await pullsByEntry(survey, entries, pulls);
  const fixIds = new Set(entries.filter(({ row }) => row.kind === 'fix').map(({ row }) => row.id));

  async function locate(entry: Entry): Promise<Located> {
    const { inCheckout, onDefault } = entry;
    const fromBranches = byEntry.get(entry) ?? [];
    const pr = unitPull(linkedPr(entry), byNumber, fromBranches);
    const merge = mergeState({
      done: furthest(entry).row.status === 'done',
      doneOnDefault: isDoneOnDefault(entry),
      pullState: pr?.pull?.state ?? null,
      anyOpen: fromBranches.some(({ state }) => state === 'open'),
    });
    const merged = isMerged(merge);
    if (!merged && !entry.site && entry.tracks.length > 0 && vcs) await readOwnRow(survey, vcs, entry, entries);

    const [source, sighting] = whereToRead(
      survey,
      entry,
      merged,
      !merged && entry.site !== null && (await holdsWork(survey, entry)),
    );
    const { row } = sighting;
    const subject = subjectOf(row);
    const carrier = row.kind === 'feature' && fixIds.has(subject.id) ? subject.id : null;
    const documents = merged || !row.safe || carrier !== null ? null : await documentsAt(source, row);
    const copies = sightings(entry);
    const shelved = !merged && copies.some((copy) => copy.row.shelved) ? await settleShelved(survey, entry) : null;
    const leading = (shelved && copies.find((copy) => copy.row.shelved === shelved)) || furthest(entry);
    const registered =
      leading.row.status === 'idea' && !shelved && copies.some((copy) => copy.row.pending) && present(documents?.spec);
    const localDocuments =
      documents && source !== checkout && inCheckout?.row.safe ? await documentsAt(checkout, inCheckout.row) : null;
    const unit: UnitFacts = {
      source: sighting,
      furthest: leading,
      inCheckout,
      onDefault,
      status: registered ? 'planned' : leading.row.status,
      shelved,
      merge,
      pr,
      pulls: unique([pr, ...fromBranches].filter(present).map(({ number }) => number)),
      branch: entry.site?.branch ?? mainTrack(entry.tracks, expectedBranch(row))?.name ?? null,
      subject,
      carrier,
      documents,
      checkoutDiagnostics: localDocuments?.diagnostics ?? [],
      history: null,
      receipt: null,
    };
    return { entry, source, unit };
  }
  return Promise.all(entries.map(locate));
}
