// The evidence for where one unit stands, each piece with the place it was read.
import type { AssessedUnit, Assessment } from '../../model/assessment.js';
import { position } from '../../model/diagnostics.js';
import type { Facts, PlanFacts } from '../../model/facts.js';
import type { Citation } from '../../model/hold.js';
import { joinPath } from '../../model/paths.js';
import { reviewDetailsOf, type Evidence } from '../../model/reviews.js';
import type { UnitFacts } from '../../model/unit-facts.js';
import { countTasks } from '../../model/unit.js';
import { count, formatList } from '../../util/words.js';
import { openPhases } from '../envelope/unit-entry.js';
import { planOfUnit } from '../run.js';
import type { Fact, FactSource } from './explanation.js';

export function toSource(citation: Citation): FactSource {
  const { file = null, line = null, branch = null, commit = null, pr = null, url = null } = citation;
  return { file, line, branch, commit, pr, url };
}

const toFact = ({ text, source }: Evidence): Fact => ({ text, source: toSource(source) });

/** Its status and its dependencies, which may come from different copies. */
export function planFacts({ unit, origins }: UnitFacts): Fact[] {
  const needs = [...unit.dependsOn, ...(unit.unreadDependencies ?? [])];
  const { status, dependencies } = origins;
  const depends = `depends on ${formatList(needs, 10)}`;
  if (needs.length === 0) return [toFact({ text: unit.statusReason, source: status })];
  if (status.branch === dependencies.branch && position(status) === position(dependencies))
    return [toFact({ text: `${unit.statusReason} and ${depends}`, source: status })];
  return [toFact({ text: unit.statusReason, source: status }), toFact({ text: `it ${depends}`, source: dependencies })];
}

function* taskFacts(facts: UnitFacts): Generator<Evidence> {
  const { unit, merged, origins } = facts;
  const { branch } = origins.tasks;
  const { all, current } = openPhases(facts);
  const { done, total } = countTasks(unit);
  if (current) {
    const tasks = current.total > 0 ? `, with ${current.done} of ${count(current.total, 'task')} ticked` : '';
    const next = current.closed ? '' : `; ${current.id} is next${tasks}`;
    const closed = all.filter((phase) => phase.closed).length;
    yield { text: `${closed} of ${count(all.length, 'phase')} closed${next}`, source: { ...current.source, branch } };
  } else if (!merged && total > 0 && !unit.statusFromTasks) {
    yield { text: `${done} of ${count(total, 'task')} done`, source: { ...unit.tasks[0]?.source, branch } };
  }
}

function* branchFacts({ merged, branch }: UnitFacts, { git }: Facts): Generator<Evidence> {
  if (merged || !branch || branch.isDefault) return;
  const ahead = `${count(branch.commits.length, 'commit')} ahead of ${git.defaultBranch?.name ?? 'the default branch'}`;
  const unpushed = branch.unpushed > 0 ? ', not all pushed' : '';
  yield { text: `its branch is ${ahead}${unpushed}`, source: { branch: branch.name, commit: branch.tip } };
}

function* mergeFacts(
  { merge, pr, origins, shipped }: UnitFacts,
  { indexFiles }: PlanFacts,
  { forge }: Facts,
): Generator<Evidence> {
  if (merge === 'merged-by-row') {
    const proof = indexFiles.length > 0 ? 'its row done' : 'it finished';
    yield { text: `the default branch has ${proof}, which counts as merged`, source: origins.status };
  }
  if (merge === 'unproven') {
    const text =
      forge.kind === 'read'
        ? 'neither the forge nor the default branch shows it merged'
        : 'the default branch does not show it merged';
    yield { text, source: origins.status };
  }
  if (shipped) yield { text: `a commit on the default branch ${shipped.sign}`, source: { commit: shipped.commit } };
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

export function unitFacts({ facts, dependencies, crash }: AssessedUnit, assessment: Assessment): Fact[] {
  const { unit, merged, origins } = facts;
  const { evidence } = reviewDetailsOf(facts);
  const plan = planOfUnit(facts, assessment.facts);
  const fromRoot = ({ text, source }: Evidence) => ({
    text,
    source: { ...source, file: source.file && joinPath(plan.dir, source.file) },
  });
  const unreadable = merged ? [] : (unit.unreadable ?? []);
  const others: Evidence[] = [
    ...dependencies.openIssues.map((issue) => ({
      text: `the forge has issue ${issue} open`,
      source: origins.dependencies,
    })),
    ...evidence.receipt,
    ...[...taskFacts(facts)].map(fromRoot),
    ...evidence.findings,
    ...unreadable.map((file) =>
      fromRoot({ text: 'a ledger cannot be read', source: { file, branch: origins.tasks.branch } }),
    ),
    ...branchFacts(facts, assessment.facts),
    ...evidence.review,
    ...(crash ? [{ text: `${crash.verdict}: ${crash.evidence}`, source: { branch: crash.branch } }] : []),
    ...mergeFacts(facts, plan, assessment.facts),
    ...evidence.audit,
  ];
  return [...planFacts(facts), ...others.map(toFact)];
}
