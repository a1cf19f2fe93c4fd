import { USUAL_PRIORITY, type Priority } from '../model/unit.js';

/** From the most urgent down, so that the index is the rank. */
const WORDS = [
  /\b(?:critical|urgent|highest|blocker|very high)\b/i,
  /\b(?:high|must|major)\b/i,
  /\b(?:medium|med|normal|should)\b/i,
  /\b(?:low|could|minor|nice)\b/i,
  /\b(?:lowest|trivial)\b/i,
];

/** Null for a name that says nothing of how urgent it is. */
export function rankOf(name: string): number | null {
  const number = /^(?:p|prio(?:rity)?|tier)?[ -]?(\d{1,4})\b/i.exec(name)?.[1];
  const rank = number === undefined ? WORDS.findIndex((words) => words.test(name)) : Number(number);
  return rank < 0 ? null : rank;
}

/** A priority such as `P0`, `1` or `high`. */
export const priorityOf = (name: string): Priority => ({ name, rank: rankOf(name) ?? USUAL_PRIORITY });
