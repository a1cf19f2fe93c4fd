// The plain data that the page shows around the picture.

/** Something that was read, and where. */
export interface Fact {
  text: string;
  /** A file and line, a branch or a pull request. */
  source: string;
  /** The branch on which a file was read, unless it is the checkout's copy. */
  branch: string | null;
  /** Only an `http` or `https` address becomes a link. */
  url: string | null;
}

/** A command to run, or something that a person has to do. */
export interface Step {
  command: string | null;
  detail: string;
  /** It need not wait for an earlier step. */
  ready: boolean;
}

/** Why a unit is where it is. It holds the unit's own part: the page adds those of the units that it waits for. */
export interface Explanation {
  status: string;
  /** A clause that follows the id, such as `waits for 04-payment-links`. */
  why: string;
  /** Merging other units would not be enough, or it waits for none. */
  rootCause: boolean;
  facts: readonly Fact[];
  steps: readonly Step[];
  notes: readonly string[];
}

/** One line of the overview. */
export interface Item {
  /** A place in `units`, the name of something else such as an issue or a branch, or null for the whole run. */
  subject: number | string | null;
  why: string;
  command?: string;
  /** What it needs from a person, in a word. */
  need?: string;
  /** It is a merge, and has its place in their order. */
  merge?: boolean;
  /** The address of its pull request. */
  url?: string | null;
  urgent?: boolean;
  /** When it last moved, in ISO 8601. The page shows the day, and the days since. */
  since?: string | null;
  /** How many units wait for it, and the places of those that wait for it directly. */
  unblocks?: { count: number; first: readonly number[] };
  /** The units whose branches conflict with its own: places in `units`, or names. */
  conflicts?: readonly (number | string)[];
  /** Small print, such as where to run the command. */
  hints?: readonly string[];
}

/** What the page shows besides the graph. */
export interface Details {
  /** The commit is null in a repository that has none. */
  repository: { name: string; commit: string | null };
  summary: string;
  /** What a person has to answer first. */
  question: { text: string; options: readonly string[] } | null;
  waiting: readonly Item[];
  working: readonly Item[];
  /** What waits for CI, a merge queue or a fetch. */
  checking?: readonly Item[];
  /** Best first. */
  ready: readonly Item[];
  /** Begun, and long untouched. */
  dormant?: readonly Item[];
  unscheduled: readonly Item[];
  /** Branches that change the same files. */
  overlaps: readonly { branches: readonly string[]; files: readonly string[] }[];
  notes: readonly string[];
  /** One for each of `units`. */
  explanations: readonly Explanation[];
}
