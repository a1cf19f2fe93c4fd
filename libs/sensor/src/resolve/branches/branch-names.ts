// Which unit a branch's name gives it.
import { fillTemplate, type Conventions, type UnitNames } from '../../model/conventions.js';
import type { Dialect } from '../../model/dialect.js';
import { withoutPlanWord, withPlanWord } from '../../model/plan-names.js';
import type { Policies } from '../../model/policies.js';
import { comparableName } from '../../model/unit-names.js';
import type { Unit } from '../../model/unit.js';
import { groupBy, once, present } from '../../util/collections.js';

/**
 * How well a branch's name fits a unit, from worst to best.
 * - `slug`: the words are the unit's, and the number is not. It may have been renumbered.
 * - `number`: the number is the unit's, and the words are not.
 * - `similar`: the unit's number, and a longer or shorter form of its words.
 * - `exact`: the name can mean no other unit, whatever the plan was when the branch began.
 */
const CONFIDENCES = ['slug', 'number', 'similar', 'exact'] as const;

type Confidence = (typeof CONFIDENCES)[number];

export const isAtLeast = ({ confidence }: NameMatch, least: Confidence): boolean =>
  CONFIDENCES.indexOf(confidence) >= CONFIDENCES.indexOf(least);

export interface NameMatch {
  unit: Unit;
  confidence: Confidence;
  /** Another unit, whose slug follows the number. */
  namesake?: Unit;
}

export type BranchNamer = (branch: string) => NameMatch | null;

interface Context {
  dialect: Dialect;
  policies: Policies;
  conventions: Conventions;
  branchWord?: string | null;
}

/** Coding agents call the branch of a worktree `worktree-NAME`, and write a slash in that name as `+`. */
const withoutWorktreePrefix = (branch: string) =>
  branch.startsWith('worktree-') ? branch.slice('worktree-'.length).replaceAll('+', '/') : branch;

const lastSegment = (branch: string) => comparableName(branch.slice(branch.lastIndexOf('/') + 1));

/** A key such as PROJ-12 means the unit whatever surrounds it, which a bare number does not. */
export const letteredKeyOf = ({ key }: Unit): string | null =>
  key && /[a-z]/i.test(key) && /\d/.test(key) ? key : null;

/** How many words a key may have. */
const MAX_KEY_WORDS = 3;

/** Each run of words in a name, from the left and longest first: `a/b-1` gives `a-b-1`, `a-b`, `a`, `b-1`, `b` and `1`. */
function wordRuns(name: string): string[] {
  const words = name.split(/[-_/]/);
  return words.flatMap((_, start) =>
    Array.from({ length: MAX_KEY_WORDS }, (__, less) => words.slice(start, start + MAX_KEY_WORDS - less).join('-')),
  );
}

/** Whether a branch is a copy or a revert, and so belongs to no unit. A unit's own branch may be named like one. */
export function excludedBranches(units: readonly Unit[]): (branch: string | null) => boolean {
  const usual = once(() => new Set(units.map(({ branchName }) => branchName)));
  return (branch) =>
    branch !== null &&
    /^(?:backup\/|archive\/|revert-)/.test(branch) &&
    !usual().has(branch) &&
    !usual().has(branch.replace(/-\d+$/, ''));
}

const fill = (pattern: string, unit: UnitNames) => fillTemplate(pattern, (name) => unit[name as keyof UnitNames]);

function matchesGlob(name: string, glob: string): boolean {
  const [first = '', ...rest] = glob.split('*');
  const last = rest.pop();
  if (last === undefined) return name === glob;
  let at = first.length;
  for (const piece of rest) {
    const found = name.indexOf(piece, at);
    if (found < 0) return false;
    at = found + piece.length;
  }
  return name.startsWith(first) && name.length - last.length >= at && name.endsWith(last);
}

/** The config's patterns, and names with a `*` in the plan. The longest literal start wins. */
function patternFinder(units: readonly Unit[], patterns: readonly string[]): (branch: string) => Unit | undefined {
  const globs = units.flatMap((unit) =>
    [...patterns.map((pattern) => fill(pattern, unit)), ...(unit.branches ?? []).filter((name) => name.includes('*'))]
      .filter(present)
      .map((glob) => ({ unit, glob: comparableName(glob) })),
  );
  const byStart = groupBy(globs, ({ glob }) => glob.split('*', 1)[0]);
  return (branch) => {
    const name = comparableName(branch);
    for (let end = globs.length > 0 ? name.length : -1; end >= 0; end--) {
      const found = byStart.get(name.slice(0, end))?.find(({ glob }) => matchesGlob(name, glob));
      if (found) return found.unit;
    }
    return undefined;
  };
}

