// What a night tells its scripted agents, and what they write down.

/** In the variable `NIGHT`, as JSON. */
export interface Script {
  /** The repository's address in the forge's API. */
  api: string;
  token: string;
  /** Each turn adds a line of JSON to this file. */
  journal: string;
  /** By unit, another unit whose file it rewrites. */
  edits: Record<string, string>;
}

export interface TurnRecord {
  unit: string;
  action: string;
  /** It made no commit, push or pull request. */
  idle: boolean;
  /** The files that were in conflict. */
  conflicts: string[];
}

export const PLAN = 'ROADMAP.md';

export const codeOf = (unit: string): string => `src/${unit}.ts`;
