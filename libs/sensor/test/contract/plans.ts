// One small plan, written in every dialect. A unit is `{ n, slug, stage, needs, broken }`; its stage is `todo`, `half`,
// `built` (all that its files ask for is done) or `merged`, and `needs` is another unit.
import {
  DESIGNED_SPEC,
  findingsOf,
  reviewMark,
  ROADMAP,
  roadmapOf,
  STATE_LEDGER,
  table,
  tasksOf,
  writeReceipt,
} from '@workflow-status/fixtures';

const MARKS = { todo: '  ', half: 'x ', built: 'xx', merged: 'xx' };
const ROW_STATUS = { todo: 'planned', half: 'in-progress', built: 'done', merged: 'done' };

const isFinished = ({ stage }) => stage === 'built' || stage === 'merged';
const boxes = ({ stage }) => [...MARKS[stage]].map((mark, at) => `- [${mark}] T00${at + 1} Step\n`).join('');
const each = (units, filesOf) => Object.assign({}, ...units.map(filesOf));
const numbered = ({ n, slug }) => `0${n}-${slug}`;

const skillPack = (dialect) => ({
  id: numbered,
  review: (repo, unit) =>
    repo.commit({ [`docs/features/${numbered(unit)}/review-findings.md`]: findingsOf(reviewMark(repo.head)) }),
  files: (units) => ({
    '.workflow-status.json': JSON.stringify({ dialect }),
    [STATE_LEDGER]: 'Status: frozen\n',
    [ROADMAP]: roadmapOf(
      ...units.map((unit) => [
        numbered(unit),
        ROW_STATUS[unit.stage],
        unit.broken ? 'whatever' : unit.needs && `0${unit.needs.n}`,
      ]),
    ),
    ...each(units, (unit) => ({
      [`docs/features/${numbered(unit)}/SPEC.md`]: DESIGNED_SPEC,
      [`docs/features/${numbered(unit)}/TASKS.md`]: tasksOf(...MARKS[unit.stage]),
    })),
  }),
});

/**
 * `ready` is what else must be done to a unit before it can be built, and `review` before it can be merged. A plan that
 * is in no file has a `forge` snapshot, and a `branch` that is named after the second unit.
 */
export const PLANS = {
  lane: { ...skillPack('lane'), build: /^\/unit-lane / },

  staged: {
    ...skillPack('staged'),
    build: /^\/execute-phase /,
    ready(repo, unit) {
      for (const stage of ['spec', 'plan']) writeReceipt(repo, `docs/features/${numbered(unit)}`, stage);
    },
  },

  plain: {
    id: ({ n, slug }) => `${n}-${slug}`,
    build: /^Build /,
    files: (units) => ({
      'ROADMAP.md': table(
        ['Id', 'Feature', 'Status', 'Depends on'],
        units.map(({ n, slug, stage, needs, broken }) => [
          n,
          slug,
          ROW_STATUS[stage],
          broken ? 'whatever' : (needs?.n ?? ''),
        ]),
      ),
    }),
  },

  openspec: {
    id: ({ slug }) => `add-${slug}`,
    build: /^\/opsx:apply add-\w+$/,
    files: (units) =>
      each(units, (unit) => {
        const dir = `openspec/changes/${isFinished(unit) ? 'archive/2026-02-01-' : ''}add-${unit.slug}`;
        const needs = unit.needs ? `add-${unit.needs.slug}` : '';
        return {
          [`${dir}/proposal.md`]: '## Why\n',
          [`${dir}/tasks.md`]: boxes(unit),
          [`${dir}/.openspec.yaml`]: unit.broken ? 'depends_on: [\n' : `depends_on: [${needs}]\n`,
        };
      }),
  },

  speckit: {
    id: (unit) => `0${numbered(unit)}`,
    build: /^\/speckit\.implement /,
    files: (units) => ({
      '.specify/memory/constitution.md': '# Rules\n',
      ...each(units, (unit) => {
        const dir = `specs/0${numbered(unit)}`;
        return {
          [`${dir}/spec.md`]: `# ${unit.slug}\n**Depends on**: ${unit.needs ? `0${numbered(unit.needs)}` : 'None'}\n`,
          [`${dir}/plan.md`]: '# Plan\n',
          [`${dir}/tasks.md`]: `## Phase 1: Work\n${unit.broken ? '<<<<<<< HEAD\n' : ''}${boxes(unit)}`,
        };
      }),
    }),
  },

  backlog: {
    id: ({ n }) => `TASK-${n}`,
    build: /^Build TASK-\d /,
    files: (units) => ({
      'backlog/config.yml': 'project_name: "Shop"\n',
      ...each(units, (unit) => {
        const status = isFinished(unit) ? 'Done' : unit.stage === 'half' ? 'In Progress' : 'To Do';
        const head = `id: task-${unit.n}\ntitle: ${unit.slug}\nstatus: ${status}\ndependencies: [${unit.needs?.n ?? ''}]`;
        return {
          [`backlog/tasks/task-${unit.n} - ${unit.slug}.md`]: unit.broken
            ? '# No front matter\n'
            : `---\n${head}\n---\n## Acceptance Criteria\n${boxes(unit)}`,
        };
      }),
    }),
  },

  issues: {
    id: ({ n }) => `#${n}`,
    build: /^Read issue #\d and build it/,
    branch: 'bot/2-x7Yz',
    files: () => ({}),
    forge: (units) => ({
      issues: units.map(({ n, slug, stage, needs, broken }) => ({
        number: n,
        state: stage === 'merged' ? 'closed' : 'open',
        title: slug,
        labels: ['ready-for-agent'],
        blockedBy: broken ? [99] : needs ? [needs.n] : [],
      })),
      askedIssues: [99],
    }),
  },

  gsd: {
    id: ({ n }) => `phase-${n}`,
    build: /^\/gsd-execute-phase \d$/,
    files: (units) => ({
      '.planning/ROADMAP.md': units
        .map(({ n, slug, needs, broken }) => {
          const dependsOn = broken ? 'whatever' : needs ? `Phase ${needs.n}` : 'Nothing';
          return `### Phase ${n}: ${slug}\n**Depends on**: ${dependsOn}\n`;
        })
        .join('\n'),
      ...each(units, (unit) => {
        const start = `.planning/phases/${numbered(unit)}/0${unit.n}`;
        return {
          ...each([...MARKS[unit.stage]], (mark, at) => ({
            [`${start}-0${at + 1}-PLAN.md`]: '# Plan\n',
            ...(mark === 'x' && { [`${start}-0${at + 1}-SUMMARY.md`]: '# Done\n' }),
          })),
          ...(isFinished(unit) && { [`${start}-VERIFICATION.md`]: '---\nstatus: passed\n---\n' }),
        };
      }),
    }),
  },
};
