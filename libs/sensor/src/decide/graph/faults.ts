// Faults of the dependency graph itself. Each names its file and line, and keeps its unit from starting.
import type { Dependencies } from '../../model/assessment.js';
import { cite, cycleMessage, diagnostic, SEVERITIES, type Found } from '../../model/diagnostics.js';
import type { ForgeFacts, PlanFacts } from '../../model/facts.js';
import type { UnitHoldCode } from '../../model/hold.js';
import type { UnitRef } from '../../model/unit-facts.js';
import { finderByRef, groupBy, unique } from '../../util/collections.js';
import { formatList } from '../../util/words.js';
import type { Fault, PlannedUnit } from '../subject.js';
import { doubtfulIssues, issueStates, type DependencyGraph } from './dependencies.js';

interface Finding {
  unit: PlannedUnit;
  /** What holds the unit. Without it, there is only the diagnostic. */
  fault?: Fault;
  /** Set when the dialect has not reported it already. */
  diagnostic?: { code: keyof typeof SEVERITIES; message: string };
}

type Finder = (ref: UnitRef) => PlannedUnit;

const reported = (unit: PlannedUnit, code: keyof typeof SEVERITIES & UnitHoldCode, message: string): Finding => ({
  unit,
  fault: { code, detail: message },
  diagnostic: { code, message },
});

function* inCycles({ cycles }: DependencyGraph, find: Finder): Generator<Finding> {
  for (const { members, path } of cycles) {
    const message = cycleMessage(path.map((ref) => find(ref).id));
    for (const ref of members) yield reported(find(ref), 'dependency-cycle', message);
  }
}

function* sharingNames({ duplicates, policies }: PlanFacts, find: Finder): Generator<Finding> {
  const remedy =
    policies.entryNoun === 'row' ? 'share a number: give each row its own' : 'share an id: give each its own';
  for (const twins of duplicates.map((group) => group.map(find))) {
    const names = formatList(twins.map(({ id, origins }) => `${id} (${cite(origins.name)})`));
    for (const unit of twins) yield { unit, fault: { code: 'duplicate-id', detail: `${names} ${remedy}` } };
  }
}

function* leadingNowhere(unit: PlannedUnit, { unknown }: Dependencies, forge: ForgeFacts): Generator<Finding> {
  if (unknown.length === 0) return;
  const remedy =
    unit.plan.policies.entryNoun === 'row'
      ? 'which matches no row: correct the Depends on cell, or add that row'
      : 'which matches no unit: correct the dependency';
  yield { unit, fault: { code: 'unknown-dependency', detail: `depends on ${formatList(unknown)}, ${remedy}` } };
  for (const { text, state } of doubtfulIssues(unit, issueStates(forge)).filter(({ text }) => unknown.includes(text))) {
    const [code, cause] =
      state === 'absent'
        ? (['unknown-dependency', 'which is neither a row nor an issue; correct the number'] as const)
        : (['unconfirmed-dependency', 'which matches no row; correct the number, or write #n for an issue'] as const);
    yield { unit, diagnostic: { code, message: `depends on '${text}', ${cause}` } };
  }
}

function* mergedEarly(unit: PlannedUnit, { needs, unmetUnits }: Dependencies, find: Finder): Generator<Finding> {
  const open = unit.merged ? needs.filter((need) => unmetUnits.includes(need)).map((need) => find(need).id) : [];
  if (open.length === 0) return;
  const message = `is merged, but depends on unmerged ${formatList(open)}: finish that, or correct its status or this dependency`;
  yield unit.plan.policies.dependenciesMergeFirst
    ? reported(unit, 'merged-before-dependency', message)
    : { unit, diagnostic: { code: 'finished-early', message } };
}

export function findFaults(
  units: readonly PlannedUnit[],
  graph: DependencyGraph,
  forge: ForgeFacts,
): { of(ref: UnitRef): Fault[]; diagnostics: Found[] } {
  const find = finderByRef(units);
  const findings = [
    ...inCycles(graph, find),
    ...unique(units.map(({ plan }) => plan)).flatMap((plan) => [...sharingNames(plan, find)]),
    ...units.flatMap((unit) => {
      const dependencies = graph.dependenciesOf(unit.ref);
      return [...leadingNowhere(unit, dependencies, forge), ...mergedEarly(unit, dependencies, find)];
    }),
  ];
  const byUnit = groupBy(findings, ({ unit }) => unit.ref);
  return {
    of: (ref) =>
      (byUnit.get(ref) ?? []).flatMap(({ unit, fault }) =>
        fault ? { ...fault, detail: `${cite(unit.origins.dependencies)}: ${fault.detail}` } : [],
      ),
    diagnostics: findings.flatMap(({ unit: { id, ref, origins }, diagnostic: found }) => {
      if (!found) return [];
      const { branch, file, line } = origins.dependencies;
      const item = diagnostic(found.code, file, line, `${id}: ${found.message}`);
      return { branch, unit: ref, item, ...(found.code === 'dependency-cycle' && { fault: found.message }) };
    }),
  };
}
