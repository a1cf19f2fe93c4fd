import type { Blocker } from '@workflow-status/envelope-schema';
import { groupBy } from '../collections.js';
import { diagnostic, position, type Found } from '../diagnostics.js';
import type { UnitFacts } from '../facts.js';
import { isMerged } from '../merge-state.js';
import { some } from '../words.js';
import { cite, unitBlocker } from './blocker.js';
import type { Dependencies } from './dependencies.js';

export interface Faults {
  /** By unit index. */
  blockers: Map<number, Blocker[]>;
  diagnostics: Found[];
}

interface Fault {
  index: number;
  message: string;
  /** Set when roadmap-parser has not reported it already. */
  code?: 'dependency-cycle' | 'merged-before-dependency';
}

const CYCLE_STEPS_SHOWN = 20;

function* cycles(units: readonly UnitFacts[], { graph }: Dependencies): Generator<Fault> {
  for (const { members, path } of graph.cycles) {
    const ids = path.map((index) => units[index]?.source.row.id);
    const shown = ids.length > CYCLE_STEPS_SHOWN ? [...ids.slice(0, CYCLE_STEPS_SHOWN - 1), '…', ids[0]] : ids;
    const message = `dependency cycle ${shown.join(' → ')}: remove one of these dependencies`;
    for (const index of members) yield { index, message, code: 'dependency-cycle' };
  }
}

function* sharedNumbers(units: readonly UnitFacts[], { resolved }: Dependencies): Generator<Fault> {
  for (const group of resolved.duplicates) {
    const rows = some(
      group.flatMap((index) => units[index]?.source ?? []).map((source) => `${source.row.id} (${cite(source)})`),
    );
    for (const index of group) yield { index, message: `${rows} share a number: give each row its own` };
  }
}

function* brokenEdges(units: readonly UnitFacts[], { edges, unresolved }: Dependencies): Generator<Fault> {
  for (const [index, { merge }] of units.entries()) {
    const lost = unresolved[index] ?? [];
    if (lost.length > 0)
      yield {
        index,
        message: `depends on ${some(lost)}, which matches no row: correct the Depends on cell, or add that row`,
      };
    if (!isMerged(merge)) continue;
    const open = (edges[index]?.needs ?? [])
      .flatMap((need) => units[need] ?? [])
      .filter((unit) => !isMerged(unit.merge));
    if (open.length === 0) continue;
    const message = `is merged, but depends on unmerged ${some(open.map(({ source }) => source.row.id))}: finish that, or correct its status or this dependency`;
    yield { index, message, code: 'merged-before-dependency' };
  }
}

/** Rows from different branches can share a file and a line, so the id in the message tells them apart. */
function parserDiagnostics(units: readonly UnitFacts[], { resolved: { diagnostics } }: Dependencies): Found[] {
  if (diagnostics.length === 0) return [];
  const sources = groupBy(
    units.map(({ source }) => source),
    ({ row }) => position(row),
  );
  return diagnostics.map((item) => {
    const candidates = sources.get(position(item)) ?? [];
    const source = candidates.find(({ row }) => item.message.includes(row.id)) ?? candidates[0];
    return { branch: source?.branch ?? null, item };
  });
}

/** Faults of the graph itself. Each names its file and line, and keeps its unit from starting. */
export function findDependencyFaults(units: readonly UnitFacts[], dependencies: Dependencies): Faults {
  const faults: Faults = { blockers: new Map(), diagnostics: parserDiagnostics(units, dependencies) };
  for (const { index, message, code } of [cycles, sharedNumbers, brokenEdges].flatMap((find) => [
    ...find(units, dependencies),
  ])) {
    const source = units[index]?.source;
    if (!source) continue;
    const { id, file, line } = source.row;
    faults.blockers.set(index, [
      ...(faults.blockers.get(index) ?? []),
      unitBlocker('substrate', id, `${cite(source)}: ${message}`),
    ]);
    if (code)
      faults.diagnostics.push({ branch: source.branch, item: diagnostic(code, file, line, `${id}: ${message}`) });
  }
  return faults;
}