/** Finds the one unit that has a name. A name that several have finds none. */
function indexBy(units: readonly Unit[], nameOf: (unit: Unit) => string | null): (name: string) => Unit | undefined {
  const groups = once(() => groupBy(units, (unit) => comparableName(nameOf(unit) ?? '')));
  return (name) => {
    const [unit, twin] = name === '' ? [] : (groups().get(name) ?? []);
    return twin ? undefined : unit;
  };
}

/** `a-b-c` gives `a-b`, then `a`. */
const startsOf = (segment: string) =>
  [...segment.matchAll(/[-_]/g)].map(({ index }) => segment.slice(0, index)).reverse();

function fitsSlug(segment: string, { key, slug }: Unit): boolean {
  const [, number, words = ''] = /^(?:(\d+)-)?(.*)$/s.exec(segment) ?? [];
  const own = comparableName(slug);
  return (
    (number === undefined || number === comparableName(key ?? '')) && (words.startsWith(own) || own.startsWith(words))
  );
}

export function branchNamer(
  { dialect, policies, conventions, branchWord }: Context,
  units: readonly Unit[],
): BranchNamer {
  const byDialect = once(() => dialect.branchMatcher?.(units) ?? (() => null));
  const byPattern = once(() => patternFinder(units, conventions.branches));
  const declared = once(
    () => new Map(units.toReversed().flatMap((unit) => (unit.branches ?? []).map((name) => [name, unit] as const))),
  );
  const byId = indexBy(units, ({ id }) => id);
  const byKeyAndSlug = indexBy(units, ({ key, slug }) => key && slug && `${key}-${slug}`);
  const bySlug = indexBy(units, ({ slug }) => slug);
  const byUsualName = indexBy(units, ({ branchName }) => branchName);
  const byLetteredKey = indexBy(units, letteredKeyOf);
  const byKey = indexBy(policies.numberNamesBranch ? units : [], ({ key }) => key);

  function match(branch: string): NameMatch | null {
    const segment = lastSegment(branch);
    const starts = startsOf(segment);
    const own = units[byDialect()(branch) ?? -1] ?? byKey(/^\d+(?=-)/.exec(segment)?.[0] ?? '');
    const exact =
      declared().get(branch) ??
      (own?.branchName === branch ? own : undefined) ??
      byUsualName(comparableName(branch)) ??
      byPattern()(branch) ??
      byId(segment) ??
      byKeyAndSlug(segment) ??
      bySlug(segment) ??
      [segment, ...starts, ...wordRuns(comparableName(branch))].map(byLetteredKey).find(present);
    if (exact) return { unit: exact, confidence: 'exact' };
    const extended = starts.map(byKeyAndSlug).find(present) ?? byId(segment.replace(/-\d{1,2}$/, ''));
    const byWords = bySlug(/^\d+-(.+)$/s.exec(segment)?.[1] ?? '');
    const unit = own ?? extended ?? byWords;
    if (!unit) return null;
    if (unit === extended || (unit === own && fitsSlug(segment, unit))) return { unit, confidence: 'similar' };
    return { unit, confidence: unit === own ? 'number' : 'slug', namesake: byWords === unit ? undefined : byWords };
  }
  function matchInPlan(branch: string): NameMatch | null {
    const found = match(branch);
    const bare = found?.confidence === 'exact' ? null : withoutPlanWord(branch, branchWord);
    return (bare === null ? null : match(bare)) ?? found;
  }
  return (branch) => {
    const bare = withoutWorktreePrefix(branch);
    return matchInPlan(branch) ?? (bare === branch ? null : matchInPlan(bare));
  };
}

/** A name for a unit's new branch that the rules above give back to it, and that no branch has. */
export function freeBranchName(
  unit: Unit,
  { branches }: Conventions,
  taken: ReadonlySet<string | null>,
  branchWord?: string | null,
): string {
  if (unit.sharesBranch) return unit.branchName;
  const inPlan = (name: string | null) => name && withPlanWord(name, branchWord, taken);
  const patterns = [...(unit.branches ?? []), ...branches.map((pattern) => inPlan(fill(pattern, unit)))];
  const wanted = patterns.filter(present).map((name) => name.replaceAll('*', unit.slug || 'work'));
  // What the plan says is someone's text, and the name ends up in a command.
  const name = wanted.find((text) => /^[\w][\w./-]*$/.test(text) && !/\.\.|\/[./]|[./]$|\.lock$/.test(text));
  if (name !== undefined && !taken.has(name)) return name;
  for (let copy = 1; ; copy++) {
    const candidate = withPlanWord(copy === 1 ? unit.branchName : `${unit.branchName}-${copy}`, branchWord, taken);
    if (!taken.has(candidate)) return candidate;
  }
}
