// Builds `Facts` with no git and no files, for the tests of the rules. It starts valid; a test adds what it is about.
import { parsePhases, parseRoadmap } from '@workflow-status/roadmap-parser';
import { assess } from '../src/decide/assess.js';
import { allFrom } from '../src/decide/unit/combine-copies.js';
import { agenticDialect } from '../src/dialects/agentic/dialect.js';
import { toUnit } from '../src/dialects/agentic/unit.js';
import { linkByName } from '../src/dialects/link-by-name.js';
import { resolveConventions } from '../src/options/conventions.js';

export const NOW = '2026-03-01T12:00:00Z';
export const DEFAULTS = await resolveConventions({}, {});

/** A dialect with no process, whose commands are `<verb> <id>`. */
export const FREE = {
  name: 'plain',
  planPaths: ['plan'],
  link: (units) => linkByName(units),
  spell: ({ verb, unit }) => (unit === null ? null : { text: `${verb} ${unit}`, tier: 'cheap' }),
};
export const LANE = agenticDialect('lane', DEFAULTS);
export const STAGED = agenticDialect('staged', DEFAULTS);

export function unit(id, status = 'planned', more = {}) {
  const [, key = null, slug] = /^(?:((?:[A-Z]+-)?\d+)-)?(.*)$/.exec(id);
  return {
    ...{ id, identity: id, kind: 'feature', key, slug, title: '', source: { file: 'plan/all.md', line: 1 }, paths: [] },
    ...{ status, statusReason: status, proves: status === 'done' ? 'merged' : null, shelved: null, defect: null },
    ...{ dependsOn: [], tasks: [], branchName: `feat/${id}`, own: null, ...more },
  };
}

/** A unit of the skill pack: `07-csv`, or `fix-8`. `tasks` is the text of its TASKS.md. */
export function row(id, status, { tasks = '', ...own } = {}) {
  const text = id.startsWith('fix-')
    ? `## Fixes\n| Issue | Topic | Status |\n| #${id.slice(4)} | typo | ${status} |`
    : `| NN | Slug | Status |\n| ${id.replace('-', ' | ')} | ${status} |`;
  const { features, fixes } = parseRoadmap(text, 'docs/features/ROADMAP.md');
  const dir = `docs/features/${id}`;
  const phases = parsePhases({ tasks: { file: `${dir}/TASKS.md`, text: tasks } });
  const documents = { dir, folderExists: true, phases, unlinkedIssues: [], unreadable: [], diagnostics: [] };
  const made = toUnit((fixes ?? features).rows[0], dir, documents);
  return { ...made, own: { ...made.own, ...own } };
}

/** Commits in a line, each given as its id and then the paths that it changes. */
export const commits = (...lines) =>
  lines.map(([sha, ...paths], at) => ({ sha, parents: [lines[at - 1]?.[0] ?? 'base'], authorDate: NOW, paths }));

export function branch(name, more = {}) {
  const own = more.commits ?? commits(['tip', 'src/a.ts']);
  const tip = own.at(-1)?.sha ?? 'base';
  return {
    ...{
      name,
      isDefault: false,
      tip,
      local: tip,
      remoteRef: null,
      remoteTip: null,
      published: true,
      worktree: null,
      lock: null,
    },
    ...{ commits: own, fork: 'base', date: NOW, unpushed: 0, takenIn: false, unreadable: null, unlisted: [], ...more },
  };
}

export const worktree = (more = {}) => ({
  ...{ path: '/tree', current: false, operation: null, dirty: [], unmerged: [], contents: [], ...more },
});

export const pull = (state, more = {}) => ({
  ...{ number: 9, state, title: '', url: null, headRef: null, headSha: 'tip', fromFork: false, ci: 'green' },
  ...{ mergedAt: null, comments: [], ...more },
});

export const landing = (more = {}) => ({
  ...{ reverted: false, plannedLater: false },
  ...{ wasFinished: false, inDefault: null, inHead: null, isHead: false, headIsEarlier: false, hadWork: true, ...more },
});

/** What is known of a unit. With no branch, the default branch has it as it is. */
export function known(own, more = {}) {
  const branches = more.branches ?? (more.branch ? [more.branch] : []);
  return {
    ...{ unit: own, origins: allFrom({ ...own.source, branch: null }), onDefault: branches.length > 0 ? null : own },
    ...{ branches, branch: null, ticked: false, changedPaths: null, ledgers: new Map(), linkedPull: null },
    ...{ branchPulls: [], landing: null, finishedInHead: false, changedAt: null, staleNeeds: [], staleOnBranch: false },
    ...{ planTexts: () => [], ...more },
  };
}

/** @param items Units, or what `known` makes of them. With no `snapshot` and no pull request, the run is offline. */
export function facts(items, { dialect = FREE, snapshot, checkout, others = [], git, ...more } = {}) {
  const units = items.map((item) => ('origins' in item ? item : known(item)));
  const { links, duplicates } = dialect.link(
    units.map((item) => item.unit),
    [],
  );
  const pulls = units.flatMap(({ linkedPull, branchPulls }) => [linkedPull ?? [], branchPulls].flat());
  const here = checkout ?? branch('main', { isDefault: true, commits: [], worktree: worktree({ current: true }) });
  const read = { kind: 'read', snapshot: { pulls, issues: [], ...snapshot }, closedSince: '0' };
  return {
    ...{ dialect, conventions: DEFAULTS, otherPlans: [], planProblem: null, duplicates, setup: null },
    units: units.map((item, index) => ({ links: links[index], ...item })),
    git: {
      ...{ problem: null, name: 'repo', head: 'base', prefix: '', shallow: false, hasRemote: true },
      defaultBranch: { name: 'main', ref: 'origin/main', date: NOW },
      branches: [...new Set([here, ...units.flatMap(({ branches }) => branches), ...others])],
      ...{ lostWorktrees: [], stashes: [], unsteady: false, ...git },
    },
    forge: snapshot || pulls.length > 0 ? read : { kind: 'skipped', why: 'the run is offline' },
    ...{ busyNames: [], hint: null, reviewKit: null, repos: [], diagnostics: [], ...more },
  };
}

export const assessed = (items, options) => assess(facts(items, options));

/** The judgement of one unit by itself. */
export const judged = (item, options) => assessed([item], options).units[0];
