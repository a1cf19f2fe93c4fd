import type { Blocker, Degradation } from '@workflow-status/envelope-schema';
import { present } from '../collections.js';
import { COMMANDS, DIALECTS } from '../dialects.js';
import type { Facts } from '../facts.js';
import { runBlocker } from './blocker.js';

/** The command that lifts the repository-state gate, or null when it is open. */
export function stateLedgerRemedy({ stateLedger: { ledger, required }, dialect }: Facts): string | null {
  if (!ledger) return (required ?? DIALECTS[dialect].needsStateLedger) ? COMMANDS.discoverState : null;
  if (ledger.status === 'frozen') return null;
  return ledger.status === 'contradicted' ? COMMANDS.resolveState(ledger.contradictionId) : COMMANDS.discoverState;
}

export function runBlockers(facts: Facts): Blocker[] {
  const { stateLedger, forge, roadmapProblem, git } = facts;
  return [
    stateLedgerRemedy(facts) === null
      ? null
      : runBlocker('repository-state', `repository-state ledger is ${stateLedger.ledger?.status ?? 'missing'}`),
    forge.kind === 'failed' ? runBlocker('forge', forge.failure.detail) : null,
    roadmapProblem === null ? null : runBlocker('roadmap', roadmapProblem),
    git.problem && runBlocker('git', git.problem.detail),
  ].filter(present);
}

export function degradations({ git: { problem }, forge, hint }: Facts): Degradation[] {
  const list: Degradation[] = [];
  if (problem)
    list.push({
      source: 'git',
      code: problem.missingBinary ? 'unavailable-git-missing' : 'unavailable-git-unreadable',
      detail: problem.detail,
    });
  if (forge.kind === 'failed') list.push({ source: 'forge', code: forge.failure.code, detail: forge.failure.detail });
  if (hint && 'degradation' in hint) list.push(hint.degradation);
  return list;
}
