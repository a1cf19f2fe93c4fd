// Holds that come from what a unit depends on.
import { formatList } from '../../util/words.js';
import { isGated, type Subject } from '../subject.js';
import type { HoldRule } from './rule.js';

/** A stacked unit, a design, and the review of a spec or plan need not wait for a dependency's merge. */
function mayGoAheadEarly(unit: Subject): boolean {
  const { command, status, inFlight, plan, stack, crash } = unit;
  // A merge that is half done is finished first, whatever else the unit waits for.
  if (stack || (crash?.resume && crash.on.worktree?.merging)) return true;
  return command !== null && (isGated(unit) || (status === 'idea' && !inFlight && !plan.policies.designWaits));
}

/** Whether its present action must wait for other units or issues. */
export const waitsForOthers = (unit: Subject): boolean => unit.schedule.waitsFor.length > 0 && !mayGoAheadEarly(unit);

export const unmetDependencies: HoldRule = (unit) => {
  const { waitsFor } = unit.schedule;
  if (waitsFor.length === 0) return null;
  return {
    code: 'dependency',
    later: mayGoAheadEarly(unit),
    standing: 'blocked',
    message: `waits for ${formatList(waitsFor)}`,
    source: unit.origins.dependencies,
  };
};

export const unconfirmedIssues: HoldRule = (unit) =>
  unit.dependencies.unconfirmedIssues.map(({ issue, why, remedy }) => ({
    code: 'unconfirmed-issue',
    later: mayGoAheadEarly(unit),
    standing: 'blocked',
    need: 'decide',
    message: `waits for ${issue.startsWith('#') ? 'issue ' : ''}${issue}, ${why}`,
    remedy,
    source: unit.origins.dependencies,
  }));

export const dependenciesConflict: HoldRule = ({ stack, origins, command }) =>
  stack?.conflict && command
    ? {
        code: 'dependencies-conflict',
        standing: 'blocked',
        message: `cannot be stacked, since ${stack.conflict.join(' and ')} conflict`,
        remedy: 'merge one of them first',
        source: origins.dependencies,
      }
    : null;

/** Words that we do not know may be a dependency, so they hold the unit as long as that could matter. */
export const unclearRelations: HoldRule = ({ merged, links, dependencies, origins }, { find }) =>
  (merged ? [] : (links.unclear ?? [])).flatMap(({ target, source, remedy }) => {
    const other = find(target);
    if (other.merged || other.unit.shelved === 'retired' || dependencies.needs.includes(target)) return [];
    return {
      code: 'unclear-relation',
      standing: 'needs-input',
      need: 'repair',
      message: `may depend on ${other.id}`,
      remedy,
      source: { ...source, branch: origins.dependencies.branch },
    };
  });

/** Building it there would change a branch that only waits for its merge. */
export const followUp: HoldRule = ({ follows, branch, command }) =>
  follows !== null && command
    ? {
        code: 'follow-up',
        standing: 'blocked',
        message: `waits for ${follows}, on whose branch it was added`,
        source: { branch: branch?.name },
      }
    : null;

/** The queue asks a person once for each issue, however many units wait for it. */
export const openIssues: HoldRule = (unit) =>
  (unit.merged ? [] : unit.dependencies.openIssues).map((issue) => ({
    code: 'open-issue',
    later: mayGoAheadEarly(unit),
    message: `waits for issue ${issue}`,
    remedy: `close issue ${issue}`,
    source: unit.origins.dependencies,
  }));
