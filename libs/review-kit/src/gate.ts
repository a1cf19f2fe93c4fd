import path from 'node:path';
import { describeStoreFaults, findBlindSpots } from './blind-spots.js';
import { loadConfig, type Config } from './config.js';
import { decide, isVeto, qualify, type Decision } from './decide.js';
import { readTree } from './fingerprint.js';
import { judgeBackend, type BackendState, type ReceiptClass, type Standing } from './judge.js';
import { entryAt, evidencePath, flowStorePath, storePath, type Project } from './locations.js';
import { findObligation, type Obligation } from './obligation.js';
import { listPlans } from './plans.js';
import { hasReviewKit } from './presence.js';
import { openProject, type ProjectOptions } from './project.js';
import { readDegrades, readStore } from './store.js';
import { excerpt } from './values.js';
import { ReviewKitError, type Backend } from './vocabulary.js';

/** One backend whose review is owed. */
export interface BackendReport {
  backend: Backend;
  state: BackendState;
  /** Of the deciding receipt: as written, but shortened and free of control characters. */
  verdict: string | null;
  /** The line of the store that holds the deciding receipt. */
  line: number | null;
  /** It gave a current negative verdict, which fails the gate whatever the others say. */
  veto: boolean;
  /** A degrade record excuses it from reviewing these changes. */
  degraded: boolean;
  /** For the state `rejected`: what is wrong with its receipt. */
  fault: ReceiptClass | null;
}

/** The kit's gate, and what it rests on. Holds no absolute path and no time stamp. */
export interface Gate {
  decision: Decision;
  reason: string;
  /** As configured for `plan-execution`. Null when the configuration is invalid. */
  recipe: Obligation['recipe'] | null;
  fingerprint: string | null;
  clean: boolean | null;
  /** The file names of the plans in flight. */
  plans: string[];
  backends: BackendReport[];
  store: { receipts: number; malformed: number; error: string | null };
  /** What the kit's own gate misses or skips. These never change the decision. */
  warnings: string[];
}

/** The part of `Gate` that a status report carries. */
export interface ReviewKitSummary {
  decision: Decision;
  reason: string;
  recipe: string | null;
  fingerprint: string | null;
  backends: { backend: string; state: string; verdict: string | null }[];
  warnings: string[];
}

function tryConfig(top: string): Config | ReviewKitError {
  try {
    return loadConfig(top);
  } catch (error) {
    if (error instanceof ReviewKitError) return error;
    throw error;
  }
}

function report(standing: Standing, excused: readonly unknown[]): BackendReport {
  const { backend, state, deciding, fault } = standing;
  const verdict = deciding?.fields['verdict'];
  return {
    backend,
    state,
    verdict: typeof verdict === 'string' ? excerpt(verdict) : null,
    line: deciding?.line ?? null,
    veto: isVeto(standing),
    degraded: excused.includes(backend),
    fault,
  };
}

async function readGate(project: Project): Promise<Gate> {
  const { top } = project.location;
  const tree = await readTree(project);
  const plans = listPlans(top);
  const store = readStore(storePath(project));
  const clean = tree.fingerprint === null ? null : tree.state === 'clean';
  const seen = { fingerprint: tree.fingerprint, clean, plans: (plans ?? []).map((name) => excerpt(name, 255)) };
  const counts = { receipts: store.receipts.length, malformed: store.malformed.length, error: store.error };
  const warnings = [...tree.warnings, ...describeStoreFaults(store)];
  const config = tryConfig(top);
  if (config instanceof ReviewKitError) {
    return { decision: 'fail', reason: config.message, recipe: null, ...seen, backends: [], store: counts, warnings };
  }

  const obligation = findObligation(config, 'plan-execution', project.env);
  const standings = obligation.backends.map((backend) => judgeBackend(backend, store.receipts, tree.fingerprint));
  const degrades = obligation.needsAll ? readDegrades(evidencePath(project), tree.fingerprint) : null;
  const excused = degrades?.backends ?? [];
  const ruling = qualify(decide({ obligation, plans, tree: tree.state, standings, excused }), {
    flowStore: entryAt(flowStorePath(project)) !== 'absent',
    delegated: config.get('plan-execution.execute') === 'delegated',
  });
  return {
    ...ruling,
    recipe: obligation.recipe,
    ...seen,
    backends: standings.map((standing) => report(standing, excused)),
    store: counts,
    warnings: [
      ...standings.flatMap((standing) => findBlindSpots(standing, store, path.dirname(storePath(project)))),
      ...warnings,
      ...(degrades?.error ? [degrades.error] : []),
    ],
  };
}

/** Decides as the kit's `review-state --check` does. Rejects only with git-reader's `GitError`, outside a repository. */
export const checkGate = async (options: ProjectOptions = {}): Promise<Gate> => readGate(await openProject(options));

/** The gate of a located repository. Null, without starting a process, where the kit is not in use. */
export async function senseReviewKit(project: Project): Promise<ReviewKitSummary | null> {
  if (!hasReviewKit(project)) return null;
  const { decision, reason, recipe, fingerprint, backends, warnings } = await readGate(project);
  const states = backends.map(({ backend, state, verdict }) => ({ backend, state, verdict }));
  return { decision, reason, recipe, fingerprint, backends: states, warnings };
}
