// Holds that come from what the plan says about a unit.
import { cite } from '../../model/diagnostics.js';
import type { Subject } from '../subject.js';
import type { HoldRule } from './rule.js';

/** An agent asks for a person by parking its unit on its own branch, or in a status file. */
const asksForHelp = ({ merged, unit, branch, onDefault }: Subject) =>
  !merged &&
  unit.shelved === 'parked' &&
  (unit.statusFile !== undefined || (branch?.isDefault === false && onDefault?.shelved === null));

export const helpWanted: HoldRule = (subject) => {
  if (!asksForHelp(subject)) return null;
  const { unit, origins } = subject;
  const file = cite({ ...origins.shelving, line: null });
  // A status file may have said done before, and the plan's row does not.
  const handBack =
    unit.statusFile === undefined ? `change its status in ${file}` : `delete ${file}, or set it to done if it is built`;
  return {
    code: 'help-wanted',
    standing: 'needs-input',
    need: 'decide',
    message: `asks for help${unit.note === undefined ? '' : ` (${unit.note})`}`,
    remedy: `settle that, then ${handBack}`,
    source: origins.shelving,
  };
};

export const shelved: HoldRule = (subject) => {
  const { merged, unit, origins, awaited } = subject;
  if (merged || !unit.shelved || asksForHelp(subject)) return null;
  return {
    code: 'shelved',
    standing: 'shelved',
    need: awaited ? 'decide' : null,
    message: `is ${unit.shelved}`,
    remedy: awaited
      ? 'other units wait for it. Give it a status to take it up again, or remove the dependencies on it'
      : 'give it a status to take it up again',
    source: origins.shelving,
  };
};

export const defect: HoldRule = ({ merged, unit: { defect: found } }) =>
  found && !merged
    ? { code: 'defect', standing: 'faulty', need: 'repair', message: found.why, remedy: found.remedy }
    : null;

export const graphFaults: HoldRule = ({ faults, faulty, plan, origins }) =>
  faults.map(({ code, detail }) => ({
    code,
    later: !faulty,
    standing: 'faulty',
    need: 'repair',
    message: `needs its ${plan.policies.entryNoun === 'row' ? 'roadmap row' : 'description'} repaired`,
    remedy: detail,
    source: origins.dependencies,
    blocker: { kind: 'substrate', detail },
  }));

export const dormant: HoldRule = ({ dormant: isDormant, step, awaited, branch, origins }) => {
  if (!isDormant) return null;
  return {
    code: 'dormant',
    standing: 'dormant',
    need: awaited ? 'decide' : null,
    message: `${step.why}, and has long been untouched`,
    remedy: `${awaited ? 'other units wait for it. Take' : 'take'} it up again by naming it to next, or retire it`,
    source: branch ? { branch: branch.name, commit: branch.tip } : origins.status,
  };
};

export const notSelected: HoldRule = ({ command, selected, relevant }) => {
  if (!command || selected) return null;
  const remedy = 'a selected unit waits for it, so select it too';
  return {
    code: 'not-selected',
    need: relevant ? 'decide' : null,
    message: 'is left out by --only or --skip',
    remedy: relevant ? remedy : null,
    source: {},
  };
};

export const carried: HoldRule = ({ merged, carrier, schedule }) => {
  if (merged || carrier === null) return null;
  const waits = schedule.waitsFor.length > 0;
  return {
    code: 'carried',
    standing: 'blocked',
    need: waits ? null : 'repair',
    message: `is carried by ${carrier}`,
    // Nothing else will ever mark it done.
    remedy: waits ? null : 'that has merged, so mark it done',
  };
};
