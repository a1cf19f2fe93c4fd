// Builds `Facts` with no git and no files, for the tests of the rules. It starts valid; a test adds what it is about.
// `facts.test.ts` fails when what it builds no longer has the shape that `resolve/` gives.
import { parsePhases, parseRoadmap } from '@workflow-status/roadmap-parser';
import { assess } from '../src/decide/assess.js';
import { agenticDialect } from '../src/dialects/agentic/dialect.js';
import { toUnit } from '../src/dialects/agentic/unit.js';
import { linkByName } from '../src/dialects/link-by-name.js';
import { DEFAULT_POLICIES } from '../src/model/policies.js';
import { resolveConventions } from '../src/options/conventions.js';
import { allFrom } from '../src/resolve/copies/combine-copies.js';
import { judgeMerge } from '../src/resolve/merges/merge-state.js';
import { describeUnits, unitsMeantBy } from '../src/resolve/units/unit-facts.js';
import { issueCommandsOf } from '../src/resolve/units/wording.js';
import { VERBS } from '@workflow-status/envelope-schema';

export const NOW = '2026-03-01T12:00:00Z';
export const ME = { name: 'Kim Lee', email: 'kl@example.com' };
export const DEFAULTS = await resolveConventions({}, {});

/** A dialect with the default policies, whose commands are `<verb> <id>`. */
export const FREE = {
  name: 'plain',
  planPaths: ['plan'],
  link: (units) => linkByName(units),
  wording: ({ id }) => ({
    commands: Object.fromEntries(VERBS.map((verb) => [verb, { text: `${verb} ${id}`, tier: 'cheap' }])),
  }),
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
  lines.map(([sha, ...paths], at) => ({
    sha,
    parents: [lines[at - 1]?.[0] ?? 'base'],
    authorDate: NOW,
    commitDate: NOW,
    author: ME,
    message: 'Change',
    paths,
  }));

export function branch(name, more = {}) {
  const own = (more.commits ?? commits(['tip', 'src/a.ts'])).map((commit) => ({
    ...commit,
    commitDate: more.date ?? NOW,
  }));
  const tip = own.at(-1)?.sha ?? 'base';
  return {
    ...{
      id: name,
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
    ...{ commits: own, fork: 'base', forkDate: null, date: NOW, unpushed: 0, takenIn: false, unreadable: null },
    ...{
      hasWork: own.length > 0,
      dirtyWork: more.worktree?.dirty ?? [],
      ofFormerUnit: false,
      proposes: [],
      mayAdvance: [],
      ...more,
    },
  };
}

export const worktree = (more = {}) => ({
  ...{
    path: '/tree',
    current: false,
    operation: null,
    merging: null,
    occupant: null,
    dirty: [],
    unmerged: [],
    dirtyHash: null,
    ...more,
  },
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
export function known(own, { history, ...more } = {}) {
  const branches = more.branches ?? (more.branch ? [more.branch] : []);
  return {
    ...{ unit: own, origins: allFrom({ ...own.source, branch: null }), onDefault: branches.length > 0 ? null : own },
    ...{ branches, branch: null, ticked: false, linkedPull: null, branchPulls: [], landing: null },
    ...{ seenAt: own.source, shipped: null, localOnly: false, planUntracked: false },
    history: {
      ...{ finishedInHead: false, plannedInCheckout: false, changedPaths: null, ledgers: [], changedAt: null },
      ...{ staleNeeds: [], staleOnBranch: false, stackedOn: [], finishedUncommitted: false },
      ...{ longUntouched: false, workPaths: [], ...history },
    },
    ...{ documents: { readUnder: () => [] }, ...more },
  };
}

/**
 * @param items Units, or what `known` makes of them. With no `snapshot` and no pull request, the run is offline.
 * @param options Besides those named here, any field of `Facts`. `plan` has fields of `PlanFacts`, and
 * `conflicts` the paths in which each branch conflicts with the default branch.
 */
export function facts(items, options = {}) {
  const {
    dialect = FREE,
    conventions = DEFAULTS,
    snapshot,
    checkout,
    others = [],
    git,
    plan,
    conflicts = {},
    ...more
  } = options;
  const all = items.map((item) => ('origins' in item ? item : known(item)));
  const policies = { ...DEFAULT_POLICIES, ...dialect.policies };
  const run = { dialect, policies, conventions, repos: [] };
  const { links, duplicates } = dialect.link(
    all.map((item) => item.unit),
    [],
  );
  const linked = { links: all.map((item, index) => item.links ?? links[index]) };
  const pulls = all.flatMap(({ linkedPull, branchPulls }) => [linkedPull ?? [], branchPulls].flat());
  const read = { kind: 'read', snapshot: { pulls, issues: [], ...snapshot }, closedSince: '0' };
  const forge = more.forge ?? (snapshot || pulls.length > 0 ? read : { kind: 'skipped', cause: 'offline' });
  const here = checkout ?? branch('main', { isDefault: true, commits: [], worktree: worktree({ current: true }) });
  const branches = [...new Set([here, ...all.flatMap((item) => item.branches), ...others])];
  const evidence = all.map((item) => ({ ...item, ...judgeMerge(item, { ...run, forge, defaultBranch: 'main' }) }));
  const { units, overview } = describeUnits(run, evidence, {
    planName: 'root',
    linked,
    branches,
    trials: { withDefault: new Map(Object.entries(conflicts)) },
    forge,
    setup: plan?.setup ?? null,
    hint: null,
  });
  return {
    plans: [
      {
        ...{
          dialect: dialect.name,
          policies,
          ...{ name: 'root', folder: '.', dir: '.', branchWord: null, selection: null, projects: null },
          readPaths: [],
          indexFiles: [],
          problem: null,
          units,
          branches,
        },
        ...{ dormantAfterDays: conventions.dormantAfterDays, otherPlans: [], setup: null, overview, diagnostics: [] },
        duplicates: duplicates.map((group) => group.map((index) => units[index].ref)),
        busyUnits: unitsMeantBy(run, evidence, more.busyNames ?? []),
        recordCommand: null,
        notes: undefined,
        issueCommands: issueCommandsOf(run),
        ...plan,
      },
    ],
    git: {
      ...{ problem: null, name: 'repo', head: 'base', shallow: false, hasRemote: true },
      identity: ME,
      defaultBranch: { name: 'main', ref: 'origin/main', tip: 'base', divergedLocal: null, date: NOW },
      ...{ lostWorktrees: [], stashes: [], unsteady: false, ...git },
    },
    ...{ plansBelow: [], unreadTools: [], projects: null, trials: { pairs: [], untried: [] } },
    ...{ selection: { only: [], skip: [] }, stack: false, agents: [] },
    ...{ forge, busyNames: [], hint: null, reviewKit: null, ...more },
  };
}

export const assessed = (items, options) => assess(facts(items, options));

/** The judgement of one unit by itself. */
export const judged = (item, options) => assessed([item], options).units[0];
