// An action as text. Where a dialect has no command for a verb, it is one sentence that any coding agent can be given.
// A sentence holds no title or other free text. It says what to record, or the same work would be offered for ever.
import type { UnitStatus, Verb } from '@workflow-status/envelope-schema';
import { isSafeSlug } from '@workflow-status/roadmap-parser';
import { tierOf, type Action, type Command, type SentenceParts } from '../../model/action.js';
import { statusFileOf } from '../../model/status-files.js';
import type { UnitFacts } from '../../model/unit-facts.js';
import type { Spelling } from '../subject.js';

interface Parts extends SentenceParts, Action {
  /** What follows the commit: nothing, or a sentence with a space before it. */
  then: string;
}

const PUBLISHING = { open: ' Then push, and open a pull request.', push: ' Then push.' };

export const publishing = (publish: Spelling['publish']): string => (publish === null ? '' : PUBLISHING[publish]);

const pull = ({ pr }: Parts) => `pull request #${pr}`;

/** Git allows quotes, `$` and `;` in a branch name. */
const isSafeRef = (ref: string) => ref.split('/').every(isSafeSlug);

const finishing = ({ record, then }: Parts) => `${record.done ?? 'mark it done'} and commit.${then}`;

const SENTENCES: Partial<Record<Verb, (parts: Parts) => string>> = {
  design: ({ subject, record }) => `Write down what ${subject} must do, then ${record.defined} and commit.`,
  plan: ({ subject, record }) => `Plan how to build ${subject}, then ${record.planned} and commit.`,
  build: (parts) => `Build ${parts.subject}, then ${finishing(parts)}`,
  finish: (parts) =>
    `Check that the parts of ${parts.subject} complete it, build what is left, then ${finishing(parts)}`,
  confirm: (parts) =>
    parts.ref === null
      ? `Check how much of ${parts.subject} is done already, build what is left, then ${finishing(parts)}`
      : `Check how much of ${parts.subject} commit ${parts.ref} did, build what is left, then ${finishing(parts)}`,
  commit: ({ subject, then }) => `Commit the finished work on ${subject}.${then}`,
  update: ({ subject, ref, pr }) =>
    `Merge ${ref !== null && isSafeRef(ref) ? ref : 'the branch that it builds on'} into the branch of ${subject}${pr === null ? '' : ', and push'}.`,
  'open-pr': ({ subject }) => `Push the branch of ${subject} and open a pull request for it.`,
  'fix-ci': (parts) => `Make the failing checks of ${pull(parts)} for ${parts.subject} pass, and push.`,
  'resolve-conflict': (parts) =>
    parts.pr === null
      ? `Merge the default branch into the branch of ${parts.subject}, resolve the conflicts, and commit.${parts.then}`
      : `Merge the default branch into the branch of ${pull(parts)} for ${parts.subject}, resolve the conflicts, and push.`,
  'address-review': (parts) =>
    `Make the changes that the review of ${pull(parts)} for ${parts.subject} asks for, and push.`,
};

export const withValue = (command: Command | null | undefined, placeholder: string, value: string): Command | null =>
  command ? { ...command, text: command.text.replaceAll(placeholder, () => value) } : null;

function recordIn({ unit }: UnitFacts, { record }: SentenceParts, { inStatusFile }: Spelling): SentenceParts['record'] {
  const write = (status: UnitStatus) => `write "${status}" to ${statusFileOf(unit)}`;
  // A status file wins over the plan, so once it exists every status goes there.
  if (unit.statusFile !== undefined)
    return { defined: write('defined'), planned: write('planned'), done: write('done') };
  return inStatusFile ? { ...record, done: write('done') } : record;
}

/** Null makes the action a job for a person. */
export function spell(action: Action, unit: UnitFacts, spelling: Spelling): Command | null {
  const { commands, buildPhase, sentence } = unit.wording;
  const { verb, phase } = action;
  if (verb === 'build' && phase !== null && buildPhase !== undefined) return withValue(buildPhase, '{phase}', phase);
  if (commands[verb] !== undefined) return commands[verb];
  if (!sentence) return null;
  const parts = {
    ...action,
    ...sentence,
    record: recordIn(unit, sentence, spelling),
    then: publishing(spelling.publish),
  };
  const text = SENTENCES[verb]?.(parts);
  return text === undefined ? null : { text, tier: tierOf(verb) };
}
