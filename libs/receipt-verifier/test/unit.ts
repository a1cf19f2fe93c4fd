import { isolatedEnv, Repo } from '@workflow-status/fixtures';
import { openRepository } from '@workflow-status/git-reader';
import { buildSnapshot, senseReceipt, verifySnapshot } from '../src/index.js';

export const ID = '12-search';
export const DIR = `docs/features/${ID}`;
export const SPEC_FILE = `${DIR}/SPEC.md`;
export const TASKS_FILE = `${DIR}/TASKS.md`;
export const PROGRESS = `${DIR}/progress.md`;

export const SPEC = `# Search

## Goal
Find notes.
## Branch
## Size
## Dependencies
## Product half
- [x] Agreed with support
- [ ] Finds a word
## Design status
designed
`;
export const PLANNED_SPEC = `${SPEC}\n## Engineering half\nUse an index.\n`;

export const tasks = (marks) => `# Tasks\n\n${[...marks].map((mark, n) => `- [${mark}] Task ${n}\n`).join('')}`;

const request = (repo, stage, options) => ({ cwd: repo.dir, env: isolatedEnv(), stage, unit: ID, ...options });
export const build = (repo, stage, options) => buildSnapshot(request(repo, stage, options));
export const verify = (repo, stage, options) => verifySnapshot(request(repo, stage, options));

export function block({ snapshot, digest }, fields = {}) {
  const { stage, unitId, unitKind, sourceRevision, artifactRevisionId, parentSpecSnapshotDigest } = snapshot;
  const all = {
    Review: `${stage}-1`,
    Snapshot: digest,
    Verdict: `${stage}-review-pass`,
    Unit: unitId,
    Stage: stage,
    'Unit kind': unitKind,
    [stage === 'plan' ? 'Parent SPEC snapshot' : 'Parent']: `${parentSpecSnapshotDigest}`,
    'Source revision': sourceRevision,
    'Artifact revision': artifactRevisionId,
    Reviewer: 'review-session',
    Author: 'planning-session',
    'Author exclusion': 'enforced',
    'Context clean': 'true',
    Policy: 'v1',
    'Started/finished': '2026-03-02T09:00:00Z/2026-03-02T09:30:00Z',
    ...fields,
  };
  const bullets = Object.entries(all).map(([label, value]) => `- ${label}: ${value}\n`);
  return `## Pre-execution review receipt v1 — ${stage}\n${bullets.join('')}\n`;
}

export const defined = (files) => Repo.init().commit({ [SPEC_FILE]: SPEC, 'CLAUDE.md': 'Keep it short.\n', ...files });

export async function specReviewed({ files, fields, options } = {}) {
  const repo = defined(files);
  return repo.commit({ [PROGRESS]: block(await build(repo, 'spec', options), fields) });
}

/** The spec is reviewed, then planning writes into it, then the plan is reviewed. */
export async function planReviewed({ files, plan, fields, options } = {}) {
  const repo = await specReviewed({ files, options });
  const parent = (await build(repo, 'spec', options)).digest;
  repo.commit({ [SPEC_FILE]: PLANNED_SPEC, [TASKS_FILE]: tasks('   '), ...plan });
  const receipt = block(await build(repo, 'plan', { parent, ...options }), fields);
  return { repo: repo.commit({ [PROGRESS]: repo.read(PROGRESS) + receipt }), parent };
}

export async function sense(repo, status = 'planned', { commit, ...unit } = {}) {
  const git = await openRepository({ cwd: repo.dir, env: isolatedEnv() });
  try {
    const place = commit ? { commit } : { worktree: (await git.worktrees())[0] };
    return await senseReceipt({ git, place, unit: { kind: 'feature', id: ID, dir: DIR, status, ...unit } });
  } finally {
    git.close();
  }
}
