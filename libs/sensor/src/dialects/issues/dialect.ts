import type { ForgeSnapshot, Issue } from '@workflow-status/forge-client';
import { tierOf, type Wording } from '../../model/action.js';
import type { Conventions } from '../../model/conventions.js';
import type { Dialect, Linked, Listing, PlanProblem } from '../../model/dialect.js';
import { whySkipped, type ForgeFacts } from '../../model/facts.js';
import { answerNote, reportNote, type Note } from '../../model/notes.js';
import type { Documents } from '../../model/readers.js';
import type { Unit } from '../../model/unit.js';
import { groupBy } from '../../util/collections.js';
import { count } from '../../util/words.js';
import { findCommand } from '../installed-commands.js';
import { bodyReader } from './body.js';
import { issueOfBranch } from './branches.js';
import { tiesFinder, type Ties } from './ties.js';
import { toUnit } from './units.js';

function whyEmpty(forge: ForgeFacts | null, label: string): PlanProblem {
  const problem = (message: string) => ({ file: 'issues', message });
  if (forge?.kind === 'read')
    return problem(`no issue has the label ${label}. Give it to each issue that agents may take`);
  const cause = forge?.kind === 'skipped' ? `, since ${whySkipped(forge)}` : '';
  return problem(
    `the plan is the forge's issues, and the forge was not read${cause}. Name it with --forge, or a snapshot of it with --forge-file`,
  );
}

/** A sub-issue without the label is no unit, and yet its parent is not ready to be built or closed. */
function listUnits(planned: readonly Issue[]): Unit<Issue>[] {
  const children = groupBy(planned, ({ state, parent }) => (state === 'open' ? parent : null));
  return planned.map((issue) => {
    const others = (issue.openChildren ?? 0) - (children.get(issue.number)?.length ?? 0);
    const forPeople = others > 0 ? `has ${count(others, 'open sub-issue')} without the label` : undefined;
    return { ...toUnit(issue), forPeople };
  });
}

/** A blocker that is no unit, or was closed without being completed, is left to the rules for any issue. */
function link(units: readonly Unit<Issue>[], tiesOf: (issue: Issue) => Ties): Linked {
  const indexes = new Map(units.flatMap(({ own, shelved }, at) => (shelved === 'retired' ? [] : [[own.number, at]])));
  const links = units.map(({ own }) => {
    const { blockers, outside, parent = 0 } = tiesOf(own);
    return {
      needs: blockers.flatMap((number) => indexes.get(number) ?? []),
      issues: blockers.filter((number) => !indexes.has(number)).map((number) => ({ number, certain: true })),
      unknown: [],
      outside,
      parent: indexes.get(parent),
    };
  });
  return { links, duplicates: [], diagnostics: [] };
}

/** `/implement` ends with a commit, so the turn after it has to be told to open the pull request. */
function wording({ id, status }: Unit, pr: number | null, implement: string | null): Wording {
  const publish = `commit, push, and open a pull request whose description says "Closes ${id}"`;
  const start = implement === null ? `Read issue ${id} and build it, then ${publish}.` : `${implement} ${id}`;
  const end = pr === null ? publish : `commit, push, and mark pull request #${pr} ready for review`;
  const text = status === 'planned' ? start : `Read issue ${id} and build what its branch still lacks, then ${end}.`;
  const done = `close the issue if nothing was left. Otherwise put "Closes ${id}" in the commit message`;
  return {
    commands: { build: { text, tier: tierOf('build') } },
    sentence: { subject: `issue ${id}`, record: { done } },
  };
}

function notesOn({ unsupportedLinks = [] }: ForgeSnapshot): Note[] {
  const notes = {
    blockedBy: answerNote("this forge has no dependencies between issues, so only lines such as 'Blocked by #4' count"),
    parent: reportNote("this forge has no sub-issues, so only lines such as 'Part of #3' count"),
  };
  return unsupportedLinks.map((kind) => notes[kind]);
}

export async function openIssues(
  documents: Documents,
  { readyLabel, relations }: Conventions,
  forge: ForgeFacts | null,
): Promise<Dialect<Issue>> {
  const snapshot = forge?.kind === 'read' ? forge.snapshot : { issues: [], pulls: [] };
  const { issues } = snapshot;
  const isPlanned = ({ labels }: Issue) => labels.some((label) => label.toLowerCase() === readyLabel.toLowerCase());
  const units = listUnits(issues.filter(isPlanned));
  const byFile = new Map(units.map((unit) => [unit.source.file, unit]));
  const listing: Listing<Issue> = {
    units,
    diagnostics: [],
    problem: units.length > 0 ? null : whyEmpty(forge, readyLabel),
  };
  const implement = units.length > 0 ? await findCommand(documents, 'implement') : null;
  return {
    name: 'issues',
    planPaths: [],
    policies: { directDependenciesOnly: true, statusFromPulls: true },
    notes: notesOn(snapshot),
    // The plan is the same at every commit.
    list: async () => listing,
    listChanged: async (_, paths) => ({ units: paths.flatMap((path) => byFile.get(path) ?? []), diagnostics: [] }),
    link: (listed, repos) => link(listed, tiesFinder({ issues, isPlanned, readBody: bodyReader(relations), repos })),
    branchMatcher(listed) {
      const indexes = new Map(listed.map(({ own }, index) => [own.number, index]));
      return (branch) => indexes.get(issueOfBranch(branch) ?? 0) ?? null;
    },
    wording: (unit, pr) => wording(unit, pr, implement),
  };
}
