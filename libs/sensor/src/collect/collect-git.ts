import { present } from '../collections.js';
import type { GitFacts, UnitFacts } from '../facts.js';
import type { Settings } from '../settings.js';
import { readSites, type UnitTrack } from './crash-sites.js';
import { gitNotes } from './git-notes.js';
import type { Located } from './locate-units.js';
import { isMerged } from '../merge-state.js';
import { ownFiles } from './own-files.js';
import type { Survey, Vcs } from './survey.js';
import type { Track } from './tracks.js';
import { addEvidence } from './unit-evidence.js';
import { countUnpushed } from './unpushed.js';

export interface EvidenceRequest {
  located: readonly Located[];
  leftovers: readonly Track[];
  receipts: boolean;
}

function dependencyTips(unit: UnitFacts, located: readonly Located[]): string[] {
  const numbers = new Set(unit.source.row.deps.map(({ number }) => number));
  const dependencies = located.filter((other) => other.unit !== unit && numbers.has(other.entry.row.number));
  return dependencies
    .flatMap(({ entry }) => entry.tracks.flatMap(({ local, remote }) => [local, remote]))
    .filter(present);
}

/** The last round: history and receipts of the unmerged units, and the state of every place where work can sit. */
export async function collectGit(
  settings: Settings,
  survey: Survey,
  vcs: Vcs,
  { located, leftovers, receipts }: EvidenceRequest,
): Promise<{ units: UnitFacts[]; git: GitFacts }> {
  const unitTracks: UnitTrack[] = [
    ...located.flatMap(({ entry, unit }, index) =>
      entry.tracks.map((track) => ({
        track,
        unit: index,
        row: isMerged(unit.merge) ? null : unit.source.row,
        stackedOn: () => dependencyTips(unit, located),
      })),
    ),
    ...leftovers.map((track) => ({ track, unit: 'leftover' as const, row: null, stackedOn: () => [] })),
  ];
  const unpushed = countUnpushed(vcs, unitTracks.map(({ track, row }) => row && track.local).filter(present));
  const needsEvidence = ({ entry, unit }: Located) => unit.documents !== null && (receipts || entry.site !== null);
  const [units, sites] = await Promise.all([
    Promise.all(located.map((item) => (needsEvidence(item) ? addEvidence(vcs, item, receipts, unpushed) : item.unit))),
    readSites({ survey, vcs, ownFiles: ownFiles(settings), unpushed }, unitTracks),
    unpushed,
  ]);
  const git = {
    problem: null,
    prefix: vcs.repo.git.location.prefix,
    defaultBranch: vcs.base?.branch ?? null,
    branch: vcs.repo.current.branch,
    sites,
    leftovers: unitTracks
      .filter(({ track, row }) => row === null && track.local !== null)
      .map(({ track }) => track.name),
    notes: gitNotes(vcs, located),
  };
  return { units, git };
}
