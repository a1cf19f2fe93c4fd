import type { Blocker } from '@workflow-status/envelope-schema';
import type { AssessedUnit, Assessment, CrashRow, JudgedUnit } from '../model/assessment.js';
import { mergeDiagnostics } from '../model/diagnostics.js';
import type { BranchFacts, Facts } from '../model/facts.js';
import { groupBy, pick } from '../util/collections.js';
import { traceEdges } from './graph/edges.js';
import { findFaults } from './graph/faults.js';
import { criticalPath, schedule, type Schedule } from './graph/waves.js';
import { issueSignals } from './next/issue-signals.js';
import { runBlockers } from './run-blockers.js';
import { findBusy } from './unit/busy.js';
import { findCrashes } from './unit/crashes.js';
import { judgeUnit } from './unit/judge.js';
import { progressOf } from './unit/progress.js';
import { standingOf } from './unit/standing.js';

const BUILD_ORDER_LIMIT = 50;

function reviewKitBlockers({ reviewKit }: Facts, id = 'review-kit'): Blocker[] {
  if (reviewKit?.decision !== 'fail') return [];
  const detail = `the review kit's gate fails: ${reviewKit.reason}. See workflow-status reviews`;
  return [{ kind: 'gate', id, scope: 'unit', detail }];
}

/** The worst row that is not clean. An ambiguous branch holds all of its units; a resumable one goes on with one. */
function crashOf({ index, facts }: JudgedUnit, troubled: readonly CrashRow[]): CrashRow | null {
  return troubled.find(({ unit, on, resume }) => unit === index || (!resume && facts.branches.includes(on))) ?? null;
}

const ownDiagnostics = ({ diagnostics, facts }: JudgedUnit) =>
  diagnostics.map((item) => ({ branch: facts.origins.tasks.branch, item }));

/** The whole judgement of a run. It is pure: no I/O and no clock. */
export function assess(facts: Facts): Assessment {
  const context = { ...facts, defaultBranch: facts.git.defaultBranch?.name ?? null };
  const states = facts.units.map((unit) => progressOf(unit, facts, context));
  const { graph, edges } = traceEdges(states, facts);
  const faults = findFaults(states, { edges, cycles: graph.cycles }, facts);

  const [checkout] = facts.git.branches;
  const here = states.filter((state) => checkout && state.facts.branches.includes(checkout));
  const current = here.find(({ status }) => status !== 'done') ?? here[0];
  const kitBlockers = reviewKitBlockers(facts, current?.id);
  const judged = edges.flatMap((own, index) => {
    const state = states[index];
    const blockers = state === current ? kitBlockers : [];
    return state
      ? judgeUnit(state, { index, edges: own, faults: faults.blockers.get(index) ?? [], blockers }, facts)
      : [];
  });

  const owners = groupBy(
    judged.flatMap((unit) => unit.facts.branches.map((branch) => ({ unit, branch }))),
    ({ branch }) => branch,
  );
  const unitsOn = (branch: BranchFacts) => owners.get(branch)?.map(({ unit }) => unit) ?? [];
  const busy = findBusy(facts, judged, unitsOn);
  const busyByUnit = new Map(busy.entries.map((entry) => [entry.index, entry]));
  const recovery = findCrashes(facts, judged, unitsOn, busy.branches);
  const troubled = recovery.rows.filter(({ verdict }) => verdict !== 'CLEAN');
  const slots = schedule(judged);
  const units = judged.map((unit): AssessedUnit => {
    const slot = slots[unit.index] as Schedule;
    const situation = {
      crash: crashOf(unit, troubled),
      busy: busyByUnit.get(unit.index) ?? null,
      waitsFor: slot.waitsFor,
    };
    return Object.assign(standingOf(unit, situation, facts), unit, situation, slot);
  });

  const ofRun = runBlockers(facts);
  return {
    facts,
    state: ofRun.length > 0 ? 'BLOCKED' : recovery.state,
    units,
    order: pick(units, graph.order),
    criticalPath: criticalPath(units),
    buildOrder({ index }) {
      const { nodes, truncated } = graph.buildOrder(index, BUILD_ORDER_LIMIT);
      return { ids: pick(units, nodes).map(({ id }) => id), truncated };
    },
    checkedOut: (current && units[states.indexOf(current)]) ?? null,
    blockers: [...ofRun, ...units.flatMap(({ blockers }) => blockers), ...(current ? [] : kitBlockers)],
    recovery,
    busy: busy.entries,
    unknownBusy: busy.unknown,
    issues: facts.forge.kind === 'read' ? issueSignals(facts.forge.snapshot.issues) : null,
    diagnostics: mergeDiagnostics([...facts.diagnostics, ...faults.diagnostics, ...units.flatMap(ownDiagnostics)]),
  };
}
