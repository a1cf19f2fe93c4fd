// Faults of the dependency graph itself. Each names its file and line, and keeps its unit from starting.
import type { Blocker, Diagnostic } from '@workflow-status/envelope-schema';
import { analyseGraph, type Cycle } from '@workflow-status/roadmap-parser';
import type { Edges, UnitState } from '../../model/assessment.js';
import { cite, diagnostic, type Found, type SEVERITIES } from '../../model/diagnostics.js';
import type { Linked } from '../../model/dialect.js';
import type { Facts } from '../../model/facts.js';
import type { Unit } from '../../model/unit.js';
import { pick } from '../../util/collections.js';
import { some } from '../../util/words.js';
import { doubtfulIssues, issueStates } from './edges.js';

interface Fault {
  index: number;
  /** What stops the unit. Without it, there is only the diagnostic. */
  detail?: string;
  /** Set when the dialect has not reported it already. */
  diagnostic?: { code: keyof typeof SEVERITIES; message: string };
}

const CYCLE_STEPS_SHOWN = 20;

const reported = (index: number, code: keyof typeof SEVERITIES, message: string): Fault => ({
  index,
  detail: message,
  diagnostic: { code, message },
});

function* inCycles(units: readonly { id: string }[], cycles: readonly Cycle[]): Generator<Fault> {
  for (const { members, path } of cycles) {
    const ids = pick(units, path).map(({ id }) => id);
    const shown = ids.length > CYCLE_STEPS_SHOWN ? [...ids.slice(0, CYCLE_STEPS_SHOWN - 1), '…', ids[0]] : ids;
    const message = `dependency cycle ${shown.join(' → ')}: remove one of these dependencies`;
    for (const index of members) yield reported(index, 'dependency-cycle', message);
  }
}

function* sharingNames(states: readonly UnitState[], { duplicates, dialect }: Facts): Generator<Fault> {
  const remedy = dialect.process ? 'share a number: give each row its own' : 'share an id: give each its own';
  for (const group of duplicates) {
    const twins = some(pick(states, group).map(({ id, facts }) => `${id} (${cite(facts.origins.name)})`));
    for (const index of group) yield { index, detail: `${twins} ${remedy}` };
  }
}

function* brokenEdges(
  states: readonly UnitState[],
  edges: readonly Edges[],
  { forge, dialect }: Facts,
): Generator<Fault> {
  const stateOf = issueStates(forge);
  const remedy = dialect.process
    ? 'which matches no row: correct the Depends on cell, or add that row'
    : 'which matches no unit: correct the dependency';
  for (const [index, state] of states.entries()) {
    const { unknown = [], needs = [], unmetUnits = [] } = edges[index] ?? {};
    if (unknown.length > 0) yield { index, detail: `depends on ${some(unknown)}, ${remedy}` };
    for (const { text, state: issue } of doubtfulIssues(state, stateOf).filter(({ text }) => unknown.includes(text))) {
      const [code, cause] =
        issue === 'absent'
          ? (['unknown-dependency', 'which is neither a row nor an issue; correct the number'] as const)
          : (['unconfirmed-dependency', 'which matches no row; correct the number, or write #n for an issue'] as const);
      yield { index, diagnostic: { code, message: `depends on '${text}', ${cause}` } };
    }
    const open = state.merged
      ? pick(
          states,
          needs.filter((need) => unmetUnits.includes(need)),
        )
      : [];
    if (open.length === 0) continue;
    const message = `is merged, but depends on unmerged ${some(open.map(({ id }) => id))}: finish that, or correct its status or this dependency`;
    // Without a process, units often merge out of order, so it is only a warning.
    yield dialect.process
      ? reported(index, 'merged-before-dependency', message)
      : { index, diagnostic: { code: 'finished-early', message } };
  }
}

export function findFaults(
  states: readonly UnitState[],
  { edges, cycles }: { edges: readonly Edges[]; cycles: readonly Cycle[] },
  facts: Facts,
): { blockers: Map<number, Blocker[]>; diagnostics: Found[] } {
  const blockers = new Map<number, Blocker[]>();
  const diagnostics: Found[] = [];
  for (const fault of [
    ...inCycles(states, cycles),
    ...sharingNames(states, facts),
    ...brokenEdges(states, edges, facts),
  ]) {
    const state = states[fault.index];
    if (!state) continue;
    const { id } = state;
    const origin = state.facts.origins.dependencies;
    if (fault.detail !== undefined) {
      const blocker: Blocker = { kind: 'substrate', id, scope: 'unit', detail: `${cite(origin)}: ${fault.detail}` };
      blockers.set(fault.index, [...(blockers.get(fault.index) ?? []), blocker]);
    }
    if (fault.diagnostic) {
      const { code, message } = fault.diagnostic;
      diagnostics.push({
        branch: origin.branch,
        item: diagnostic(code, origin.file, origin.line, `${id}: ${message}`),
      });
    }
  }
  return { blockers, diagnostics };
}

/** What is wrong with the dependencies of one copy of the plan, taken by itself. */
export function graphProblems(units: readonly Unit[], { links, diagnostics }: Linked): Diagnostic[] {
  const { cycles } = analyseGraph(
    links.map(({ needs }) => needs),
    [],
  );
  const ofCycles = [...inCycles(units, cycles)].flatMap(({ index, diagnostic: found }) => {
    const unit = units[index];
    return unit && found
      ? diagnostic(found.code, unit.source.file, unit.source.line, `${unit.id}: ${found.message}`)
      : [];
  });
  return [...diagnostics, ...ofCycles];
}
