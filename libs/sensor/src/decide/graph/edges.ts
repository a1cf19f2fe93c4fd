import { analyseGraph, type GraphAnalysis } from '@workflow-status/roadmap-parser';
import type { Edges, UnitState } from '../../model/assessment.js';
import type { Facts, ForgeFacts } from '../../model/facts.js';

/** `absent`: it was looked up and does not exist. `unasked`: a snapshot that does not say. `unknown`: no forge. */
type IssueState = 'open' | 'closed' | 'absent' | 'unasked' | 'unknown';

export function issueStates(forge: ForgeFacts): (number: number) => IssueState {
  if (forge.kind !== 'read') return () => 'unknown';
  const { issues, pulls, askedIssues } = forge.snapshot;
  return (number) => {
    const issue = issues.find((item) => item.number === number);
    if (issue) return issue.state;
    if (!askedIssues?.includes(number)) return 'unasked';
    const pull = pulls.find((item) => item.number === number);
    if (!pull) return 'absent';
    return pull.state === 'merged' ? 'closed' : 'open';
  };
}

/** The numbers among a unit's dependencies that hold it back, since nothing shows them to be issues. */
export function doubtfulIssues({ facts: { links } }: UnitState, stateOf: (number: number) => IssueState) {
  return links.issues
    .map(({ number, certain }) => ({ text: certain ? `#${number}` : String(number), state: stateOf(number), certain }))
    .filter(({ state, certain }) => state === 'absent' || (state === 'unknown' && !certain));
}

/** A unit whose work is all on the default branch holds no other back, even if it still has to be archived. */
const meetsDependency = ({ merged, status, facts }: UnitState) =>
  merged || (facts.onDefault?.proves === 'usable' && status === 'done');

/** Without a process, one branch may take a chain of units to the end before any of them merges. */
function needsBeyondBranch({ facts: { links, branch } }: UnitState, states: readonly UnitState[]): number[] {
  if (!branch) return links.needs;
  const isDoneHere = (index: number) => {
    const { merged, status, facts } = states[index] ?? {};
    return !merged && status === 'done' && facts?.branch === branch;
  };
  const needs = new Set(links.needs);
  for (const need of needs)
    if (isDoneHere(need)) for (const further of states[need]?.facts.links.needs ?? []) needs.add(further);
  return [...needs].filter((need) => !isDoneHere(need));
}

export function traceEdges(
  states: readonly UnitState[],
  { dialect, forge }: Facts,
): { graph: GraphAnalysis; edges: Edges[] } {
  const met = states.map(meetsDependency);
  const needs = states.map((state, index) => {
    if (dialect.directDependenciesOnly && met[index]) return [];
    return dialect.process ? state.facts.links.needs : needsBeyondBranch(state, states);
  });
  const graph = analyseGraph(needs, met);
  const stateOf = issueStates(forge);

  const edges = states.map((state, index): Edges => {
    const { links } = state.facts;
    const settled = dialect.directDependenciesOnly && met[index];
    const unmetUnits = graph.unmet(index);
    const openIssues = links.issues
      .filter(({ number }) => stateOf(number) === 'open')
      .map(({ number }) => `#${number}`);
    // Nothing hangs on what a merged unit once waited for, so an offline run does not doubt it.
    const doubts = doubtfulIssues(state, stateOf).filter((issue) => issue.state === 'absent' || !state.merged);
    const unknown = settled ? [] : [...links.unknown, ...doubts.map(({ text }) => text)];
    const unmet = [...unmetUnits.map((other) => states[other]?.id ?? ''), ...openIssues, ...unknown];
    return { needs: needs[index] ?? [], unmetUnits, openIssues, unknown, unmet };
  });
  return { graph, edges };
}
