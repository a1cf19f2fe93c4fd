import type { Suggestion } from '@workflow-status/envelope-schema';
import type { JudgedUnit } from '../assessment.js';
import { COMMANDS, type Vocabulary } from '../dialects.js';
import { findSurface } from '../sensitive-paths.js';
import { checkpointTriggers } from './checkpoint-triggers.js';
import { findingIds } from './open-findings.js';

type Rule = (unit: JudgedUnit, vocabulary: Vocabulary) => Suggestion[];

const OWNERS = { replan: 'the plan owner — replan-in-unit', product: 'the product owner — product repair' };

const checkpoint: Rule = ({ status, facts: { subject, history, documents } }) => {
  if (status !== 'in-progress' || subject.kind !== 'feature' || !history || !documents) return [];
  return checkpointTriggers(history, documents.phases.phases).map((trigger) => ({
    command: COMMANDS.reviewChange,
    trigger,
    source_skill: 'execute-phase',
  }));
};

const adversarial: Rule = ({ status, review, facts: { source, history, documents } }) => {
  if (status !== 'done' || review.pending === false) return [];
  const large = (documents?.spec?.size ?? source.row.size) === 'L';
  const found = findSurface(history?.branchDiff?.map(({ path }) => path) ?? [], history?.destructiveMigrations ?? []);
  if (!large && !found) return [];
  const trigger = large ? 'the change is L' : `the change touches a sensitive surface (${found?.surface})`;
  return [{ command: COMMANDS.adversarialReview, trigger, source_skill: 'review-change' }];
};

const closureRetrofit: Rule = ({ status, facts: { subject, documents } }, vocabulary) => {
  const predatesRule = documents?.spec && !documents.spec.laneDoc && documents.closure === 'absent-legacy';
  if (!predatesRule || subject.kind !== 'feature' || (status !== 'defined' && status !== 'planned')) return [];
  return [{ command: vocabulary.design(subject), trigger: vocabulary.retrofitTrigger, source_skill: 'audit-pr' }];
};

/** A finding that needs a decision outranks the fold, and is nothing that a driver can run. */
const findingRoute: Rule = ({ findings, facts: { subject } }, vocabulary) => {
  const { route } = findings;
  if (route === null || route === 'decision') return [];
  if (route === 'fold')
    return [
      {
        command: COMMANDS.foldFindings,
        trigger: 'unfolded fix-now finding(s) on the ledger',
        source_skill: 'fold-findings',
      },
    ];
  const trigger = `an open finding's frozen route is ${OWNERS[route]} (${findingIds(findings, route).join(', ')})`;
  return [{ command: vocabulary.plan(subject), trigger, source_skill: vocabulary.replanSkill }];
};

/** The triggers that have fired for one unit. They are advice, and never change the recommendation. */
export function suggestionsFor(unit: JudgedUnit, vocabulary: Vocabulary): Suggestion[] {
  if (!unit.facts.documents) return [];
  return [checkpoint, adversarial, closureRetrofit, findingRoute].flatMap((rule) => rule(unit, vocabulary));
}
