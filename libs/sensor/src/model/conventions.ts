import type { Dialect as DialectName, UnitStatus, Verb } from '@workflow-status/envelope-schema';
import type { ColumnNames, RelationWords } from '@workflow-status/roadmap-parser';

/** How a team keeps its plan: the config file under the flags, checked, with the defaults filled in. */
export interface Conventions {
  dialect: DialectName | 'auto';
  /** Null leaves it to the dialect. */
  repositoryState: 'required' | 'optional' | null;
  defaultBranch: string | null;
  /** A path inside the root. */
  roadmap: string | null;
  /** The label that puts an issue in the plan. */
  readyLabel: string;
  /** The folder of a unit's documents, when the team has named one. */
  unitFolder: ((unit: UnitNames) => string) | null;
  /** What every such folder starts with, up to a `/`. It may be empty. */
  unitFolderParent: string | null;
  columns: ColumnNames;
  /** Headings of a plain roadmap to leave out. */
  skipSections: readonly string[];
  /** What words that name another unit mean. */
  relations: RelationWords;
  /** Other names under which our agents are assigned work, or commit. `*` means everyone. */
  agents: readonly string[];
  /** Units and selectors such as `label:api`. They narrow what is offered. */
  only: readonly string[];
  skip: readonly string[];
  /** A unit may start on the branches of dependencies that are built and not yet merged. */
  stack: boolean;
  statuses: { [word: string]: UnitStatus | 'parked' | 'retired' };
  /** Templates with `{id}`, `{key}`, `{slug}` and `*`. */
  branches: readonly string[];
  /** Templates with `{id}`, `{key}`, `{slug}`, `{phase}`, `{branch}`, `{pr}` and `{issue}`. */
  commands: Partial<Record<Verb, string>>;
  /** Changes to such a path are neither dirt nor work. */
  isIgnored(path: string): boolean;
  dormantAfterDays: number;
}

export interface UnitNames {
  id: string;
  key: string | null;
  slug: string;
}

export const PLACEHOLDER = /\{([^{}\s]*)\}/g;

/** The template with its placeholders filled in, or null when one of them has no value. */
export function fillTemplate(template: string, valueOf: (name: string) => string | null | undefined): string | null {
  let complete = true;
  const text = template.replace(PLACEHOLDER, (_, name: string) => {
    const value = valueOf(name);
    if (!value) complete = false;
    return value ?? '';
  });
  return complete ? text : null;
}
