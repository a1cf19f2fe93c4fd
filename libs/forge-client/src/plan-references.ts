import type { StoredIssue } from './snapshot-file.js';

// These only choose what to read, so they take too much rather than too little. The caller decides what a mention means.
const MENTION = /(?:(?<![\w&])#|\/(?:issues|pulls?)\/)([1-9]\d{0,8})\b/g;
const PARENT = /\b(?:parent|part of)[^\w#]{0,20}#([1-9]\d{0,8})\b/gi;

const numbersIn = (body: string, pattern: RegExp) => [...body.matchAll(pattern)].map(([, number]) => Number(number));

/** The parent that the forge links to an issue, and any that its body names. */
export function parentsOf({ parent, body = '' }: StoredIssue): number[] {
  return [...(parent ? [parent] : []), ...numbersIn(body, PARENT)];
}

/** Each number that an issue may wait for: its linked blockers, and all that its body mentions. */
export function referencesOf({ blockedBy = [], body = '' }: StoredIssue): number[] {
  return [...blockedBy.filter((blocker) => typeof blocker === 'number'), ...numbersIn(body, MENTION)];
}
