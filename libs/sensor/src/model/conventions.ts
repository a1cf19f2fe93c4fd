import type { Dialect as DialectName, UnitStatus, Verb } from '@workflow-status/envelope-schema';

/** How a team keeps its plan: the config file under the flags, checked, with the defaults filled in. */
export interface Conventions {
  dialect: DialectName | 'auto';
  /** Null leaves it to the dialect. */
  repositoryState: 'required' | 'optional' | null;
  defaultBranch: string | null;
  /** A path inside the root. */
  roadmap: string | null;
  /** The folder of a unit's documents, when the team has named one. */
  unitFolder: ((unit: UnitNames) => string) | null;
  /** What every such folder starts with, up to a `/`. It may be empty. */
  unitFolderParent: string | null;
  columns: { id?: string; name?: string; status?: string; dependsOn?: string };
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
