import type { Diagnostic } from '@workflow-status/envelope-schema';
import { analyseGraph } from '@workflow-status/roadmap-parser';
import { cycleMessage, diagnostic, type Found } from '../../model/diagnostics.js';
import type { Linked } from '../../model/dialect.js';
import type { UnitFacts } from '../../model/unit-facts.js';
import type { Unit } from '../../model/unit.js';
import { pick } from '../../util/collections.js';
import type { Run } from '../run.js';
import type { FoundUnit } from './find-units.js';

/** Links the units. A dependency on one of `merged`, whose rows are gone, is met and so left out. */
export function linkUnits({ dialect, repos }: Run, units: readonly Unit[], merged: readonly Unit[]): Linked {
  const { links, duplicates, diagnostics } = dialect.link([...units, ...merged], repos);
  const isListed = (index: number) => index < units.length;
  return {
    links: links.slice(0, units.length).map((link) => ({ ...link, needs: link.needs.filter(isListed) })),
    duplicates: duplicates.map((group) => group.filter(isListed)).filter((group) => group.length > 1),
    diagnostics: diagnostics.filter(({ index }) => isListed(index)),
  };
}

/** Moves each problem to the copy that gave its unit's dependencies. */
export function placeDiagnostics(units: readonly UnitFacts[], { diagnostics }: Linked): Found[] {
  return diagnostics.flatMap(({ index, item }) =>
    pick(units, [index]).map(({ ref, origins }) => {
      const { branch, file, line } = origins.dependencies;
      // A relation knows its own line in that copy.
      return { branch, unit: ref, item: item.code === 'unknown-relation' ? item : { ...item, file, line } };
    }),
  );
}

/** What is wrong with the dependencies of one copy of the plan, taken by itself. */
export function graphProblems(units: readonly Unit[], { links, diagnostics }: Linked): Diagnostic[] {
  const needs = links.map((link) => link.needs);
  const ofCycles = analyseGraph(needs, []).cycles.flatMap(({ members, path }) => {
    const message = cycleMessage(pick(units, path).map(({ id }) => id));
    return pick(units, members).map(({ id, source }) =>
      diagnostic('dependency-cycle', source.file, source.line, `${id}: ${message}`),
    );
  });
  return [...diagnostics.map(({ item }) => item), ...ofCycles];
}

/** The units as the checkout alone has them, when that could show other faults: they are what a commit would bring in. */
export function checkoutUnits(units: readonly FoundUnit[]): Unit[] | null {
  const local = ({ baseline }: FoundUnit) => baseline?.copies.ours?.unit;
  const differs = (found: FoundUnit) => local(found) !== undefined && found.origins.dependencies.branch !== null;
  return units.some(differs)
    ? units.map((found) => (differs(found) ? (local(found) ?? found.unit) : found.unit))
    : null;
}
