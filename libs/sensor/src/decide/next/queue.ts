// What can run now and side by side, what waits for a person, and who is working.
import type { Need } from '../../model/action.js';
import type {
  AssessedUnit,
  Assessment,
  Assignment,
  Candidate,
  Errand,
  Outlook,
  Queue,
} from '../../model/assessment.js';
import { groupBy, present } from '../../util/collections.js';
import { some } from '../../util/words.js';
import { chainOf, isRootCause } from '../graph/waves.js';
import { isDirty } from '../unit/own-branch.js';
import { candidateFor, rankCandidates, urgentWithoutFix } from './rank.js';
import { isAwaited, isSetAside } from './recommend.js';

const isAssignment = (candidate: Candidate): candidate is Assignment =>
  candidate.action !== null && candidate.command !== null;

/** One item for each unit or issue, and for each branch, since a branch has room for one agent. */
function sideBySide(candidates: readonly Candidate[]): Assignment[] {
  const taken = new Set<unknown>();
  return candidates.filter(isAssignment).filter(({ unit, action, branch }) => {
    const claims = [unit ?? action.issue, branch].filter(present);
    if (claims.some((claim) => taken.has(claim))) return false;
    for (const claim of claims) taken.add(claim);
    return true;
  });
}

/** What a unit needs of a person, with the reason. */
function needOf(unit: AssessedUnit, wanted: boolean): [Need, string] | null {
  const { id, standing, why, step, crash, stranded, waitsFor, blockers } = unit;
  if (unit.busy) return null;
  if (crash && !crash.resume) return ['recover', `${id} ${why}: ${crash.cause ?? crash.evidence}`];
  if (stranded) return ['recover', `${id} is merged, but ${stranded.name} has later commits that are stranded`];
  if (unit.merged || unit.turn) return null;
  if (isSetAside(unit))
    return wanted
      ? ['decide', `${id} ${why}${unit.awaitedBy.length > 0 ? ', and other units wait for it' : ''}`]
      : null;
  if (standing === 'faulty') return ['repair', `${id} ${why}: ${unit.faults[0]?.detail ?? unit.unit.defect?.remedy}`];
  const dirty = waitsFor.length > 0 ? unit.facts.branches.find(isDirty) : undefined;
  if (dirty) return ['recover', `${id} ${why}, but has uncommitted work on ${dirty.name ?? 'a detached HEAD'}`];
  // What is wrong in the files of a unit that has not begun can wait as long as the unit does.
  if (waitsFor.length > 0 && !unit.inFlight && !unit.pr) return null;
  if (step.verb === undefined && step.blocker) return [step.need ?? 'decide', `${id} ${why}: ${step.blocker.detail}`];
  if (waitsFor.length > 0) return null;
  if (step.verb !== undefined) {
    if (!unit.command) return [step.verb, `${id} ${why}`];
    return blockers[0] ? ['repair', `${id} ${why}: ${blockers[0].detail}`] : null;
  }
  // The unit that carried it has merged, and nothing else will ever mark it done.
  if (standing === 'blocked') return ['repair', `${id} ${why}, which has merged: mark it done`];
  return step.need && [step.need, `${id} ${why}`];
}

function errandFor(unit: AssessedUnit, wanted: boolean): Errand[] {
  const [need, why] = needOf(unit, wanted) ?? [];
  const branch = unit.crash?.on ?? unit.stranded ?? unit.facts.branch;
  return need && why ? [{ subject: unit.id, unit, need, why, since: branch?.date ?? null }] : [];
}

const aboutNoUnit = (subject: string | null, need: Need, why: string, since: string | null = null): Errand => ({
  subject,
  unit: null,
  need,
  why,
  since,
});

function awaitedIssues(units: readonly AssessedUnit[], { busy }: Assessment): Errand[] {
  const waits = units.flatMap((unit) => (unit.merged ? [] : unit.edges.openIssues.map((issue) => ({ issue, unit }))));
  return [...groupBy(waits, ({ issue }) => issue)]
    .filter(([issue]) => !busy.some(({ unit }) => unit === issue))
    .map(([issue, own]) =>
      aboutNoUnit(issue, 'decide', `issue ${issue} is open, and holds back ${some(own.map(({ unit }) => unit.id))}`),
    );
}

