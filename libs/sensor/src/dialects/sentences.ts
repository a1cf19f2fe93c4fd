// Commands for a team with no skill pack: one sentence that any coding agent can be given. A sentence holds no title
// or other free text, and says what to record, or the same work would be recommended for ever.
import type { Verb } from '@workflow-status/envelope-schema';
import { tierOf, type Action, type Command } from '../model/action.js';

/** How a dialect words what is particular to it. */
export interface Wording {
  /** The unit's id and where it is described: `12-sign-in (ROADMAP.md:6)`. */
  subject: string;
  /** A clause that has the agent record a status: `set its status there to "done"`. */
  record(status: 'defined' | 'planned' | 'done'): string;
}

const pull = ({ pr }: Action) => `pull request #${pr}`;

const SENTENCES: Partial<Record<Verb, (wording: Wording, action: Action) => string>> = {
  design: ({ subject, record }) => `Write down what ${subject} must do, then ${record('defined')} and commit.`,
  plan: ({ subject, record }) => `Plan how to build ${subject}, then ${record('planned')} and commit.`,
  build: ({ subject, record }) => `Build ${subject}, then ${record('done')} and commit.`,
  'open-pr': ({ subject }) => `Push the branch of ${subject} and open a pull request for it.`,
  'fix-ci': ({ subject }, action) => `Make the failing checks of ${pull(action)} for ${subject} pass, and push.`,
  'resolve-conflict': ({ subject }, action) =>
    `Merge the default branch into the branch of ${pull(action)} for ${subject}, resolve the conflicts, and push.`,
  'address-review': ({ subject }, action) =>
    `Make the changes that the review of ${pull(action)} for ${subject} asks for, and push.`,
};

/** The verbs that concern a pull request and not the plan, so that a tool with commands of its own can borrow them. */
export const FORGE_VERBS: readonly Verb[] = ['open-pr', 'fix-ci', 'resolve-conflict', 'address-review'];

export function sentence(action: Action, wording: Wording): Command | null {
  const text = SENTENCES[action.verb]?.(wording, action);
  return text === undefined ? null : { text, tier: tierOf(action.verb) };
}
