import { sanitize } from '@workflow-status/roadmap-parser';
import { diagnostic, position } from '../model/diagnostics.js';
import type { Linked, Links } from '../model/dialect.js';
import type { Unit } from '../model/unit.js';
import { groupBy } from '../util/collections.js';

export interface Naming<Own> {
  /** The form in which two names are compared. Defaults to lower case. */
  normalise?(name: string): string;
  /** What a dependency may call a unit besides its id. A name that several units have names none of them. */
  aliases?(unit: Unit<Own>): readonly string[];
}

/** `Dialect.link` for a plan whose dependencies are plain names. A dependency on a retired unit is dropped. */
export function linkByName<Own>(
  units: readonly Unit<Own>[],
  { normalise = (name) => name.toLowerCase(), aliases = () => [] }: Naming<Own> = {},
): Linked {
  const byId = groupBy(units.keys(), (index) => normalise(units[index]?.id ?? ''));
  const byAlias = groupBy(
    units.flatMap((unit, index) => [...new Set(aliases(unit).map(normalise))].map((name) => ({ name, index }))),
    ({ name }) => name,
  );
  const diagnostics: Linked['diagnostics'] = [];
  const links = units.map(({ id, source, dependsOn, shelved }, index) => {
    const found: Links = { needs: [], issues: [], unknown: [] };
    for (const written of shelved === 'retired' ? [] : dependsOn) {
      const name = normalise(written);
      const [target, twin] = byId.get(name) ?? byAlias.get(name)?.map(({ index }) => index) ?? [];
      if (target !== undefined && twin === undefined) {
        if (units[target]?.shelved !== 'retired' && !found.needs.includes(target)) found.needs.push(target);
        continue;
      }
      const problem = `${id} depends on '${sanitize(written)}', which names ${twin ? 'several units' : 'no unit'}`;
      found.unknown.push(sanitize(written));
      diagnostics.push({
        index,
        item: diagnostic('unknown-dependency', source.file, source.line, `${problem}; correct the name`),
      });
    }
    return found;
  });

  const duplicates = [...byId.values()].filter((group) => group.length > 1);
  for (const group of duplicates) {
    const twins = group.flatMap((index) => units[index] ?? []);
    for (const [at, { id, source }] of twins.entries()) {
      const other = position(twins[at === 0 ? 1 : 0]?.source ?? source);
      const message = `${id} is also the id of ${other}; rename or remove one`;
      diagnostics.push({ index: group[at] ?? 0, item: diagnostic('duplicate-id', source.file, source.line, message) });
    }
  }
  return { links, duplicates, diagnostics };
}