function errandsOfRun(assessment: Assessment): Errand[] {
  const { units, recovery } = assessment;
  const errands = [
    ...recovery.rows
      .filter(({ unit, verdict }) => unit === null && verdict === 'AMBIGUOUS')
      .map(({ branch, cause, on }) =>
        aboutNoUnit(null, 'recover', `a person must look at ${branch ?? 'the detached HEAD'}: ${cause}`, on.date),
      ),
    ...units.flatMap((unit) => errandFor(unit, isSetAside(unit) && isAwaited(unit, units))),
    ...awaitedIssues(
      units.filter((unit) => !isSetAside(unit)),
      assessment,
    ),
    ...urgentWithoutFix(assessment).flatMap(({ action, command, why }) =>
      action && !command ? aboutNoUnit(`#${action.issue}`, action.verb, why) : [],
    ),
  ];
  const isUrgent = ({ need }: Errand) => Number(need === 'recover');
  return errands.sort((a, b) => isUrgent(b) - isUrgent(a));
}

/** Only the setup can be mended by an agent. Any other blocker of the run means that the answer is partial. */
const isBlind = ({ blockers, facts }: Assessment) =>
  blockers.some(({ scope, id }) => scope === 'run' && id !== facts.setup?.obstacle?.id);

const isChecking = ({ standing, pr }: AssessedUnit) => standing === 'awaiting-merge' && pr?.pull?.ci === 'pending';

function outlookOf(assessment: Assessment, { work, waiting, busy, checking }: Omit<Queue, 'outlook'>): Outlook {
  if (isBlind(assessment)) return 'blocked';
  if (work.length > 0) return 'work';
  if (busy.length > 0 || checking.length > 0) return 'wait';
  return waiting.length > 0 ? 'person' : 'done';
}

/** A unit that waits for others needs a person only if every root cause does. */
function outlookBehind(unit: AssessedUnit, { units }: Assessment): Outlook {
  const causes = [...chainOf(unit, units).keys()].filter(isRootCause);
  const needsPerson = (cause: AssessedUnit) => cause.hold === 'open-issue' || needOf(cause, true) !== null;
  return causes.every(needsPerson) ? 'person' : 'wait';
}

function offeredWork(assessment: Assessment, only: AssessedUnit | null): Assignment[] {
  if (isBlind(assessment)) return [];
  const ranked = rankCandidates(assessment).flatMap(({ candidates }) => candidates);
  if (assessment.facts.setup?.obstacle) return sideBySide(ranked.slice(0, 1));
  if (!only) return sideBySide(ranked);
  // A dormant unit is offered when it is asked for by name.
  const woken = only.standing === 'dormant' && only.waitsFor.length === 0;
  return sideBySide(woken ? [candidateFor(only)] : ranked.filter(({ unit }) => unit === only));
}

/** @param only The unit that the asker is concerned with; null for the whole plan. */
export function queueOf(assessment: Assessment, only: AssessedUnit | null = null): Queue {
  const units = only ? [only] : assessment.units;
  const work = offeredWork(assessment, only);
  const ownErrands = (unit: AssessedUnit) =>
    work.some((item) => item.unit === unit)
      ? []
      : [...errandFor(unit, unit.unit.shelved !== 'retired'), ...awaitedIssues([unit], assessment)];
  // What a partial reading seems to ask of a person may be wrong.
  const waiting = isBlind(assessment) ? [] : only ? ownErrands(only) : errandsOfRun(assessment);
  const listed = new Set([...work, ...waiting].map(({ unit }) => unit));
  const lists = {
    work,
    waiting,
    busy: assessment.busy.filter(({ index }) => !only || index === only.index),
    blocked: units.filter((unit) => unit.waitsFor.length > 0 && !listed.has(unit) && !unit.busy && !isSetAside(unit)),
    checking: units.filter(isChecking),
  };
  const outlook = outlookOf(assessment, lists);
  const behind = only && only.waitsOn.length > 0 && only.unit.shelved !== 'retired' && outlook === 'done';
  return { ...lists, outlook: behind ? outlookBehind(only, assessment) : outlook };
}
