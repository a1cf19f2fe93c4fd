import path from 'node:path';
import { openRepository, type GitReader, type Place } from '@workflow-status/git-reader';
import { checkTarget, SnapshotError, type Target } from './snapshot.js';
import { subjectAt, type Subject } from './subject.js';
import { PROFILES, STAGES, UNIT_KINDS, type Profile, type Stage, type UnitKind } from './vocabulary.js';

/** Which snapshot to build, and where. */
export interface SnapshotRequest {
  stage: Stage;
  /** A feature's folder name, or `fix-<issue>`. */
  unit: string;
  /** The unit's folder. Defaults to `docs/fix/<rest>` for the id `fix-<rest>`, else to `docs/features/<id>`. */
  dir?: string;
  /** Defaults to `fix` for a folder under `docs/fix/`. */
  unitKind?: UnitKind;
  /** For a feature's plan: the snapshot digest of the spec receipt that passed. */
  parent?: string;
  /** Defaults to the last commit that touched a bound path. */
  sourceRevision?: string;
  /** Has the same default, and does not follow `sourceRevision`. */
  artifactRevision?: string;
  /** Defaults to `agents` where `AGENTS.md` is a regular file and `CLAUDE.md` is not, else to `claude`. */
  profile?: Profile;
  /** Take the parent, the artifact revision and the profile from the receipts, as `senseReceipt` does. */
  asSensor?: boolean;
  /** Read this branch, tag or commit in place of the work tree. */
  ref?: string;
  /** Defaults to the process's. */
  cwd?: string;
  /** The folder that holds `docs/`, relative to `cwd`. Defaults to the top of the work tree. */
  root?: string;
  /** The environment for git. Defaults to the process's. */
  env?: NodeJS.ProcessEnv;
}

function checkChoice(name: string, value: string | undefined, choices: readonly string[]): void {
  if (value === undefined || choices.includes(value)) return;
  throw new SnapshotError(`the ${name} must be one of ${choices.join(', ')}, not ${JSON.stringify(value)}`);
}

function resolveTarget({ stage, unit, dir, unitKind, profile }: SnapshotRequest): Target {
  checkChoice('stage', stage ?? '', STAGES);
  checkChoice('unit kind', unitKind, UNIT_KINDS);
  checkChoice('profile', profile, PROFILES);
  const usual = unit.startsWith('fix-') ? `docs/fix/${unit.slice('fix-'.length)}` : `docs/features/${unit}`;
  const folder = dir === undefined ? usual : path.posix.normalize(dir).replace(/\/$/, '');
  const kind = unitKind ?? (folder.startsWith('docs/fix/') ? 'fix' : 'feature');
  const target = { stage, unitKind: kind, unitId: unit, dir: folder };
  checkTarget(target);
  return target;
}

async function resolvePlace(git: GitReader, ref: string | undefined): Promise<Place> {
  if (ref === undefined) {
    const [worktree] = await git.worktrees();
    if (worktree === undefined) throw new SnapshotError('the repository has no work tree');
    return { worktree };
  }
  const commit = await git.commit(ref);
  if (commit === null) throw new SnapshotError(`${JSON.stringify(ref)} is not a branch, tag or commit`);
  return { commit: commit.sha };
}

/** The sensor chooses these inputs itself, so a value given beside `asSensor` would be dropped in silence. */
export function refuseBesideSensor(inputs: Record<string, string | undefined>): void {
  const given = Object.keys(inputs).find((name) => inputs[name] !== undefined);
  if (given) throw new SnapshotError(`the sensor chooses the ${given} itself: leave that option out`);
}

/** Opens the repository for the length of `work`. */
export async function withSubject<T>(request: SnapshotRequest, work: (subject: Subject) => Promise<T>): Promise<T> {
  const { cwd = process.cwd(), root, env, parent, profile, sourceRevision, artifactRevision } = request;
  const target = resolveTarget(request);
  if (request.asSensor) {
    refuseBesideSensor({ parent, profile, 'source revision': sourceRevision, 'artifact revision': artifactRevision });
  }
  const git = await openRepository({ cwd: path.resolve(cwd, root ?? '.'), root: root ? 'cwd' : 'top', env });
  try {
    return await work(subjectAt(git, await resolvePlace(git, request.ref), target));
  } finally {
    git.close();
  }
}
