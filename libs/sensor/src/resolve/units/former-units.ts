// A row may be removed once its unit has merged, and other rows still depend on it.
import type { Linked } from '../../model/dialect.js';
import { splitFullId } from '../../model/plan-names.js';
import type { Unit } from '../../model/unit.js';
import { SEARCH_DEPTH } from '../copies/copies.js';
import type { Run } from '../run.js';

/** How many versions of the plan are searched. */
const MAX_VERSIONS = 200;
const VERSIONS_AT_ONCE = 20;

const nameOf = ({ kind, key, identity }: Unit) => `${kind} ${key ?? identity}`;

/** Whether one of the first `count` units names something that is no unit, and not plainly an issue or in another plan. */
const hasLooseEnds = ({ links }: Linked, count: number) =>
  links
    .slice(0, count)
    .some(
      ({ unknown, issues }) => unknown.some((name) => !splitFullId(name)) || issues.some(({ certain }) => !certain),
    );

/** The default branch's last copy of each removed row that a dependency may mean. */
export async function findFormerUnits(
  { dialect, repo, repos }: Run,
  units: readonly Unit[],
  linked: Linked,
): Promise<Unit[]> {
  if (!repo?.defaultBranch || !dialect.indexFiles || !hasLooseEnds(linked, units.length)) return [];
  const commits = await repo.commitsTouching(repo.defaultBranch.tip, dialect.indexFiles, MAX_VERSIONS, {
    depth: SEARCH_DEPTH,
  });
  const replaced = commits.flatMap(({ parents }) => parents.slice(0, 1));
  const taken = new Set(units.map(nameOf));
  const former: Unit[] = [];
  let latest = linked;
  for (let at = 0; at < replaced.length && hasLooseEnds(latest, units.length); at += VERSIONS_AT_ONCE) {
    const versions = replaced.slice(at, at + VERSIONS_AT_ONCE).map((sha) => dialect.list(repo.documentsAt(sha)));
    const known = former.length;
    for (const unit of (await Promise.all(versions)).flatMap((version) => version.units)) {
      if (!taken.has(nameOf(unit))) former.push(unit);
      taken.add(nameOf(unit));
    }
    if (former.length > known) latest = dialect.link([...units, ...former], repos);
  }
  const needed = new Set(latest.links.slice(0, units.length).flatMap(({ needs }) => needs));
  return former.filter((_, index) => needed.has(units.length + index));
}
