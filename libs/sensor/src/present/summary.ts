import type { Assessment, Unit } from '../assessment.js';
import { count, some } from '../words.js';

/** `07`, or `fix #43`. */
function shortName({
  facts: {
    source: { row },
  },
}: Unit): string {
  return row.kind === 'fix' ? `fix #${row.number}` : row.numberText;
}

function progress(unit: Unit): string {
  const { status, review, audit, facts } = unit;
  const ledger = facts.documents?.phases;
  const at = status === 'in-progress' && ledger?.current ? ` at ${ledger.current.id}/${ledger.phases.length}` : '';
  const auditState =
    status === 'done' && audit.mergeReady !== null ? (audit.mergeReady ? ' and merge-ready' : ' awaiting audit') : '';
  return `${shortName(unit)} ${status}${at}${review.pending ? ' awaiting review' : auditState}`;
}

function group(units: readonly Unit[], one: string, many = one): string[] {
  if (units.length === 0) return [];
  const names = units.map(shortName);
  return [`${names.length > 3 ? `${names.length} units` : names.join(' and ')} ${units.length === 1 ? one : many}`];
}

function lead({ blockers, recovery, next }: Assessment): string {
  const ofRun = blockers.filter(({ scope }) => scope === 'run').map(({ id }) => id);
  if (ofRun.length > 0) return `Blocked on ${ofRun.join(' and ')}: `;
  if (recovery.verdict === 'CLEAN') return '';
  const where = recovery.rows[0]?.branch ?? 'the detached HEAD';
  return recovery.verdict === 'AMBIGUOUS'
    ? `A person must look at ${where}: `
    : `A turn was interrupted on ${next.branch ?? where}: `;
}

/** The state of the roadmap in one sentence. */
export function summarise(assessment: Assessment): string {
  const { units, next, issues, diagnostics } = assessment;
  const merged = (kind: string) => units.filter((unit) => unit.merged && unit.facts.source.row.kind === kind).length;
  const waiting = units.filter(({ status, merged, inFlight }) => !merged && !inFlight && status !== 'idea');
  const flying = units.filter(({ inFlight }) => inFlight).map(progress);
  const errors = diagnostics.filter(({ severity }) => severity === 'error').length;
  const clauses = [
    `${count(merged('feature'), 'feature')}${merged('fix') > 0 ? ` and ${count(merged('fix'), 'fix', 'fixes')}` : ''} merged`,
    ...(flying.length > 0 ? [flying.length > 3 ? `${flying.length} units in flight` : some(flying)] : []),
    ...group(
      units.filter(({ startable }) => startable),
      'startable',
    ),
    ...group(
      waiting.filter(({ gated, edges }) => gated && edges.unmet.length === 0),
      'gated',
    ),
    ...group(
      waiting.filter(({ edges }) => edges.unmet.length > 0),
      'blocked',
    ),
    ...group(
      units.filter(({ needsDesign }) => needsDesign),
      'needs design',
      'need design',
    ),
    ...(issues?.untriaged.length ? [`${count(issues.untriaged.length, 'issue')} pending triage`] : []),
    ...(errors > 0 ? [count(errors, 'document error')] : []),
  ];
  return `${lead(assessment)}${clauses.join(', ')}${next.reason === 'idle' ? `; ${next.why}` : ''}.`;
}
