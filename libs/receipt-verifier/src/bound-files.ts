import type { Profile, Stage } from './vocabulary.js';

export interface BoundFile {
  kind: string;
  path: string;
}

export interface ContextFile extends BoundFile {
  identifier: string;
}

// Both tables are in the order that a snapshot lists its rows.
const PLAN_FILES = [
  ['ACCEPTANCE.md', 'acceptance'],
  ['PLAN.md', 'plan'],
  ['SPEC.md', 'spec'],
  ['TASKS.md', 'tasks'],
  ['architecture-notes.md', 'architecture-notes'],
  ['decisions.md', 'decisions'],
  ['planning-evidence.md', 'planning-evidence'],
  ['planning-obligations.md', 'obligations'],
  ['testing.md', 'testing'],
] as const;

const context = (kind: string, path: string, identifier = path): ContextFile => ({ kind, path, identifier });
const SHARED = [
  context('architectural-invariants', 'docs/architecture/ARCHITECTURAL_INVARIANTS.md'),
  context('normalized-repository-state', 'docs/workflow/REPOSITORY_STATE.md'),
];
export const CLAUDE_GUIDE = context('project-guide', 'CLAUDE.md');
export const AGENTS_GUIDE = context('project-guide', 'AGENTS.md');

export const CONTEXT_FILES: Record<Profile, readonly ContextFile[]> = {
  claude: [...SHARED, CLAUDE_GUIDE],
  agents: [...SHARED, AGENTS_GUIDE],
  roadmap: [...SHARED, CLAUDE_GUIDE, context('roadmap-row', 'docs/features/ROADMAP.md', 'roadmap-row')],
};

export const pathsOf = (files: readonly { path: string }[]): string[] => files.map(({ path }) => path);
export const specPath = (dir: string): string => `${dir}/SPEC.md`;
export const progressPath = (dir: string): string => `${dir}/progress.md`;

/** The artifacts that a stage binds where they exist. */
export function artifactFiles(stage: Stage, dir: string): BoundFile[] {
  const files = PLAN_FILES.map(([name, kind]) => ({ kind, path: `${dir}/${name}` }));
  return stage === 'plan' ? files : files.filter(({ kind }) => kind === 'spec');
}

/** The artifacts of a stage, and the context files of the two profiles in use today. */
export const stagePaths = (stage: Stage, dir: string): string[] =>
  pathsOf([...artifactFiles(stage, dir), CLAUDE_GUIDE, AGENTS_GUIDE, ...SHARED]);

/** Every file that a plan snapshot of the unit in `dir` can bind, both project guides and the other two contexts. */
export const boundPaths = (dir: string): string[] => stagePaths('plan', dir);
