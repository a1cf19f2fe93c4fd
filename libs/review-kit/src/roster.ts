import { excerpt, matches } from './values.js';
import { BACKENDS, type Backend } from './vocabulary.js';

/** A reviewer named in a roster: a bridge to a backend, or a lens, which is a subagent and writes no receipt. */
export interface Member {
  name: string;
  /** A bridge's backend, or the name of a lens's file in `.claude/agents/`. */
  stem: string;
  backend: Backend | null;
}

export function parseMember(name: unknown): Member | null {
  if (matches(name, /^review-lens:[a-z0-9]+:[a-z0-9]+$/)) {
    return { name, stem: name.replaceAll(':', '-'), backend: null };
  }
  if (typeof name !== 'string' || !name.split('-').every((word) => /^[a-z0-9]+$/.test(word))) return null;
  const backend = BACKENDS.find((candidate) => name === `${candidate}-review`) ?? null;
  return { name, stem: backend ?? name, backend };
}

export function findRosterProblems(roster: readonly unknown[]): string[] {
  if (roster.length === 0) return ['a roster needs at least one member'];
  const stems = new Set<string>();
  return roster.flatMap((name, index) => {
    const member = parseMember(name);
    if (member === null) {
      const which = typeof name === 'string' ? `"${excerpt(name)}"` : `number ${index + 1}`;
      return [`member ${which} is not codex-review, agy-review, a kebab-case lens or review-lens:<model>:<effort>`];
    }
    if (stems.has(member.stem)) return [`the roster names ${excerpt(member.stem)} twice`];
    stems.add(member.stem);
    return [];
  });
}
