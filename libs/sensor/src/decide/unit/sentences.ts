// An action as text. Where a dialect has no command for a verb, it is one sentence that any coding agent can be given.
// A sentence holds no title or other free text. It says what to record, or the same work would be offered for ever.
import type { Verb } from '@workflow-status/envelope-schema';
import { tierOf, type Action, type Command, type SentenceParts } from '../../model/action.js';
import type { UnitFacts } from '../../model/unit-facts.js';

const pull = ({ pr }: Action) => `pull request #${pr}`;

const SENTENCES: Partial<Record<Verb, (parts: SentenceParts, action: Action) => string>> = {
  design: ({ subject, record }) => `Write down what ${subject} must do, then ${record.defined} and commit.`,
  plan: ({ subject, record }) => `Plan how to build ${subject}, then ${record.planned} and commit.`,
  build: ({ subject, record }) => `Build ${subject}, then ${record.done} and commit.`,
  'open-pr': ({ subject }) => `Push the branch of ${subject} and open a pull request for it.`,
  'fix-ci': ({ subject }, action) => `Make the failing checks of ${pull(action)} for ${subject} pass, and push.`,
  'resolve-conflict': ({ subject }, action) =>
    `Merge the default branch into the branch of ${pull(action)} for ${subject}, resolve the conflicts, and push.`,
  'address-review': ({ subject }, action) =>
    `Make the changes that the review of ${pull(action)} for ${subject} asks for, and push.`,
};

export const withValue = (command: Command | null | undefined, placeholder: string, value: string): Command | null =>
  command ? { ...command, text: command.text.replaceAll(placeholder, () => value) } : null;

/** Null makes the action a job for a person. */
export function spell(action: Action, { wording: { commands, buildPhase, sentence } }: UnitFacts): Command | null {
  const { verb, phase } = action;
  if (verb === 'build' && phase !== null && buildPhase !== undefined) return withValue(buildPhase, '{phase}', phase);
  if (commands[verb] !== undefined) return commands[verb];
  const text = sentence && SENTENCES[verb]?.(sentence, action);
  return text === undefined ? null : { text, tier: tierOf(verb) };
}
