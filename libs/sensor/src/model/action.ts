import type { Blocker, Tier, UnitStatus, Verb } from '@workflow-status/envelope-schema';
import type { HoldCode } from './hold.js';

/** Something that an agent can be told to do. A unit's `Wording` turns it into a `Command`. */
export interface Action {
  verb: Verb;
  /** The unit's id. */
  unit: string | null;
  phase: string | null;
  pr: number | null;
  issue: number | null;
  /** For `confirm`, the commit to check. For `update`, the ref to merge in. */
  ref: string | null;
}

export const actionOf = (verb: Verb, about: Partial<Action> = {}): Action => ({
  verb,
  unit: about.unit ?? null,
  phase: about.phase ?? null,
  pr: about.pr ?? null,
  issue: about.issue ?? null,
  ref: about.ref ?? null,
});

/** An action in the words of one dialect. */
export interface Command {
  text: string;
  tier: Tier;
  /** Variables that it must be run with. */
  env?: { [name: string]: string };
}

const CHEAP_VERBS: readonly Verb[] = ['build', 'fold', 'open-pr', 'commit', 'update', 'record'];

/** The class of model that a verb needs, unless a dialect knows better. */
export const tierOf = (verb: Verb): Tier => (CHEAP_VERBS.includes(verb) ? 'cheap' : 'strong');

/** A verb that is null has no command, not even a sentence. */
export type Commands = Partial<Record<Verb, Command | null>>;

/** How the actions of one unit are spelled. */
export interface Wording {
  /** The dialect's own commands. */
  commands: Commands;
  /** `build` for one phase, whose id replaces `{phase}`. Without this, `build` names no phase. */
  buildPhase?: Command | null;
  /** What a sentence needs, for the verbs that have no command. Without this, those verbs are jobs for a person. */
  sentence?: SentenceParts;
}

export interface SentenceParts {
  /** The unit's id and where it is described: `12-sign-in (ROADMAP.md:6)`. */
  subject: string;
  /** For each status, a clause that has the agent record it: `set its status there to "done"`. */
  record: Partial<Record<UnitStatus, string>>;
}

/** What a unit needs of a person: one of these, or a verb that has no command. */
export type Need = 'merge' | 'approve' | 'decide' | 'repair' | 'recover' | 'owner' | Verb;

/** What comes next for a unit: work to do, or a wait. `why` is a clause that follows its id: `needs a design`. */
export type Step = Work | Wait;

export interface Work {
  verb: Verb;
  phase?: string | null;
  ref?: string | null;
  why: string;
  /** Facts that save the agent a search. They may quote the forge, so they never enter a command. */
  context?: string[];
}

/** It becomes one of the unit's holds. */
export interface Wait {
  verb?: undefined;
  code: HoldCode;
  /** Null when no person can speed it up. */
  need: Need | null;
  why: string;
  /** How to end the wait, where `why` does not say. */
  remedy?: string;
  /** It will end by itself. */
  checking?: true;
  /** Set when something is wrong: the envelope's kind of blocker, and the cause with its remedy. */
  blocker?: Pick<Blocker, 'kind' | 'detail'>;
}
