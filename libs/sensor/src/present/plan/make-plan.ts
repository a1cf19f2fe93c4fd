import { unitsAt, type AssessedUnit, type Assessment } from '../../model/assessment.js';
import { cite } from '../../model/diagnostics.js';
import type { Reading } from '../../model/reading.js';
import { groupBy } from '../../util/collections.js';
import { formatList } from '../../util/words.js';
import { cwdOf, forgeNotes, runBlockersOf } from '../run.js';
import type { Plan, PlannedUnit, StartableUnit, UnscheduledUnit } from './plan.js';

const idsOf = (units: readonly AssessedUnit[]) => units.map(({ id }) => id);

function startableUnit(
  { id, facts, verdict: { offered, command }, schedule }: AssessedUnit,
  assessment: Assessment,
): StartableUnit[] {
  if (offered !== 'startable' || !command) return [];
  const freed = unitsAt(assessment, schedule.awaitedBy).filter(
    ({ schedule: { wave, waitsOn } }) => wave !== null && waitsOn.length === 1,
  );
  return [
    { id, command: command.text, ...cwdOf(facts, assessment.facts), unblocks: schedule.unblocks, frees: idsOf(freed) },
  ];
}

function unscheduledUnit(
  { id, facts, dependencies, schedule, verdict }: AssessedUnit,
  assessment: Assessment,
): UnscheduledUnit {
  const reason = schedule.stuck ?? 'dependency';
  if (reason === 'open-issue') {
    const [unconfirmed] = dependencies.unconfirmedIssues;
    const detail = unconfirmed
      ? `waits for ${unconfirmed.issue.startsWith('#') ? 'issue ' : ''}${unconfirmed.issue}, ${unconfirmed.why}`
      : `waits for open issue ${formatList(dependencies.openIssues)}`;
    return { id, reason, detail };
  }
  if (reason === 'dependency') {
    const awaited = unitsAt(assessment, schedule.waitsOn).filter((other) => other.schedule.wave === null);
    return { id, reason, detail: `waits for ${formatList(idsOf(awaited))}` };
  }
  const faults = reason === 'roadmap-fault' ? verdict.holds.filter(({ standing }) => standing === 'faulty') : [];
  const details = faults.flatMap(({ blocker }) => blocker?.detail ?? []);
  return { id, reason, detail: details.join('; ') || `${cite(facts.origins.status)}: ${verdict.step.why}` };
}

function plannedUnit(
  { id, facts, schedule: { wave, waitsFor }, verdict }: AssessedUnit,
  assessment: Assessment,
): PlannedUnit[] {
  const { standing, why, command, offered } = verdict;
  return wave === null
    ? []
    : [
        {
          id,
          wave,
          standing,
          why,
          command: command?.text ?? null,
          ...cwdOf(facts, assessment.facts),
          offered: offered !== null,
          waits_for: waitsFor,
        },
      ];
}

export function planOf(assessment: Assessment): Plan {
  const { units: all, overlaps, overlapsUnknown } = assessment;
  const units = all.flatMap((unit) => plannedUnit(unit, assessment)).sort((a, b) => a.wave - b.wave);
  const startable = all.flatMap((unit) => startableUnit(unit, assessment));
  const uncounted = startable.filter(({ unblocks }) => unblocks === null).map(({ id }) => id);
  return {
    waves: [...groupBy(units, ({ wave }) => wave).values()].map((wave) => wave.map(({ id }) => id)),
    critical_path: idsOf(unitsAt(assessment, assessment.criticalPath)),
    units,
    startable,
    unscheduled: all
      .filter(({ facts, schedule }) => !facts.merged && schedule.wave === null)
      .map((unit) => unscheduledUnit(unit, assessment)),
    overlaps,
    run_blockers: runBlockersOf(assessment),
    notes: [
      ...(uncounted.length > 0 ? [`the graph is too large to count what ${formatList(uncounted)} would unblock`] : []),
      ...(overlapsUnknown.length > 0
        ? [
            `overlaps with ${formatList(overlapsUnknown)} are unknown: there is no branch here with a merge base to compare`,
          ]
        : []),
      ...forgeNotes(assessment.facts),
    ],
  };
}

/** The unmerged units in waves that can run side by side, with the critical path and the branches that overlap. */
export const plan = ({ assessment }: Pick<Reading, 'assessment'>): Plan => planOf(assessment);
