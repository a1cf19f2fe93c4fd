import { relationWarning, resolveRelations, sanitize } from '@workflow-status/roadmap-parser';
import { diagnostic, position } from '../model/diagnostics.js';
import type { Linked, Links } from '../model/dialect.js';
import type { Unit } from '../model/unit.js';
import { groupBy } from '../util/collections.js';
import { byUnit, unclearByHolder } from './linked.js';

export interface Naming<Own> {
  /** The form in which two names are compared. Defaults to lower case. */
  normalise?(name: string): string;
  /** What a dependency may call a unit besides its id. A name that several units have names none of them. */
  aliases?(unit: Unit<Own>): readonly string[];
  /** The name that some words of free text stand for, or null when they cannot be one. Defaults to the words. */
  nameIn?(words: string): string | null;
  /** Why a dependency leads nowhere, where the dialect can tell: `archived`. It follows the name in messages. */
  whyMissing?(name: string): string | null;
}

/** The indexes of the units that have a name. */
type Find = (name: string) => readonly number[];

const isFinished = ({ proves }: Unit) => proves === 'merged';
const isOpen = (unit: Unit | undefined) => unit !== undefined && !isFinished(unit) && unit.shelved !== 'retired';

function statedLinks<Own>(unit: Unit<Own>, units: readonly Unit<Own>[], find: Find, { whyMissing }: Naming<Own>) {
  const links: Links = { needs: [], issues: [], unknown: [] };
  const problems: string[] = [];
  for (const written of unit.shelved === 'retired' ? [] : unit.dependsOn) {
    const [target, twin] = find(written);
    const issue = /^#(\d{1,15})$/.exec(written)?.[1];
    if (target !== undefined && twin === undefined) {
      if (units[target]?.shelved !== 'retired' && !links.needs.includes(target)) links.needs.push(target);
    } else if (isFinished(unit)) {
      continue;
    } else if (issue !== undefined) {
      links.issues.push({ number: Number(issue), certain: true });
    } else {
      const why = whyMissing?.(written);
      const remark = why ? ` (${why})` : '';
      const found = twin === undefined ? 'no unit' : 'several units';
      links.unknown.push(sanitize(written) + remark);
      problems.push(`${unit.id} depends on '${sanitize(written)}'${remark}, which names ${found}; correct the name`);
    }
  }
  return { links, problems };
}

function duplicateIds(units: readonly Unit[], groups: readonly number[][]): Linked['diagnostics'] {
  return groups.flatMap((group) => {
    const twins = group.flatMap((index) => units[index] ?? []);
    return twins.map(({ id, source }, at) => {
      const other = position(twins[at === 0 ? 1 : 0]?.source ?? source);
      const message = `${id} is also the id of ${other}; rename or remove one`;
      return { index: group[at] ?? 0, item: diagnostic('duplicate-id', source.file, source.line, message) };
    });
  });
}

/**
 * `Dialect.link` for a plan whose dependencies are plain names. A dependency on a retired unit is dropped. A finished
 * unit waits for nothing any more, so its other text and its dependencies that lead nowhere are ignored.
 */
export function linkByName<Own>(units: readonly Unit<Own>[], naming: Naming<Own> = {}): Linked {
  const { normalise = (name) => name.toLowerCase(), aliases = () => [], nameIn = (words) => words } = naming;
  const byId = groupBy(units.keys(), (index) => normalise(units[index]?.id ?? ''));
  const byAlias = groupBy(
    units.flatMap((unit, index) => [...new Set(aliases(unit).map(normalise))].map((name) => ({ name, index }))),
    ({ name }) => name,
  );
  const find: Find = (name) =>
    byId.get(normalise(name)) ?? byAlias.get(normalise(name))?.map(({ index }) => index) ?? [];

  const stated = units.map((unit) => statedLinks(unit, units, find, naming));
  const parents = units.map(({ parent }, index) => (parent ? find(parent).find((at) => at !== index) : undefined));
  const { edges, unknownRelations } = resolveRelations(
    units.map((unit) => (isOpen(unit) ? unit : { id: unit.id })),
    stated.map(({ links }) => links.needs),
    (words, from) => {
      const name = nameIn(words);
      // A parent and its child speak of each other all the time, and their order is settled.
      const isKin = (at: number) => parents[at] === from || parents[from] === at;
      return (name === null ? [] : find(name)).filter((at) => units[at]?.shelved !== 'retired' && !isKin(at));
    },
  );
  const unclearOf = unclearByHolder(unknownRelations);
  const duplicates = [...byId.values()].filter((group) => group.length > 1);

  const unknownNames = units.flatMap(({ source }, index) =>
    (stated[index]?.problems ?? []).map((message) => ({
      index,
      item: diagnostic('unknown-dependency', source.file, source.line, message),
    })),
  );
  const questions = byUnit(unknownRelations.filter(({ target }) => isOpen(units[target])).map(relationWarning));
  return {
    links: stated.map(({ links }, index) => ({
      parent: parents[index],
      unclear: unclearOf(index),
      ...links,
      needs: (isOpen(units[index]) ? edges[index] : undefined) ?? links.needs,
    })),
    duplicates,
    diagnostics: [...unknownNames, ...duplicateIds(units, duplicates), ...questions],
  };
}
