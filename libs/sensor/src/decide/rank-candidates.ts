import type { NextReason } from '@workflow-status/envelope-schema';
import type { Assessment, Candidate, Unit } from '../assessment.js';
import { COMMANDS, DIALECTS } from '../dialects.js';
import { URGENCY_LABELS } from './issue-signals.js';
import { stateLedgerRemedy } from './run-blockers.js';

export type Situation = Pick<Assessment, 'facts' | 'units' | 'checkedOut' | 'recovery' | 'issues' | 'productAudit'>;

export interface Ranked extends Candidate {
  /** It deals with an issue that is labelled urgent or fix-next. */
  urgent?: boolean;
}

export interface Level {
  reason: NextReason;
  candidates: Ranked[];
}

const aboutNoUnit = (command: string, why: string): Ranked => ({ command, why, unit: null });

/** Each unit's own command. */
const stepsOf = (units: readonly Unit[]): Ranked[] =>
  units.flatMap((unit) =>
    unit.step.command === null ? [] : { command: unit.step.command, why: `${unit.id} ${unit.step.why}`, unit },
  );

const fixedIssues = ({
  facts: {
    source: { row },
  },
}: Unit) => (row.kind === 'fix' ? [row.number, ...row.issues] : []);

/** The urgent issues, most urgent first. */
const urgentIssues = ({ issues }: Situation) =>
  URGENCY_LABELS.flatMap((label) => issues?.urgent.filter((issue) => issue.label === label) ?? []);

function substrate({ facts }: Situation): Ranked[] {
  const remedy = stateLedgerRemedy(facts);
  if (remedy !== null)
    return [aboutNoUnit(remedy, `the repository-state ledger is ${facts.stateLedger.ledger?.status ?? 'missing'}`)];
  if (facts.git.problem) return [aboutNoUnit(COMMANDS.status, 'git cannot be read; ask again once that is repaired')];
  return facts.roadmapProblem === null
    ? []
    : [aboutNoUnit(COMMANDS.status, 'the roadmap cannot be read; ask again once that is repaired')];
}

function ambiguous({
  recovery: {
    rows: [worst],
  },
}: Situation): Ranked[] {
  if (worst?.verdict !== 'AMBIGUOUS') return [];
  return [
    aboutNoUnit(COMMANDS.status, `a person must look at ${worst.branch ?? 'the detached HEAD'} first: ${worst.cause}`),
  ];
}

function resumable({ recovery, units }: Situation): Ranked[] {
  return recovery.rows.flatMap(({ resumeCommand, branch, unit }) =>
    resumeCommand === null
      ? []
      : { command: resumeCommand, why: `a turn was interrupted on ${branch}`, unit: units[unit ?? -1] ?? null, branch },
  );
}

const canGoOn = ({ inFlight, edges, verdict }: Unit) => inFlight && edges.unmet.length === 0 && verdict === 'CLEAN';

function inFlight({ units, checkedOut }: Situation): Ranked[] {
  return stepsOf(units.filter(canGoOn).sort((a, b) => Number(b === checkedOut) - Number(a === checkedOut)));
}

function startable(situation: Situation): Ranked[] {
  const ready = situation.units.filter((unit) => unit.startable);
  const byIssue = new Map(ready.flatMap((unit) => fixedIssues(unit).map((issue) => [issue, unit] as const)));
  const urgent = new Set(urgentIssues(situation).flatMap(({ number }) => byIssue.get(number) ?? []));
  const others = (status: string) => ready.filter((unit) => unit.status === status && !urgent.has(unit));
  return [
    ...stepsOf([...urgent]).map((step) => ({ ...step, urgent: true })),
    ...stepsOf([...others('planned'), ...others('defined')]),
  ];
}

/** A unit with a fault in the roadmap is left out: its number may not even be its own. */
function gated({ units }: Situation): Ranked[] {
  const onlyGated = (unit: Unit) => unit.gated && unit.blockers.every(({ kind }) => kind === 'gate');
  return stepsOf(units.filter((unit) => onlyGated(unit) && unit.verdict === 'CLEAN' && !canGoOn(unit)));
}

function urgentWithoutFix(situation: Situation): Ranked[] {
  const { units, issues, facts } = situation;
  const hasRow = new Set(units.flatMap(fixedIssues));
  const untriaged = new Set(issues?.untriaged);
  return urgentIssues(situation)
    .filter(({ number }) => !hasRow.has(number) && !issues?.declined.has(number))
    .map(({ number, label }) => {
      const plan = DIALECTS[facts.dialect].plan({ kind: 'fix', id: `fix-${number}`, number: String(number) });
      const [command, lack] = untriaged.has(number)
        ? [COMMANDS.triageIssue(number), 'is untriaged']
        : [plan, 'has no fix yet'];
      return { ...aboutNoUnit(command, `issue #${number} is labelled ${label} and ${lack}`), urgent: true };
    });
}

const ideas = ({ units }: Situation) =>
  stepsOf(units.filter(({ needsDesign, verdict }) => needsDesign && verdict === 'CLEAN'));

const untriaged = ({ issues }: Situation) =>
  issues?.untriaged.map((number) => aboutNoUnit(COMMANDS.triageIssue(number), `issue #${number} is untriaged`)) ?? [];

const LEVELS: [NextReason, (situation: Situation) => Ranked[]][] = [
  ['blocking', substrate],
  ['blocking', ambiguous],
  ['in-flight', resumable],
  ['in-flight', inFlight],
  ['defined-feature', startable],
  ['defined-feature', gated],
  ['urgent-issue', urgentWithoutFix],
  ['idea', ideas],
  ['urgent-issue', untriaged],
];

/** The levels that have a candidate, best first. */
export function rankCandidates(situation: Situation): Level[] {
  return LEVELS.map(([reason, find]) => ({ reason, candidates: find(situation) })).filter(
    ({ candidates }) => candidates.length > 0,
  );
}
