// How work and prose are worded. These signs only decide whether unread lines are reported: they never make a unit.
import { cleanCell } from '../cells/clean.js';
import { translate } from './languages.js';
import type { Entry } from './lists.js';

const TASK =
  /^\W*(?:add|implement|build|create|support|improve|fix|migrate|replace|refactor|integrate|introduce|enable|allow|extend|expand|finish|port|rewrite|upgrade|optimi[sz]e|automate|publish|ship|remove|set up|move|better)\b(?!:)/i;

/** Whether at least half of a list opens as tasks do, with `Add` or `Fix`. */
export const opensAsTasks = (entries: readonly Entry[]) =>
  entries.filter(({ first }) => TASK.test(cleanCell(first.text.slice(0, 80)))).length * 2 >= entries.length;

const GUIDANCE =
  /\b(?:principles?|philosophy|guidelines|guardrails|conventions|rules|polic(?:y|ies)|process|workflow|cadence|metrics|kpis?|criteria|notes|risks?|decisions|architecture|stack|references?|links|vision|direction|goal|overview|audience|journey|structure|governance|versioning|contribut\w+|involved|instructions)\b|^(?:set ?up|usage|getting started|releasing|team|maintainers|for (?:\w+ )?(?:agents|maintainers))$/;

/** Whether a heading names guidance, as `Working rules` does. */
export const namesGuidance = (title: string) => GUIDANCE.test(translate(title.toLowerCase()).english);

/** Whether a heading or a label names what some work will leave behind, and not more work. */
export const namesResults = (title: string) =>
  /^(?:(?:key|expected|main) )?(?:deliverables?|outcomes?|outputs?|results?)$/.test(
    translate(title.toLowerCase()).english,
  );

/** Whether a heading names a list of things to do, whatever else it says. */
export const namesBacklog = (title: string) =>
  /\b(?:backlog|to ?dos?|tasks|improvements|enhancements|ideas|wish ?list)\b/.test(
    translate(title.toLowerCase()).english,
  );
