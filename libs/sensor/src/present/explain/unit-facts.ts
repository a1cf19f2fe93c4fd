// The evidence for where one unit stands, each piece with the place it was read.
import type { AssessedUnit, Evidence, MergeState } from '../../model/assessment.js';
import { position } from '../../model/diagnostics.js';
import type { Facts } from '../../model/facts.js';
import { countTasks } from '../../model/unit.js';
import { count, some } from '../../util/words.js';
import { openPhases } from '../envelope/unit-entry.js';
import type { Fact } from './explanation.js';

function toFact({ text, source }: Evidence): Fact {
  const { file = null, line = null, branch = null, commit = null, pr = null, url = null } = source;
  return { text, source: { file, line, branch, commit, pr, url } };
}

/** Its status and its dependencies, which may come from different copies. */
export function planFacts({ unit, facts: { origins } }: AssessedUnit): Fact[] {
  const needs = [...unit.dependsOn, ...(unit.unreadDependencies ?? [])];
  const { status, dependencies } = origins;
  const depends = `depends on ${some(needs, 10)}`;
  if (needs.length === 0) return [toFact({ text: unit.statusReason, source: status })];
  if (status.branch === dependencies.branch && position(status) === position(dependencies))
    return [toFact({ text: `${unit.statusReason} and ${depends}`, source: status })];
  return [toFact({ text: unit.statusReason, source: status }), toFact({ text: `it ${depends}`, source: dependencies })];
}

function* taskFacts(assessed: AssessedUnit): Generator<Evidence> {
  const { unit, merged, facts } = assessed;
  const { branch } = facts.origins.tasks;
  const { all, current } = openPhases(assessed);
  const { done, total } = countTasks(unit);
  if (current) {
    const tasks = current.total > 0 ? `, with ${current.done} of ${count(current.total, 'task')} ticked` : '';
    const next = current.closed ? '' : `; ${current.id} is next${tasks}`;
    const closed = all.filter((phase) => phase.closed).length;
    yield { text: `${closed} of ${count(all.length, 'phase')} closed${next}`, source: { ...current.source, branch } };
  } else if (!merged && total > 0 && !/\d/.test(unit.statusReason)) {
    yield { text: `${done} of ${count(total, 'task')} done`, source: { ...unit.tasks[0]?.source, branch } };
  }
}

function* branchFacts({ merged, facts: { branch } }: AssessedUnit, { git }: Facts): Generator<Evidence> {
  if (merged || !branch || branch.isDefault) return;
  const ahead = `${count(branch.commits.length, 'commit')} ahead of ${git.defaultBranch?.name ?? 'the default branch'}`;
  const unpushed = branch.unpushed > 0 ? ', not all pushed' : '';
  yield { text: `its branch is ${ahead}${unpushed}`, source: { branch: branch.name, commit: branch.tip } };
}

const PLAN_PROOFS: Partial<Record<MergeState, string>> = {
  'merged-by-row': 'the default branch has its row done, which counts as merged',
  unproven: 'neither the forge nor the default branch shows it merged',
};

function* mergeFacts({ merge, pr, facts }: AssessedUnit, { forge, dialect }: Facts): Generator<Evidence> {
  const proof = dialect.indexFiles ? PLAN_PROOFS[merge] : PLAN_PROOFS[merge]?.replace('its row done', 'it finished');
  if (proof) yield { text: proof, source: facts.origins.status };
  if (!pr) return;
  const { number, url, pull } = pr;
  const source = { pr: number, url, commit: pull?.headSha };
  if (!pull) {
    yield { text: forge.kind === 'read' ? 'the forge does not know its PR' : 'the state of its PR is unknown', source };
    return;
  }
  const ci = pull.ci === 'none' ? 'no CI' : `CI ${pull.ci ?? 'unknown'}`;
  yield { text: `its PR is ${pull.state}${pull.state === 'open' ? `, with ${ci}` : ''}`, source };
}

export function unitFacts(assessed: AssessedUnit, facts: Facts): Fact[] {
  const { unit, edges, crash, merged } = assessed;
  const { origins } = assessed.facts;
  const evidence = assessed.details().evidence();
  const unreadable = merged ? [] : (unit.unreadable ?? []);
  const others: Evidence[] = [
    ...edges.openIssues.map((issue) => ({ text: `the forge has issue ${issue} open`, source: origins.dependencies })),
    ...evidence.receipt,
    ...taskFacts(assessed),
    ...evidence.findings,
    ...unreadable.map((file) => ({ text: 'a ledger cannot be read', source: { file, branch: origins.tasks.branch } })),
    ...branchFacts(assessed, facts),
    ...evidence.review,
    ...(crash ? [{ text: `${crash.verdict}: ${crash.evidence}`, source: { branch: crash.branch } }] : []),
    ...mergeFacts(assessed, facts),
    ...evidence.audit,
  ];
  return [...planFacts(assessed), ...others.map(toFact)];
}
