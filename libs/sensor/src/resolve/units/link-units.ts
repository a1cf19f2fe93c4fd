import type { Diagnostic } from '@workflow-status/envelope-schema';
import { analyseGraph } from '@workflow-status/roadmap-parser';
import { cycleMessage, diagnostic, type Found } from '../../model/diagnostics.js';
import type { Linked } from '../../model/dialect.js';
import type { UnitFacts } from '../../model/unit-facts.js';
import type { Unit } from '../../model/unit.js';
import { pick, unique } from '../../util/collections.js';
import type { Run } from '../run.js';
import type { FoundUnit } from './find-units.js';

/** Links the units. A dependency on one of `merged`, whose rows are gone, is met and so left out. */
export function linkUnits({ dialect, repos }: Run, units: readonly Unit[], merged: readonly Unit[]): Linked {
  const { links, duplicates, diagnostics } = dialect.link([...units, ...merged], repos);
  const isListed = (index: number) => index < units.length;
  return {
    links: links.slice(0, units.length).map((link) => ({
      ...link,
      needs: link.needs.filter(isListed),
      parent: link.parent !== undefined && isListed(link.parent) ? link.parent : undefined,
      unclear: link.unclear?.filter(({ target }) => isListed(target)),
    })),
    duplicates: duplicates.map((group) => group.filter(isListed)).filter((group) => group.length > 1),
    diagnostics: diagnostics.filter(({ index }) => isListed(index)),
  };
}

/** With no merge base, nothing shows which side changed a unit's dependencies, so those of both copies count. */
export function withBothCopies(
  units: readonly FoundUnit[],
  linked: Linked,
  link: (units: readonly Unit[]) => Linked,
): Linked {
  const otherCopy = ({ chosen, baseline }: FoundUnit) =>
    chosen?.branch.fork === null ? baseline?.copies.onDefault?.unit : undefined;
  if (!units.some(otherCopy)) return linked;
  const others = link(units.map((found) => otherCopy(found) ?? found.unit)).links;
  const links = linked.links.map((own, index) => {
    const { needs, issues, unknown } = others[index] ?? own;
    return {
      ...own,
      needs: unique([...own.needs, ...needs]),
      issues: [...own.issues, ...issues.filter(({ number }) => !own.issues.some((issue) => issue.number === number))],
      unknown: unique([...own.unknown, ...unknown]),
    };
  });
  return { ...linked, links };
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
