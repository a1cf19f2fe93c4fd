import { position, type Found, type Origin } from '../../model/diagnostics.js';
import type { Dialect, Linked } from '../../model/dialect.js';
import type { Unit } from '../../model/unit.js';
import { groupBy } from '../../util/collections.js';
import type { FoundUnit } from './find-units.js';

/** Links the units. A dependency on one of `merged`, whose rows are gone, is met and so left out. */
export function linkUnits(
  dialect: Dialect,
  units: readonly Unit[],
  merged: readonly Unit[],
  repos: readonly string[],
): Linked {
  if (merged.length === 0) return dialect.link(units, repos);
  const { links, duplicates, diagnostics } = dialect.link([...units, ...merged], repos);
  const isListed = (index: number) => index < units.length;
  const isAboutFormer = ({ message }: { message: string }) => merged.some(({ id }) => message.startsWith(`${id} `));
  return {
    links: links.slice(0, units.length).map((link) => ({ ...link, needs: link.needs.filter(isListed) })),
    duplicates: duplicates.map((group) => group.filter(isListed)).filter((group) => group.length > 1),
    diagnostics: diagnostics.filter((item) => !isAboutFormer(item)),
  };
}

/** Says on which branch each problem is. Copies can share a file and a line, so the id in the message tells them apart. */
export function placeDiagnostics(units: readonly FoundUnit[], { diagnostics }: Linked): Found[] {
  if (diagnostics.length === 0) return [];
  const byPosition = groupBy(units, ({ unit }) => position(unit.source));
  return diagnostics.map((item) => {
    const candidates = byPosition.get(position(item)) ?? [];
    const found = candidates.find(({ unit }) => item.message.includes(unit.id)) ?? candidates[0];
    const origin: Origin | undefined = found?.origins.dependencies;
    return { branch: origin?.branch ?? null, item: origin ? { ...item, file: origin.file, line: origin.line } : item };
  });
}

/** The units as the checkout alone has them, when that could show other faults: they are what a commit would bring in. */
export function checkoutUnits(units: readonly FoundUnit[]): Unit[] | null {
  const local = ({ trunk }: FoundUnit) => trunk?.copies.near?.unit;
  const differs = (found: FoundUnit) => local(found) !== undefined && found.origins.dependencies.branch !== null;
  return units.some(differs)
    ? units.map((found) => (differs(found) ? (local(found) ?? found.unit) : found.unit))
    : null;
}
