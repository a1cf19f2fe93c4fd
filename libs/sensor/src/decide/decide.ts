import { hintDivergence } from '@workflow-status/crash-recovery';
import type { Blocker, CrashVerdict } from '@workflow-status/envelope-schema';
import { flatten } from '@workflow-status/roadmap-parser';
import type { Assessment, JudgedUnit, Unit } from '../assessment.js';
import { present } from '../collections.js';
import type { Facts } from '../facts.js';
import { unitBlocker } from './blocker.js';
import { traceDependencies } from './dependencies.js';
import { findDependencyFaults } from './dependency-faults.js';
import { documentProblems } from './document-problems.js';
import { issueSignals } from './issue-signals.js';
import { judgeUnit } from './judge-unit.js';
import { chooseNext } from './next.js';
import { noProgressNote } from './no-progress.js';
import { productAudit } from './product-audit.js';
import { recover } from './recovery.js';
import { degradations, runBlockers, stateLedgerRemedy } from './run-blockers.js';
import { runNotes } from './run-notes.js';
import { unitNotes } from './unit-notes.js';

/** A unit in flight is never startable, so that two agents don't take the same one. */
function isStartable({ status, edges, blockers, step }: JudgedUnit, verdict: CrashVerdict): boolean {
  const unclaimed = status === 'defined' || status === 'planned';
  return unclaimed && edges.unmet.length === 0 && blockers.length === 0 && step.command !== null && verdict === 'CLEAN';
}

function reviewKitBlockers({ reviewKit }: Facts, checkedOut: JudgedUnit | undefined): Blocker[] {
  if (reviewKit?.decision !== 'fail') return [];
  return [
    unitBlocker(
      'gate',
      checkedOut?.id ?? 'review-kit',
      `the review kit's gate fails: ${reviewKit.reason}. See workflow-status reviews`,
    ),
  ];
}

/** The whole judgement of a run. It is pure: no I/O and no clock. */
export function decide(facts: Facts): Assessment {
  const dependencies = traceDependencies(facts);
  const faults = findDependencyFaults(facts.units, dependencies);
  const judged = dependencies.edges.flatMap((edges, index) => {
    const unit = facts.units[index];
    return unit ? judgeUnit(facts, unit, edges, faults.blockers.get(index) ?? []) : [];
  });
  const checkoutUnit = facts.git.sites[0]?.unit;
  const at = typeof checkoutUnit === 'number' ? checkoutUnit : -1;
  const kitBlockers = reviewKitBlockers(facts, judged[at]);
  judged[at]?.blockers.push(...kitBlockers);

  const recovery = recover(facts.git.sites, judged);
  // Rows are worst first, so the last one written for a unit is its worst.
  const verdicts = new Map(recovery.rows.toReversed().map(({ unit, verdict }) => [unit, verdict]));
  const frozen = stateLedgerRemedy(facts) === null;
  const units = judged.map((unit, index): Unit => {
    const verdict = verdicts.get(index) ?? 'CLEAN';
    return Object.assign(unit, { verdict, startable: frozen && isStartable(unit, verdict) });
  });

  const checkedOut = units[at] ?? null;
  const issues = facts.forge.kind === 'read' ? issueSignals(facts.forge.snapshot.issues) : null;
  const situation = {
    facts,
    units,
    checkedOut,
    recovery,
    issues,
    productAudit: productAudit(facts, units, dependencies.unresolved),
  };
  const next = chooseNext(situation);
  const ofRun = runBlockers(facts);
  const state = ofRun.length > 0 ? 'BLOCKED' : recovery.state;
  const hint = facts.hint && 'hint' in facts.hint ? facts.hint.hint : null;
  const divergence = hint && hintDivergence(hint, { state, recommended: next.command });
  const hintNotes = [noProgressNote(hint?.recommended ?? null, units), divergence].filter(present).map(flatten);

  return {
    ...situation,
    state,
    order: dependencies.graph.order.flatMap((index) => units[index] ?? []),
    blockers: [...ofRun, ...units.flatMap(({ blockers }) => blockers), ...(checkedOut ? [] : kitBlockers)],
    next,
    hint: hint && { divergence },
    degradations: degradations(facts),
    diagnostics: documentProblems(facts, units, faults.diagnostics),
    observations: [...runNotes(facts, units), ...unitNotes(units, facts), ...hintNotes],
  };
}
