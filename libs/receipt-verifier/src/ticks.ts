import { untick } from '@workflow-status/roadmap-parser';
import { CONTEXT_FILES, pathsOf } from './bound-files.js';
import { judgeFreshness } from './freshness.js';
import type { Built, Check } from './observe.js';
import type { Receipt } from './receipts.js';
import { findParentFault, reproduce } from './reproduce.js';
import { artifactRow, type ArtifactRow, type Snapshot } from './snapshot.js';
import { boundText, type Artifact } from './unit-files.js';
import { DEFAULT_POLICY, type Profile } from './vocabulary.js';

/** A text that an artifact may have had at the review. It differs from today's in checkbox marks at most. */
interface Version extends Artifact {
  row: ArtifactRow;
  differs: boolean;
}

interface Reviewed {
  versions: Version[];
  snapshot: Snapshot;
  profile: Profile;
}

function version(today: Artifact, text: string): Version {
  const artifact = { ...today, text };
  return { ...artifact, row: artifactRow('plan', artifact), differs: text !== today.text };
}

/** Each file as it is or with no box ticked: at most 2^9 plans. Needs no history, so it survives a rebase. */
function withBoxesCleared(artifacts: readonly Artifact[]): Version[][] {
  return artifacts.reduce<Version[][]>(
    (plans, artifact) => {
      const choices = [...new Set([untick(artifact.text), artifact.text])].map((text) => version(artifact, text));
      return plans.flatMap((plan) => choices.map((choice) => [...plan, choice]));
    },
    [[]],
  );
}

/** The plan with the marks of the reviewed commit, for a review that was held when some boxes were already ticked. */
async function withCommittedMarks({ subject, artifacts }: Built, { history }: Check): Promise<Version[][]> {
  if (history.commit === null) return [];
  const source = subject.git.files({ commit: history.commit.sha });
  const changed = await history.changedAmong(pathsOf(artifacts));
  const plan = artifacts.map(async (artifact) => {
    const then = changed.includes(artifact.path) ? boundText(await source.read(artifact.path)) : null;
    return version(artifact, then !== null && untick(then) === untick(artifact.text) ? then : artifact.text);
  });
  return [await Promise.all(plan)];
}

/** The receipt's digest is the proof: a candidate counts only if it hashes to it, with today's context files. */
async function findReviewed({ subject }: Built, receipt: Receipt, plans: Version[][]): Promise<Reviewed | null> {
  for (const versions of plans.filter((plan) => plan.some(({ differs }) => differs))) {
    const artifacts = versions.map(({ row }) => row);
    const rebuild = (contexts: Snapshot['contexts']) => reproduce(subject.target, receipt, { artifacts, contexts });
    const profile = await subject.files.findProfile((contexts) => rebuild(contexts) !== null);
    const snapshot = profile && rebuild(await subject.files.contexts(profile));
    if (profile && snapshot) return { versions, snapshot, profile };
  }
  return null;
}

/** The files whose checkbox marks are all that keeps a plan receipt from being fresh. Empty in any other case. */
export async function findTickedFiles(built: Built, check: Check, receipts: readonly Receipt[]): Promise<string[]> {
  const { receipt, history } = check;
  const reviewed =
    (await findReviewed(built, receipt, withBoxesCleared(built.artifacts))) ??
    (await findReviewed(built, receipt, await withCommittedMarks(built, check)));
  if (reviewed === null) return [];

  const contextPaths = pathsOf(CONTEXT_FILES[reviewed.profile]);
  const { fresh } = judgeFreshness({
    receipt,
    snapshot: reviewed.snapshot,
    policy: DEFAULT_POLICY,
    commitDate: history.commit?.commitDate ?? null,
    moved: await history.changedAmong(contextPaths),
    exemption: null,
  });
  if (!fresh || (await built.subject.files.strayLinks(contextPaths)).length > 0) return [];
  const fault = await findParentFault(built.subject, { plan: receipt, receipts, artifacts: reviewed.versions });
  return fault === null ? pathsOf(reviewed.versions.filter(({ differs }) => differs)) : [];
}
