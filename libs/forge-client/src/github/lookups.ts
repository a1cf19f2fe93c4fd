import type { Access } from '../http/replies.js';
import { repositoryOf, TooHeavy, unknownFields } from './answer.js';
import type { Ask } from './client.js';

/** Declares a variable and returns its name. It is the only way for a value to get into a query. */
export type Bind = (type: 'Int!' | 'String' | 'String!' | 'DateTime', value: unknown) => string;

/** Fields that an older Enterprise server may lack, and that a read can do without. */
const OPTIONAL_FIELDS = [
  'mergeStateStatus',
  'isInMergeQueue',
  'assignedActors',
  'blockedBy',
  'issueDependenciesSummary',
  'parent',
  'subIssuesSummary',
] as const;

export type OptionalField = (typeof OPTIONAL_FIELDS)[number];

/** What the server has shown that it can answer. */
export interface Limits {
  /** The most items that a page may have. */
  size: number;
  lacks: ReadonlySet<OptionalField>;
}

/** One field of the repository to ask for. */
export interface Lookup {
  field(bind: Bind, limits: Limits): string;
  /** Keeps the field's value, and returns what has to be asked next. */
  take(value: unknown): Lookup[];
  /** False once other answers have made this one needless. */
  isNeeded?(): boolean;
}

const FULL_PAGE = 100;
/** The page sizes to fall back on, in turn, each time that GitHub finds a query too heavy. */
const SMALLER_PAGES = [50, 20, 5];
// That is 250 lookups at full size, and some 100,000 nodes at worst, so GitHub's 500,000 is far off. The nearer limit
// is the 10 s that it gives a query.
const LOOKUPS_PER_PAGE_ITEM = 2.5;

function queryOf(repo: string, lookups: Lookup[], limits: Limits): Parameters<Ask> {
  const [owner, name] = repo.split('/');
  const variables: Record<string, unknown> = { owner, name };
  const declared = ['$owner: String!', '$name: String!'];
  const bind: Bind = (type, value) => {
    const variable = `v${declared.length}`;
    declared.push(`$${variable}: ${type}`);
    variables[variable] = value;
    return `$${variable}`;
  };
  const fields = lookups.map((lookup, index) => `f${index}: ${lookup.field(bind, limits)}`).join('\n');
  return [`query (${declared.join(', ')}) { repository(owner: $owner, name: $name) {\n${fields}\n} }`, variables];
}

interface Runner extends Pick<Limits, 'lacks'> {
  run: (lookups: Lookup[]) => Promise<void>;
}

/**
 * `run` asks until nothing is left to ask. Lookups share requests, so all lists and threads turn their
 * pages together. Pages that had to be made smaller stay so, and optional fields that were refused stay out.
 */
export function lookupRunner(ask: Ask, access: Access): Runner {
  const smallerPages = [...SMALLER_PAGES];
  const lacks = new Set<OptionalField>();
  let size = FULL_PAGE;
  const run = async (lookups: Lookup[]) => {
    let waiting = lookups;
    while (waiting.length > 0) {
      const batch = waiting.slice(0, Math.floor(size * LOOKUPS_PER_PAGE_ITEM));
      try {
        const answer = await ask(...queryOf(access.repo, batch, { size, lacks }));
        const refused = OPTIONAL_FIELDS.filter((field) => !lacks.has(field) && unknownFields(answer).includes(field));
        for (const field of refused) lacks.add(field);
        if (refused.length > 0) continue;
        const repository = repositoryOf(access, answer);
        const next = batch.flatMap((lookup, index) => lookup.take(repository[`f${index}`]));
        waiting = [...next, ...waiting.slice(batch.length)].filter((lookup) => lookup.isNeeded?.() ?? true);
      } catch (error) {
        const smaller = error instanceof TooHeavy ? smallerPages.shift() : undefined;
        if (smaller === undefined) throw error;
        size = smaller;
      }
    }
  };
  return { run, lacks };
}
