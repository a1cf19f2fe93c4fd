import { normaliseArtifactPath } from './artifact-path.js';
import { loadConfig } from './config.js';
import { storePath } from './locations.js';
import { findObligation, type Obligation } from './obligation.js';
import { openProject, type ProjectOptions } from './project.js';
import { readStore, type Store, type StoredReceipt } from './store.js';
import { isCount, isFingerprint } from './values.js';
import { choose, ReviewKitError, verdictClass, type Backend } from './vocabulary.js';

/** Whose rounds to read. */
export interface RoundOptions extends ProjectOptions {
  /** The reviewed file, relative to `cwd`. */
  artifact: string;
  /** `plan-authoring` (the default) or `plan-execution`. Its `review` slot says whose review is owed. */
  activity?: string;
}

/** One backend's last review in a round. */
export interface Review {
  verdict: string;
  blocking: number;
  durationS: number;
}

/** The consecutive reviews of one version of the artifact. */
export interface Round {
  fingerprint: string;
  /** One for each backend whose review is owed. */
  cells: { backend: Backend; review: Review | null }[];
  complete: boolean;
  durationS: number;
  cumulativeS: number;
}

/** The review history of one plan or diff. */
export interface RoundTable {
  artifactPath: string;
  obligation: Obligation;
  rounds: Round[];
  /** The first invalid field of each receipt that has one. */
  invalid: string[];
  /** The backend of each valid receipt that was not owed. */
  unexpected: string[];
  /** Plan and diff receipts in the whole store that name no artifact. */
  pathless: number;
  malformed: number;
  /** What to do next, in the kit's words. */
  signal: string;
}

const isOneLine = (value: unknown): value is string =>
  typeof value === 'string' && !/[\p{Cc}\p{Zl}\p{Zp}]/u.test(value);

/** The review in a receipt, or the name of its first invalid field. */
function readReview(fields: StoredReceipt['fields']): { fingerprint: string; review: Review } | string {
  const { fingerprint, backend, probe, verdict, durationS, blocking } = fields;
  if (!isFingerprint(fingerprint)) return 'fingerprint';
  if (backend === '' || !isOneLine(backend)) return 'backend';
  if (probe !== false) return 'probe';
  if (!isOneLine(verdict)) return 'verdict';
  if (!isCount(durationS)) return 'durationS';
  return isCount(blocking) ? { fingerprint, review: { verdict, blocking, durationS } } : 'blocking';
}

function findSignal(artifactPath: string, rounds: readonly Round[]): string {
  const last = rounds.at(-1);
  if (last === undefined) return `no receipts for ${artifactPath}`;
  const absent = last.cells.find(({ review }) => review === null);
  if (!last.complete && absent) return `incomplete round — ${absent.backend} missing: dispatch it`;
  const reviews = last.cells.flatMap(({ review }) => review ?? []);
  if (reviews.every(({ verdict, blocking }) => verdictClass(verdict) === 'ship' && blocking === 0)) return 'converged';
  const lastTwo = rounds.filter(({ complete }) => complete).slice(-2);
  if (lastTwo.length < 2) return 'round 1 — fold and re-review';
  const oneKeepsSaying = (kind: string) =>
    last.cells.some((_, index) => lastTwo.every(({ cells }) => verdictClass(cells[index]?.review?.verdict) === kind));
  return oneKeepsSaying('ship') && oneKeepsSaying('negative')
    ? 'crossover — stop: diff-review'
    : 'cap reached — classify each surviving finding: fixable-bug / inherent-layer-residual / escalate';
}

export function tabulate(store: Store, artifactPath: string, obligation: Obligation): RoundTable {
  const invalid: string[] = [];
  const unexpected: string[] = [];
  const versions: { fingerprint: string; reviews: Map<string, Review> }[] = [];
  const all = store.receipts.map(({ fields }) => fields);
  for (const fields of all.filter((receipt) => receipt['artifactPath'] === artifactPath)) {
    const read = readReview(fields);
    if (typeof read === 'string') invalid.push(read);
    else if (!obligation.backends.some((backend) => backend === fields.backend)) unexpected.push(fields.backend);
    else {
      const { fingerprint, review } = read;
      if (versions.at(-1)?.fingerprint !== fingerprint) versions.push({ fingerprint, reviews: new Map() });
      versions.at(-1)?.reviews.set(fields.backend, review);
    }
  }

  let cumulativeS = 0;
  const rounds = versions.map(({ fingerprint, reviews }): Round => {
    const cells = obligation.backends.map((backend) => ({ backend, review: reviews.get(backend) ?? null }));
    const durationS = cells.reduce((sum, { review }) => sum + (review?.durationS ?? 0), 0);
    cumulativeS += durationS;
    return {
      fingerprint,
      cells,
      complete: !obligation.needsAll || reviews.size === cells.length,
      durationS,
      cumulativeS,
    };
  });
  const pathless = all.filter(
    ({ artifact, artifactPath: named }) => (artifact === 'plan' || artifact === 'diff') && named === undefined,
  ).length;
  const signal = findSignal(artifactPath, rounds);
  return { artifactPath, obligation, rounds, invalid, unexpected, pathless, malformed: store.malformed.length, signal };
}

/** Reads the round table of one plan or diff. Rejects with a `ReviewKitError`, or a `GitError` outside a repository. */
export async function readRounds(options: RoundOptions): Promise<RoundTable> {
  const activity = choose('the activity', options.activity ?? 'plan-authoring', ['plan-authoring', 'plan-execution']);
  const project = await openProject(options);
  const { top } = project.location;
  const artifactPath = normaliseArtifactPath(options.artifact, options.cwd ?? '.', top);
  const obligation = findObligation(loadConfig(top), activity, project.env);
  const store = readStore(storePath(project));
  if (store.error !== null) throw new ReviewKitError('store', store.error);
  return tabulate(store, artifactPath, obligation);
}
