import type { Suggestion, Verb } from '@workflow-status/envelope-schema';
import { checkpointTriggers } from './checkpoint-triggers.js';
import { ADVERSARIAL_REVIEW, subjectOf } from './commands.js';
import { findingIds } from './open-findings.js';
import { findSurface } from './sensitive-paths.js';
import type { Signals } from './signals.js';

type Rule = (signals: Signals) => Suggestion[];

const OWNERS = { replan: 'the plan owner — replan-in-unit', product: 'the product owner — product repair' };
const RETROFIT_TRIGGER = 'closure absent, SPEC predates the rule — retrofit trigger';

function suggest({ commandFor }: Signals, verb: Verb, trigger: string, skill: string): Suggestion[] {
  const command = commandFor(verb);
  return command === null ? [] : [{ command, trigger, source_skill: skill }];
}

const checkpoint: Rule = (signals) => {
  const { state, row, history, documents } = signals;
  if (state.status !== 'in-progress' || subjectOf(row).kind !== 'feature' || !history || !documents) return [];
  return checkpointTriggers(history, documents.phases.phases).flatMap((trigger) =>
    suggest(signals, 'review', trigger, 'execute-phase'),
  );
};

const adversarial: Rule = ({ state, row, review, history, documents }) => {
  if (state.status !== 'done' || review.pending === false) return [];
  const large = (documents?.spec?.size ?? row.size) === 'L';
  const found = findSurface(history?.branchDiff?.map(({ path }) => path) ?? [], history?.destructiveMigrations ?? []);
  if (!large && !found) return [];
  const trigger = large ? 'the change is L' : `the change touches a sensitive surface (${found?.surface})`;
  return [{ command: ADVERSARIAL_REVIEW, trigger, source_skill: 'review-change' }];
};

const closureRetrofit: Rule = (signals) => {
  const { variant, state, row, documents } = signals;
  const predatesRule = documents?.spec && !documents.spec.laneDoc && documents.closure === 'absent-legacy';
  if (!predatesRule || subjectOf(row).kind !== 'feature' || (state.status !== 'defined' && state.status !== 'planned'))
    return [];
  const trigger = variant === 'lane' ? `${RETROFIT_TRIGGER} (design-feature absorbed by lane)` : RETROFIT_TRIGGER;
  return suggest(signals, 'design', trigger, 'audit-pr');
};

/** A finding that needs a decision outranks the fold, and is nothing that a driver can run. */
const findingRoute: Rule = (signals) => {
  const { variant, findings } = signals;
  const { route } = findings;
  if (route === null || route === 'decision') return [];
  if (route === 'fold') return suggest(signals, 'fold', 'unfolded fix-now finding(s) on the ledger', 'fold-findings');
  const trigger = `an open finding's frozen route is ${OWNERS[route]} (${findingIds(findings, route).join(', ')})`;
  return suggest(signals, 'plan', trigger, variant === 'lane' ? 'unit-lane' : 'review-change');
};

/** The triggers that have fired for one unit. They are advice, and never change the recommendation. */
export function suggestionsFor(signals: Signals): Suggestion[] {
  return signals.documents
    ? [checkpoint, adversarial, closureRetrofit, findingRoute].flatMap((rule) => rule(signals))
    : [];
}
