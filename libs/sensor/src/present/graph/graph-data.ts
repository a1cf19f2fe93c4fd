// The assessment as the plain data that graph-page draws.
import type { Details, Explanation, Graph, Unit } from '@workflow-status/graph-page';
import { sanitize } from '@workflow-status/roadmap-parser';
import type { AssessedUnit, Assessment } from '../../model/assessment.js';
import type { Reading } from '../../model/reading.js';
import { createExplainer } from '../explain/explain.js';
import { sourceText } from '../explain/source-text.js';
import { planOf } from '../plan/make-plan.js';
import { statusText } from '../report/unit-table.js';
import { runBlockersOf } from '../run.js';
import { BADGES } from '../text/standings.js';

const placesOf = (units: readonly AssessedUnit[]) => units.map(({ index }) => index);

function detailOf(unit: AssessedUnit): string {
  const { pr } = unit;
  if (pr) return `#${pr.number}${pr.pull?.state === 'open' && pr.pull.ci === 'red' ? ' CI red' : ''}`;
  return unit.merged ? '' : statusText(unit).replace(/^in-progress /, '');
}

function unitOf(unit: AssessedUnit): Unit {
  const { id, standing, merged, wave, edges, waitsOn, awaitedBy } = unit;
  const { title, kind, key } = unit.unit;
  return {
    id: sanitize(id),
    short: kind === 'fix' ? `#${key}` : sanitize(key ?? id),
    title: sanitize(title),
    detail: detailOf(unit),
    standing,
    merged,
    underWay: unit.inFlight || unit.crash !== null,
    wave,
    needs: edges.needs,
    waitsOn,
    awaitedBy,
    outside: [...edges.openIssues, ...edges.unknown],
  };
}

export function graphOf({ envelope, assessment, conclusion: { next, command } }: Reading): Graph {
  const { state, units, order, criticalPath } = assessment;
  return {
    state,
    summary: envelope.summary,
    next: { command: next.reason === 'idle' ? null : command.text, why: next.why, branch: next.branch?.name ?? null },
    blockers: runBlockersOf(assessment),
    looks: BADGES,
    units: units.map(unitOf),
    order: placesOf(order),
    criticalPath: placesOf(criticalPath),
  };
}

export function detailsOf(assessment: Assessment): Details {
  const { startable, units, overlaps, unscheduled, notes } = planOf(assessment);
  const explainer = createExplainer(assessment);
  function explain(place: number): Explanation {
    const { status, why, chain, steps, notes } = explainer(assessment.units[place] as AssessedUnit);
    const [own, ...awaited] = chain;
    return {
      status,
      why,
      facts: (own?.facts ?? []).map(({ text, source }) => ({ text, where: sourceText(source), url: source.url })),
      awaited: awaited.map(({ id, standing, why, root_cause }) => ({
        id,
        look: BADGES[standing],
        why,
        rootCause: root_cause,
      })),
      steps,
      notes,
    };
  }
  const plan = {
    startable,
    forPeople: units.filter(({ standing }) => standing === 'needs-input' || standing === 'awaiting-merge'),
    overlaps: overlaps.map(({ branches, files }) => ({ branches: branches.map(({ branch }) => branch), files })),
    unscheduled,
    notes,
  };
  return { plan, explain };
}
