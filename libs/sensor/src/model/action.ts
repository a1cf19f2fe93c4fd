import type { Blocker, Tier, Verb } from '@workflow-status/envelope-schema';

/** Something that an agent can be told to do. A dialect turns it into a `Command`. */
export interface Action {
  verb: Verb;
  /** The unit's id. */
  unit: string | null;
  phase: string | null;
  pr: number | null;
  issue: number | null;
}

export const actionOf = (verb: Verb, about: Partial<Action> = {}): Action => ({
  verb,
  unit: about.unit ?? null,
  phase: about.phase ?? null,
  pr: about.pr ?? null,
  issue: about.issue ?? null,
});

/** An action in the words of one dialect. */
export interface Command {
  text: string;
  tier: Tier;
  /** Variables that it must be run with. */
  env?: { [name: string]: string };
}

/** The class of model that a verb needs, unless a dialect knows better. */
export const tierOf = (verb: Verb): Tier =>
  verb === 'build' || verb === 'fold' || verb === 'open-pr' ? 'cheap' : 'strong';

/** What a unit needs of a person: one of these, or a verb that has no command. */
export type Need = 'merge' | 'approve' | 'decide' | 'repair' | 'recover' | Verb;

/** What comes next for a unit: work to do, or a wait. `why` is a clause that follows its id: `needs a design`. */
export type Step = Work | Wait;

export interface Work {
  verb: Verb;
  phase?: string | null;
  why: string;
}

export interface Wait {
  verb?: undefined;
  /** Null when no person can speed it up. */
  need: Need | null;
  why: string;
  /** Nothing but a person's word stands between its pull request and the merge. */
  clear?: true;
  /** The cause and the remedy, when something is wrong. */
  blocker?: Pick<Blocker, 'kind' | 'detail'>;
}
