// What stops every unit. This is the only place that says so.
import type { Degradation } from '@workflow-status/envelope-schema';
import type { RunHold } from '../../model/assessment.js';
import type { Facts } from '../../model/facts.js';
import type { RunHoldCode } from '../../model/hold.js';
import type { UnitFacts, UnitRef } from '../../model/unit-facts.js';
import { finderByRef } from '../../util/collections.js';

/** The facts of a run, with what stops it. */
export interface RunState {
  facts: Facts;
  /** Finds any unit of the run. */
  find(ref: UnitRef): UnitFacts;
  holds: RunHold[];
  /** Git, the plan or the forge could not be read. Any other hold of the run is one that an agent can lift. */
  partial: boolean;
}

function runHold(code: RunHoldCode, message: string, more: Partial<RunHold> = {}): RunHold {
  return {
    code,
    unit: null,
    message,
    source: {},
    remedy: null,
    setting: null,
    need: 'repair',
    standing: null,
    checking: false,
    blocker: { kind: 'substrate', detail: message },
    command: null,
    ...more,
  };
}

/** One plan that is broken, or not set up, stops the run only when no other plan can go on. */
function* runHolds({ plans, forge, git }: Facts): Generator<RunHold> {
  const [{ setup }, another] = plans;
  if (setup?.obstacle && !another) {
    const { code, detail, file, help, command } = setup.obstacle;
    yield runHold(code, detail, { source: { file }, remedy: help, need: null, command });
  }
  if (forge.kind === 'failed') yield runHold('forge', forge.failure.detail);
  const problems = plans.flatMap(({ problem }) => problem ?? []);
  if (problems.length === plans.length)
    yield runHold('roadmap', problems.map(({ message }) => message).join('; '), {
      source: { file: problems[0]?.file },
    });
  if (git.problem) yield runHold('git', git.problem.detail);
}

export function runOf(facts: Facts): RunState {
  const holds = [...runHolds(facts)];
  return {
    facts,
    find: finderByRef(facts.plans.flatMap(({ units }) => units)),
    holds,
    partial: holds.some(({ command }) => command === null),
  };
}

export function degradations({ git: { problem }, forge, hint }: Facts): Degradation[] {
  const list: Degradation[] = [];
  if (problem) {
    const code = problem.missingBinary ? 'unavailable-git-missing' : 'unavailable-git-unreadable';
    list.push({ source: 'git', code, detail: problem.detail });
  }
  if (forge.kind === 'failed') list.push({ source: 'forge', code: forge.failure.code, detail: forge.failure.detail });
  if (hint && 'degradation' in hint) list.push(hint.degradation);
  return list;
}
