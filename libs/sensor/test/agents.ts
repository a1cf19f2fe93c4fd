// Stand-ins for the skills that a driver runs. Each checks that it was not called out of turn.
import { expect } from '@jest/globals';
import {
  DESIGNED_SPEC,
  doneWith,
  findingsOf,
  reviewMark,
  setStatus,
  tasksOf,
  tick,
  writeReceipt,
} from '@workflow-status/fixtures';
import { finding, marker } from './scenes.js';

/** One unit, and what the agents themselves remember of it. `trouble` lists what goes wrong, once each. */
export function newUnit(id, deps, trouble = []) {
  const number = id.split('-')[0];
  const dir = `docs/features/${id}`;
  return {
    id,
    number,
    dir,
    deps,
    branch: `feat/${id}`,
    trouble: new Set(trouble),
    stage: 'idea',
    phases: 0,
    built: 0,
    drafts: 0,
    passed: {},
    findings: [],
    marks: [],
    reviewed: false,
    pull: null,
  };
}

const once = (unit, trouble) => unit.trouble.delete(trouble);

function writeLedger(repo, unit) {
  repo.write({
    [`${unit.dir}/review-findings.md`]: findingsOf(
      ...unit.findings.map(({ id, ...cells }) => finding(id, cells)),
      ...unit.marks.map(reviewMark),
    ),
  });
}

function closeFindings(repo, unit, route) {
  for (const item of unit.findings) if (item.route === route) item.folded = 'yes';
  if (unit.findings.length > 0) writeLedger(repo, unit);
}

const isOpen = (unit, route) =>
  unit.findings.some((item) => item.folded === 'no' && (route === undefined || item.route === route));

function advance(repo, unit, stage) {
  unit.stage = stage;
  setStatus(repo, unit.number, stage);
}

function design({ repo }, unit) {
  expect(unit.stage === 'idea' || unit.passed.spec === false).toBe(true);
  repo.write({ [`${unit.dir}/SPEC.md`]: DESIGNED_SPEC.replace('## Goal', `## Goal\nDraft ${++unit.drafts}`) });
  unit.passed = {};
  advance(repo, unit, 'defined');
}

function plan({ repo, staged }, unit) {
  if (staged) expect(unit.passed.spec).toBe(true);
  expect(unit.stage === 'defined' || unit.passed.plan === false || isOpen(unit, 'replan-in-unit')).toBe(true);
  unit.phases += unit.phases === 0 ? 2 : 1;
  repo.write({
    [`${unit.dir}/TASKS.md`]: tasksOf(...Array.from({ length: unit.phases }, (_, n) => (n < unit.built ? 'x' : '.'))),
  });
  delete unit.passed.plan;
  if (unit.stage === 'defined') advance(repo, unit, 'planned');
}

const reviewStage =
  (stage) =>
  ({ repo }, unit) => {
    expect(unit.passed[stage]).toBeUndefined();
    unit.passed[stage] = !once(unit, `${stage} fails`);
    writeReceipt(repo, unit.dir, stage, `${stage}-review-${unit.passed[stage] ? 'pass' : 'fail'}`);
  };

function execute({ repo, staged, units, forge }, unit, phase) {
  if (staged) expect(unit.passed.plan).toBe(true);
  for (const dep of unit.deps) expect(units.find(({ number }) => number === dep).pull.state).toBe('merged');
  if (unit.built < unit.phases) {
    expect([undefined, `P${unit.built + 1}`]).toContain(phase);
    tick(repo.write({ [`src/${unit.id}-${++unit.built}.ts`]: '' }), `${unit.dir}/TASKS.md`, 1);
    unit.reviewed = false;
    closeFindings(repo, unit, 'replan-in-unit');
    if (unit.stage === 'planned') advance(repo, unit, 'in-progress');
  } else if (once(unit, 'PR is never opened')) {
    advance(repo, unit, 'done');
  } else {
    expect(unit.pull).toBeNull();
    unit.pull = { number: 100 + Number(unit.number), state: 'open', headRef: unit.branch, comments: [] };
    forge.pulls.push(unit.pull);
    unit.stage = 'done';
    setStatus(repo, unit.number, doneWith(unit.pull.number));
  }
}

function reviewChange({ repo }, unit) {
  expect([unit.built, unit.pull?.state, unit.reviewed]).toEqual([unit.phases, 'open', false]);
  const route = once(unit, 'needs a fold') ? 'fold' : once(unit, 'needs a replan') && 'replan-in-unit';
  if (route) unit.findings.push({ id: `F${unit.findings.length + 1}`, route, folded: 'no' });
  unit.marks.push(repo.head);
  unit.reviewed = true;
  writeLedger(repo, unit);
}

function fold({ repo }, unit) {
  expect(isOpen(unit, 'fold')).toBe(true);
  closeFindings(repo.write({ [`src/${unit.id}-fold.ts`]: '' }), unit, 'fold');
  unit.reviewed = false;
}

function audit({ repo }, unit) {
  expect([unit.built, unit.reviewed, isOpen(unit), unit.pull.comments]).toEqual([unit.phases, true, false, []]);
  unit.pull.comments.push(marker(`audit-pr:merge-ready sha=${repo.head}`));
}

function unitLane(world, unit) {
  if (unit.stage === 'idea') design(world, unit);
  else if (unit.stage === 'planned') execute(world, unit);
  else plan(world, unit);
}

export const SKILLS = {
  '/design-feature': design,
  '/review-spec': reviewStage('spec'),
  '/plan-feature': plan,
  '/review-plan': reviewStage('plan'),
  '/unit-lane': unitLane,
  '/execute-phase': execute,
  '/review-change': reviewChange,
  '/fold-findings': fold,
  '/audit-pr': audit,
};
