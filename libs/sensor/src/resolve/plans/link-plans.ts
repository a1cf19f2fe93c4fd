// Dependencies from one plan to another. A dialect knows only its own units, so it leaves `ui:5` among the unknown ones.
import { sanitize } from '@workflow-status/roadmap-parser';
import { diagnostic, type Found } from '../../model/diagnostics.js';
import type { Links } from '../../model/dialect.js';
import type { PlanFacts } from '../../model/facts.js';
import { fullFolderName, splitFullId } from '../../model/plan-names.js';
import type { UnitFacts, UnitRef } from '../../model/unit-facts.js';
import { unitsNamed } from '../../model/unit-names.js';
import { groupBy, present, unique } from '../../util/collections.js';

/** In a note, the reader of relations has put a space after the colon. */
const FULL_ID_IN_NOTE = /(?<![\w./-])([\w./-]+): ?(#?\w(?:[\w.-]*\w)?)/g;

const NOT_READ = {
  why: 'whose plan is not being read',
  remedy: 'read both plans, with --plans or "plans" in the config',
};
const BROKEN = { why: 'whose plan cannot be read', remedy: 'repair that plan' };

/** Where a full id leads. One of the three is set. */
interface Target {
  unit?: UnitFacts;
  /** Why the units of its plan are not known. */
  unread?: typeof NOT_READ;
  /** What it names in place of one unit. */
  misses?: 'no unit' | 'several units';
}

interface Mention extends Target {
  from: UnitFacts;
  text: string;
  /** `stated` is in a list of dependencies. The others are the meanings of a note. */
  kind: 'stated' | 'dependsOn' | 'blocks' | 'unknown';
}

const goesBy = (folder: string, name: string) => `/${fullFolderName(folder).toLowerCase()}`.endsWith(`/${name}`);

/** Null for text that names no plan of the repository. @param folders Every folder with a plan, read or not. */
function targetOf(text: string, plans: readonly PlanFacts[], folders: readonly string[]): Target | null {
  const full = splitFullId(text);
  if (!full) return null;
  const named = plans.filter(({ name }) => name.toLowerCase() === full.plan);
  const meant = named.length > 0 ? named : plans.filter(({ folder }) => goesBy(folder, full.plan));
  if (meant.length === 0) return folders.some((folder) => goesBy(folder, full.plan)) ? { unread: NOT_READ } : null;
  if (meant.some(({ problem }) => problem)) return { unread: BROKEN };
  const [unit, twin] = meant.flatMap(({ units }) => unitsNamed(units, full.unit));
  return unit && !twin ? { unit } : { misses: twin ? 'several units' : 'no unit' };
}

function mentionsOf(from: UnitFacts, find: (text: string) => Target | null): Mention[] {
  const { links, merged, unit } = from;
  // A dialect may report several words that it could not read as one entry.
  const stated = links.unknown.flatMap((entry) => entry.split(' ')).map((text) => ({ text, kind: 'stated' as const }));
  const noted = (merged ? [] : (unit.relations ?? [])).flatMap(({ kind, text }) =>
    Array.from(text.matchAll(FULL_ID_IN_NOTE), ([, plan, name]) => ({ text: `${plan}:${name}`, kind })),
  );
  return (unit.shelved === 'retired' ? [] : [...stated, ...noted]).flatMap(({ text, kind }) => {
    const target = find(text);
    // In a note, `api: rename it` is a sentence, unless it names a unit or looks like the id of a dependency.
    const counts = target?.unit ?? (kind === 'stated' || (kind === 'dependsOn' && /:.*[\d-]/.test(text)));
    return target && counts ? { ...target, from, text, kind } : [];
  });
}

/** @param blockers Where other units say that they block this one. */
function linksWith(
  { id, links, origins }: UnitFacts,
  own: readonly Mention[],
  blockers: readonly Mention[],
): Links<UnitRef> {
  const targets = (...kinds: Mention['kind'][]) =>
    own
      .map(({ kind, unit }) => (kinds.includes(kind) && unit?.unit.shelved !== 'retired' ? unit : null))
      .filter(present);
  const withoutOwn = (entry: string) =>
    entry
      .split(' ')
      .filter((word) => !own.some(({ text }) => text === word))
      .join(' ');
  const unclear = targets('unknown').map((target) => ({
    target: target.ref,
    source: origins.dependencies,
    remedy: `${id} names ${target.id}, which may mean a dependency. List it as one, or put it after "See also"`,
  }));
  return {
    ...links,
    needs: unique([
      ...links.needs,
      ...[...targets('stated', 'dependsOn'), ...blockers.map(({ from }) => from)].map(({ ref }) => ref),
    ]),
    unknown: unique([
      ...links.unknown.map(withoutOwn).filter(Boolean),
      ...own.flatMap(({ text, misses }) => (misses ? text : [])),
    ]),
    outside: [
      ...(links.outside ?? []),
      ...own.flatMap(({ text, unread }) => (unread ? { name: text, ...unread } : [])),
    ],
    unclear: [...(links.unclear ?? []), ...unclear],
  };
}

function problemsOf({ from: { id, ref, origins }, text, misses }: Mention): Found[] {
  const { branch, file, line } = origins.dependencies;
  const message = `${id} depends on '${sanitize(text)}', which names ${misses} of that plan; correct the name`;
  return misses ? [{ branch, unit: ref, item: diagnostic('unknown-dependency', file, line, message) }] : [];
}

/** Whether a dialect's diagnostic quotes only these names, as dependencies that it could not follow. */
const reportsOnly = ({ item: { code, message } }: Found, names: ReadonlySet<string>) =>
  (code === 'unknown-dependency' || code === 'unreadable-dependency') &&
  /'([^']+)'/
    .exec(message)?.[1]
    ?.split(' ')
    .every((word) => names.has(word));

export function linkPlans(plans: readonly PlanFacts[], folders: readonly string[]): readonly PlanFacts[] {
  const find = (text: string) => targetOf(text, plans, folders);
  const mentions =
    folders.length > 1 || plans.length > 1
      ? plans.flatMap(({ units }) => units.flatMap((unit) => mentionsOf(unit, find)))
      : [];
  if (mentions.length === 0) return plans;
  const byUnit = groupBy(mentions, ({ from }) => from);
  const blockersOf = groupBy(
    mentions.filter(({ kind }) => kind === 'blocks'),
    ({ unit }) => unit,
  );
  const names = new Set(mentions.map(({ text }) => text));
  return plans.map((plan) => ({
    ...plan,
    units: plan.units.map((unit) =>
      byUnit.has(unit) || blockersOf.has(unit)
        ? { ...unit, links: linksWith(unit, byUnit.get(unit) ?? [], blockersOf.get(unit) ?? []) }
        : unit,
    ),
    diagnostics: [
      ...plan.diagnostics.filter((found) => !reportsOnly(found, names)),
      ...plan.units.flatMap((unit) => byUnit.get(unit) ?? []).flatMap(problemsOf),
    ],
  }));
}
