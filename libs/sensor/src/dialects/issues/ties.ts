// What each issue waits for and is a part of, by the forge's links and by the bodies.
import type { Issue, OutsideBlocker } from '@workflow-status/forge-client';
import { sanitize } from '@workflow-status/roadmap-parser';
import type { OutsideNeed } from '../../model/dialect.js';
import { groupBy, memoize, present, unique } from '../../util/collections.js';
import type { Body } from './body.js';
import type { Reference } from './references.js';
import { isCompleted } from './units.js';

export interface Ties {
  /** Issues and pull requests of this repository. */
  blockers: number[];
  outside: OutsideNeed[];
  /** Its nearest ancestor that is in the plan. */
  parent?: number;
}

export interface Tracker {
  issues: readonly Issue[];
  isPlanned(issue: Issue): boolean;
  readBody(body: string): Body;
  /** The repository's own `owner/name`s. */
  repos: readonly string[];
}

function outsideNeed({ repo, number, state }: OutsideBlocker): OutsideNeed {
  if (repo === null)
    return {
      name: 'a hidden issue',
      why: 'which the token may not read',
      remedy: 'use a token that can read it, or remove the dependency',
    };
  const name = `${sanitize(repo)}#${number}`;
  if (state === 'open') return { name, why: 'which is open in another repository', remedy: 'finish it there' };
  if (state === 'closed')
    return { name, why: 'which was closed without being completed', remedy: 'remove the dependency' };
  return {
    name,
    why: 'whose state is unknown, since it is in another repository',
    remedy: "make it one of the forge's own dependencies, or remove the line once it is done",
  };
}

const unreadNeed = (text: string): OutsideNeed => ({
  name: `'${sanitize(text)}'`,
  why: 'which names no issue',
  remedy: 'write it as #n, or remove the line once it is done',
});

export function tiesFinder({ issues, isPlanned, readBody, repos }: Tracker): (issue: Issue) => Ties {
  const open = new Map(issues.filter(({ state }) => state === 'open').map((issue) => [issue.number, issue]));
  const bodyOf = memoize((issue: Issue) => readBody(issue.body));
  const isLocal = ({ repo }: Reference) => repo === null || repos.includes(repo);
  const local = (references: readonly Reference[]) => references.filter(isLocal).map(({ number }) => number);
  const parentOf = (issue: Issue) => open.get(issue.parent ?? local(bodyOf(issue).parent)[0] ?? 0);
  // Anyone can write an issue, so only one in the plan may say that it blocks another.
  const blocking = groupBy(
    [...open.values()]
      .filter(isPlanned)
      .flatMap((issue) => local(bodyOf(issue).blocks).map((blocked) => ({ blocked, blocker: issue.number }))),
    ({ blocked }) => blocked,
  );

  function ownTies(issue: Issue): Ties {
    const { number, blockedBy = [] } = issue;
    const { dependsOn, unread } = bodyOf(issue);
    const linked = blockedBy.filter((blocker) => typeof blocker !== 'number');
    const written = dependsOn
      .filter(
        (each) => !isLocal(each) && !linked.some(({ repo, number }) => repo === each.repo && number === each.number),
      )
      .map((reference) => ({ ...reference, state: null }));
    return {
      blockers: [
        ...blockedBy.filter((blocker) => typeof blocker === 'number'),
        ...local(dependsOn),
        ...(blocking.get(number) ?? []).map(({ blocker }) => blocker),
      ],
      outside: [
        ...[...linked, ...written].filter((blocker) => !isCompleted(blocker)).map(outsideNeed),
        ...unread.map(unreadNeed),
      ],
    };
  }

  /** The issue and its ancestors, up to the first that is in the plan. A mistake can make an issue its own ancestor. */
  function lineOf(issue: Issue): Issue[] {
    const line = new Set([issue]);
    for (const member of line) {
      const parent = member === issue || !isPlanned(member) ? parentOf(member) : undefined;
      if (parent) line.add(parent);
    }
    return [...line];
  }

  const isWithin = (ancestor: Issue, number: number) =>
    [open.get(number)].filter(present).some((issue) => lineOf(issue).includes(ancestor));

  return (issue) => {
    const [, ...ancestors] = lineOf(issue);
    const parent = ancestors.find(isPlanned)?.number;
    if (issue.state !== 'open') return { blockers: [], outside: [], parent };
    // An ancestor outside the plan is no unit, so what it waits for is handed down here.
    const inherited = ancestors
      .filter((ancestor) => !isPlanned(ancestor))
      .map((ancestor) => {
        const { blockers, outside } = ownTies(ancestor);
        return { blockers: blockers.filter((number) => !isWithin(ancestor, number)), outside };
      });
    const all = [ownTies(issue), ...inherited];
    return {
      blockers: unique(all.flatMap(({ blockers }) => blockers)).filter(
        (number) => !ancestors.some((ancestor) => ancestor.number === number),
      ),
      outside: all.flatMap(({ outside }) => outside),
      parent,
    };
  };
}
