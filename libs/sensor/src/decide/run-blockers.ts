import type { Blocker, Degradation } from '@workflow-status/envelope-schema';
import type { Facts } from '../model/facts.js';

const runBlocker = (id: string, detail: string): Blocker => ({ kind: 'substrate', id, scope: 'run', detail });

/** What stops every unit. With no plan at all, nothing else matters. */
export function runBlockers({ setup, forge, planProblem, git }: Facts): Blocker[] {
  return [
    ...(setup?.obstacle ? [runBlocker(setup.obstacle.id, setup.obstacle.detail)] : []),
    ...(forge.kind === 'failed' && !planProblem?.missing ? [runBlocker('forge', forge.failure.detail)] : []),
    ...(planProblem ? [runBlocker('roadmap', planProblem.message)] : []),
    ...(git.problem ? [runBlocker('git', git.problem.detail)] : []),
  ];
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
