import { analyseGraph } from '@workflow-status/roadmap-parser';
import type { Dependencies } from '../../model/assessment.js';
import type { ForgeFacts } from '../../model/facts.js';
import type { UnitFacts, UnitRef } from '../../model/unit-facts.js';
import { finderByRef, pick } from '../../util/collections.js';
import type { PlannedUnit } from '../subject.js';

/** `dropped`: closed without being completed. `absent`: it was looked up and does not exist. `unasked`: a snapshot that does not say. `unknown`: no forge. */
type IssueState = 'open' | 'closed' | 'dropped' | 'absent' | 'unasked' | 'unknown';

export function issueStates(forge: ForgeFacts): (number: number) => IssueState {
  if (forge.kind !== 'read') return () => 'unknown';
  const { issues, pulls, askedIssues } = forge.snapshot;
  return (number) => {
    const issue = issues.find((item) => item.number === number);
    if (issue) return issue.stateReason && issue.stateReason !== 'completed' ? 'dropped' : issue.state;
    if (!askedIssues?.includes(number)) return 'unasked';
    const pull = pulls.find((item) => item.number === number);
    if (!pull) return 'absent';
    return pull.state === 'merged' ? 'closed' : 'open';
  };
}

/** The numbers among a unit's dependencies that hold it back, since nothing shows them to be issues. */
export function doubtfulIssues({ links }: UnitFacts, stateOf: (number: number) => IssueState) {
  return links.issues
    .map(({ number, certain }) => ({ text: certain ? `#${number}` : String(number), state: stateOf(number), certain }))
    .filter(({ state, certain }) => state === 'absent' || (state === 'unknown' && !certain));
}

const UNCONFIRMED: Partial<Record<IssueState, { why: string; remedy: string }>> = {
  unknown: {
    why: 'whose state is unknown, since no forge was read',
    remedy: 'read the forge, or remove the dependency',
  },
  unasked: { why: 'which the forge snapshot lacks', remedy: 'take a new snapshot, or remove the dependency' },
  dropped: { why: 'which was closed without being completed', remedy: 'remove the dependency, or retire the unit' },
};

/** A unit whose work is all on the default branch holds no other back, even if it still has to be archived. */
const meetsDependency = ({ merged, status, onDefault }: UnitFacts) =>
  merged || (onDefault?.proves === 'usable' && status === 'done');

/** One branch may build a chain of units before any of them merges. Then only what lies beyond the chain is needed. */
function needsBeyondBranch({ links, branch }: UnitFacts, find: (ref: UnitRef) => UnitFacts): UnitRef[] {
  if (!branch) return links.needs;
  const isDoneHere = (other: UnitFacts) => !other.merged && other.status === 'done' && other.branch?.id === branch.id;
  const needs = new Set(links.needs);
  for (const need of needs)
    if (isDoneHere(find(need))) for (const further of find(need).links.needs) needs.add(further);
  return [...needs].filter((need) => !isDoneHere(find(need)));
}

export interface DependencyGraph {
  dependenciesOf(ref: UnitRef): Dependencies;
  /** Dependencies first. */
  order: UnitRef[];
  /** `path` is one way round, with its first unit at both ends. */
  cycles: { members: UnitRef[]; path: UnitRef[] }[];
}

export function traceDependencies(units: readonly PlannedUnit[], forge: ForgeFacts): DependencyGraph {
  const find = finderByRef(units);
  const isSettled = (unit: PlannedUnit) => unit.plan.policies.directDependenciesOnly && meetsDependency(unit);
  const needs = units.map((unit) => {
    if (isSettled(unit)) return [];
    return unit.plan.policies.dependenciesMergeFirst ? unit.links.needs : needsBeyondBranch(unit, find);
  });
  const positions = new Map(units.map(({ ref }, index) => [ref, index]));
  const edges = needs.map((refs) => refs.flatMap((ref) => positions.get(ref) ?? []));
  const graph = analyseGraph(edges, units.map(meetsDependency));
  const refsAt = (indexes: readonly number[]) => pick(units, indexes).map(({ ref }) => ref);
  const stateOf = issueStates(forge);

  const all = units.map((unit, index) => {
    const { links, merged, status } = unit;
    const unmetUnits = pick(units, graph.unmet(index));
    const openIssues = links.issues
      .filter(({ number }) => stateOf(number) === 'open')
      .map(({ number }) => `#${number}`);
    // Nothing hangs on what a merged unit once waited for, so an offline run does not doubt it.
    const doubts = doubtfulIssues(unit, stateOf).filter(({ state }) => state === 'absent' || !merged);
    const unknown = isSettled(unit) ? [] : [...links.unknown, ...doubts.map(({ text }) => text)];
    const doubted = (merged ? [] : links.issues).flatMap(({ number, certain }) => {
      const doubt = certain || stateOf(number) !== 'unknown' ? UNCONFIRMED[stateOf(number)] : undefined;
      return doubt ? { issue: `#${number}`, ...doubt } : [];
    });
    const outside = (merged ? [] : (links.outside ?? [])).map(({ name, ...doubt }) => ({ issue: name, ...doubt }));
    const unconfirmedIssues = [...doubted, ...outside];
    const unmet = [
      ...unmetUnits.map(({ id }) => id),
      ...openIssues,
      ...unconfirmedIssues.map(({ issue }) => issue),
      ...unknown,
    ];
    const dependencies: Dependencies = {
      needs: needs[index] ?? [],
      unmetUnits: unmetUnits.map(({ ref }) => ref),
      openIssues,
      unconfirmedIssues,
      unknown,
      unmet,
      blocked: !merged && status !== 'idea' && unmet.length > 0,
      meetsOthers: meetsDependency(unit),
    };
    return { ref: unit.ref, dependencies };
  });
  const byRef = finderByRef(all);
  return {
    dependenciesOf: (ref) => byRef(ref).dependencies,
    order: refsAt(graph.order),
    cycles: graph.cycles.map(({ members, path }) => ({ members: refsAt(members), path: refsAt(path) })),
  };
}
