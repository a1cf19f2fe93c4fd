import type { Pull } from '@workflow-status/forge-client';
import type { UnitRow } from '@workflow-status/roadmap-parser';
import { groupBy, present, unique } from '../collections.js';
import type { Subject } from '../dialects.js';
import type { ForgeFacts, Sighting, UnitFacts } from '../facts.js';
import { branchOwners } from './branch-owners.js';
import type { DocumentSource } from './document-source.js';
import { declaredBranches } from './find-units.js';
import { isMerged, mergeState, unitPull } from '../merge-state.js';
import { readOwnRow } from './own-row.js';
import { expectedBranch, furthest, isDoneOnDefault, linkedPr, rank, sightings, type Entry } from './roster.js';
import type { Survey } from './survey.js';
import { mainTrack } from './tracks.js';

/** A unit's facts so far, with what is needed to read the rest. */
export interface Located {
  entry: Entry;
  source: DocumentSource;
  unit: UnitFacts;
}

/** A pull request from a fork can have any branch name, so it is never matched by one. */
async function pullsByEntry(
  survey: Survey,
  entries: readonly Entry[],
  pulls: readonly Pull[],
): Promise<Map<Entry | null, Pull[]>> {
  const named = pulls.filter(({ headRef, fromFork }) => headRef !== null && !fromFork);
  if (named.length === 0) return new Map();
  const owners = entries.map(async (entry) => {
    const names = [...entry.tracks.map(({ name }) => name), ...(await declaredBranches(survey, entry))];
    return { owner: entry, row: entry.row, names };
  });
  const ownerOf = branchOwners(await Promise.all(owners));
  return groupBy(named, ({ headRef }) => ownerOf(headRef ?? ''));
}

/** Its own branch; the default branch once it is merged, or where that is further along; else the checkout. */
function whereToRead({ checkout, vcs }: Survey, entry: Entry, merged: boolean): [DocumentSource, Sighting] {
  const { site, inCheckout, onDefault, onOwnBranch } = entry;
  if (site && !merged) return [site.source, onOwnBranch ?? furthest(entry)];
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
  const pulls = forge.kind === 'read' ? forge.snapshot.pulls : [];
  const byNumber = new Map(pulls.map((pull) => [pull.number, pull]));
  const byEntry = await pullsByEntry(survey, entries, pulls);
  const known = new Set(entries.map(({ key }) => key));
  const fixIds = new Set(entries.filter(({ row }) => row.kind === 'fix').map(({ row }) => row.id));

  async function locate(entry: Entry): Promise<Located> {
    const fromBranches = byEntry.get(entry) ?? [];
    const pr = unitPull(linkedPr(entry), byNumber, fromBranches);
    const merge = mergeState({
      done: furthest(entry).row.status === 'done',
      doneOnDefault: isDoneOnDefault(entry),
      pullState: pr?.pull?.state ?? null,
      anyOpen: fromBranches.some(({ state }) => state === 'open'),
    });
    const merged = isMerged(merge);
    if (!merged && !entry.site && entry.tracks.length > 0 && survey.vcs)
      await readOwnRow(survey, survey.vcs, entry, known);

    const [source, sighting] = whereToRead(survey, entry, merged);
    const { row } = sighting;
    const subject = subjectOf(row);
    const carrier = row.kind === 'feature' && fixIds.has(subject.id) ? subject.id : null;
    const documents = merged || !row.safe || carrier !== null ? null : await survey.documentsAt(source, row);
    const copies = sightings(entry);
    const leading = furthest(entry);
    const idea = leading.row.status === 'idea';
    const shelved = idea ? (copies.map((copy) => copy.row.shelved).find(present) ?? null) : null;
    const registered = idea && !shelved && copies.some((copy) => copy.row.pending) && present(documents?.spec);
    const unit: UnitFacts = {
      source: sighting,
      furthest: leading,
      status: registered ? 'planned' : leading.row.status,
      shelved,
      merge,
      pr,
      pulls: unique([pr, ...fromBranches].filter(present).map(({ number }) => number)),
      branch: entry.site?.branch ?? mainTrack(entry.tracks, expectedBranch(row))?.name ?? null,
      subject,
      carrier,
      documents,
      history: null,
      receipt: null,
    };
    return { entry, source, unit };
  }
  return Promise.all(entries.map(locate));
}
