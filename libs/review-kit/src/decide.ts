import type { Tree } from './fingerprint.js';
import type { Standing } from './judge.js';
import type { Obligation } from './obligation.js';
import { verdictClass } from './vocabulary.js';

/** `unknown` means that the kit's answer depends on something that this library does not read. */
export type Decision = 'pass' | 'fail' | 'unknown';

export interface Ruling {
  decision: Decision;
  reason: string;
}

export interface GateFacts {
  obligation: Obligation;
  /** Null when they cannot be listed. */
  plans: readonly string[] | null;
  tree: Tree['state'];
  standings: readonly Standing[];
  excused: readonly unknown[];
}

const pass = (reason: string): Ruling => ({ decision: 'pass', reason });
const fail = (reason: string): Ruling => ({ decision: 'fail', reason });
const unknown = (reason: string): Ruling => ({ decision: 'unknown', reason });

const says = ({ state, deciding }: Standing, kind: 'ship' | 'negative'): boolean =>
  state === 'current' && verdictClass(deciding?.fields['verdict']) === kind;

export const isVeto = (standing: Standing): boolean => says(standing, 'negative');

const names = (standings: readonly Standing[]): string => standings.map(({ backend }) => backend).join(' and ');
const states = (standings: readonly Standing[]): string =>
  standings.map(({ backend, state }) => `${backend}: ${state}`).join(', ');

function weighReceipts({ obligation, standings, excused }: GateFacts): Ruling {
  const vetoes = standings.filter(isVeto);
  if (vetoes.length > 0) return fail(`${names(vetoes)} vetoed the uncommitted changes`);
  const unclear = standings.filter(({ state }) => state === 'unrecognized-verdict');
  if (unclear.length > 0) return fail(`the verdict of ${names(unclear)} is not one that the kit recognises`);
  const shipped = standings.filter((standing) => says(standing, 'ship'));
  if (shipped.length === 0) return fail(`no review covers the uncommitted changes (${states(standings)})`);
  const others = obligation.needsAll ? standings.filter((standing) => !shipped.includes(standing)) : [];
  const owed = others.filter(({ backend }) => !excused.includes(backend));
  if (owed.length > 0) return fail(`every backend must review the uncommitted changes (${states(owed)})`);
  const degraded = others.length > 0 ? `, and a degrade record excuses ${names(others)}` : '';
  return pass(`${names(shipped)} approved the uncommitted changes${degraded}`);
}

export function decide(facts: GateFacts): Ruling {
  if (facts.obligation.recipe === 'solo') return pass('the review recipe is solo, which needs no receipt');
  if (facts.plans === null) return unknown('docs/plans cannot be listed');
  if (facts.plans.length === 0) return pass('no plan is in flight in docs/plans');
  if (facts.tree === 'unknown') return unknown('the uncommitted changes could not be fingerprinted');
  if (facts.tree === 'refused') return pass('git gave no fingerprint, and the kit passes without one');
  return facts.tree === 'clean' ? pass('the work tree is clean') : weighReceipts(facts);
}

/** A flow store can turn the ruling either way. The audit of delegated work can only turn a pass into a fail. */
export function qualify(ruling: Ruling, beyond: { flowStore: boolean; delegated: boolean }): Ruling {
  const alone = `without that, the gate would ${ruling.decision}: ${ruling.reason}`;
  if (ruling.decision === 'unknown') return ruling;
  if (beyond.flowStore) return unknown(`a flow store exists, and the kit decides by it too; ${alone}`);
  return beyond.delegated && ruling.decision === 'pass'
    ? unknown(`execution is delegated, and newer kits then audit a ledger too; ${alone}`)
    : ruling;
}
