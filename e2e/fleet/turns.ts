// What scripted agents do. A turn is a generator that yields before each step, so turns can overlap and be cut short.
// An agent remembers nothing: like a real one, it goes by the files that it finds.
import { DESIGNED_SPEC, findingsOf, reviewMark, setStatus, tasksOf, tick } from '@workflow-status/fixtures';
import fs from 'node:fs';
import { BUG } from './forge.js';

export const ROUTES = 'src/routes.ts';
export const codeOf = ({ id }, part = 1) => `src/${id}-${part}.ts`;

const tasksFile = ({ id }) => `docs/features/${id}/TASKS.md`;
export const hasOpenTask = (repo, unit) => repo.read(tasksFile(unit)).includes('[ ]');

export const specFiles = ({ id }) => ({ [`docs/features/${id}/SPEC.md`]: DESIGNED_SPEC });
export const planFiles = (unit) => ({ [tasksFile(unit)]: tasksOf(...Array(unit.phases).fill('.')) });

export const auditOf = (sha) => `<!-- audit-pr:merge-ready sha=${sha} -->`;

const mark = ({ repo, unit, roadmap }, status) => setStatus(repo, unit.number, status, roadmap);

function* save({ repo }) {
  yield;
  repo.commit();
  yield;
  repo.push();
}

function writeCode({ repo, unit }, part) {
  repo.write({ [codeOf(unit, part)]: 'export {};\n' });
  if (unit.trouble.delete('bug')) repo.write({ [BUG]: 'throw 1;\n' });
  if (unit.trouble.delete('shares a file')) repo.write({ [ROUTES]: `${repo.read(ROUTES)}// ${unit.id}\n` });
}

function* openPull({ repo, unit, forge }) {
  yield;
  repo.push();
  yield;
  unit.pull ??= forge.open(repo.git('branch', '--show-current'));
}

/** Keeps the lines of both sides. */
export function settleConflicts(repo) {
  repo.write({ [ROUTES]: repo.read(ROUTES).replace(/^[<=>]{7}.*\n/gm, '') });
}

const paperwork = (files, status) =>
  function* (turn) {
    yield;
    turn.repo.write(files(turn.unit));
    yield;
    mark(turn, status);
    yield* save(turn);
  };

const FORGE_TURNS = {
  'open-pr': openPull,
  commit: save,
  *'fix-ci'(turn) {
    yield;
    turn.repo.write({ [BUG]: null });
    yield* save(turn);
  },
  *'resolve-conflict'(turn) {
    yield;
    try {
      turn.repo.git('merge', '--no-edit', 'origin/main');
    } catch {
      yield;
      settleConflicts(turn.repo);
    }
    yield* save(turn);
  },
};

const LANE_TURNS = {
  ...FORGE_TURNS,
  design: paperwork(specFiles, 'defined'),
  plan: paperwork(planFiles, 'planned'),
  *build(turn) {
    const { repo, unit } = turn;
    if (hasOpenTask(repo, unit)) {
      yield;
      writeCode(turn, repo.read(tasksFile(unit)).split('[x]').length);
      yield;
      mark(turn, 'in-progress');
      yield;
      tick(repo, tasksFile(unit), 1);
      yield* save(turn);
    }
    if (hasOpenTask(repo, unit)) return;
    yield;
    mark(turn, 'done');
    yield;
    repo.commit();
    yield* openPull(turn);
  },
  *review(turn) {
    const { repo, unit } = turn;
    yield;
    repo.write({ [`docs/features/${unit.id}/review-findings.md`]: findingsOf(reviewMark(repo.head)) });
    unit.reviewed = true;
    yield* save(turn);
  },
  *audit({ repo, unit }) {
    yield;
    unit.pull.comments.push({ body: auditOf(repo.head), trusted: true });
  },
};

const notes = ({ id }) => ({ [`notes/${id}.md`]: 'Notes\n' });

const PLAIN_TURNS = {
  ...FORGE_TURNS,
  design: paperwork(notes, 'defined'),
  plan: paperwork(notes, 'planned'),
  *build(turn) {
    yield;
    writeCode(turn, 1);
    yield;
    mark(turn, 'done');
    yield* save(turn);
  },
};

export const TURNS = { lane: LANE_TURNS, plain: PLAIN_TURNS };

export const holds = (repo, file) => fs.existsSync(repo.path(file));
