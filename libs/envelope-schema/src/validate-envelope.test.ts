import { expect, test } from '@jest/globals';
import { validateEnvelope } from './index.js';

const entry = {
  id: '01-a',
  slug: 'a',
  issue: null,
  status: 'defined',
  shelved: null,
  branch: null,
  merged: null,
  deps: [],
  deps_unmet: [],
  next: '/unit-lane 01-a',
  phase: { current: null, total: null },
  pr: null,
  review_pending: null,
  audit_pending: null,
  merge_ready: null,
  review: {
    last_checkpoint_sha: null,
    unreviewed_diff: { lines: null, files: null },
    terminal_done: false,
    adversarial: { ran: null, n: null },
  },
  closure: { state: 'absent-legacy' },
  issues_born: { n: 0, with_descope_amendment: 0 },
};

const valid = () => ({
  skill: 'workflow-status',
  state: 'OK',
  summary: '01 startable.',
  unit: { type: 'none', id: null, issue: null, branch: 'main' },
  phase: { current: null, total: null, completed: null },
  pr: { number: null, url: null, state: 'none', head_sha: null, merge_ready: null, ci: null },
  gates: { verification: null, review_pending: null, audit_pending: null },
  findings: { fix_now: [], issues_filed: [], untriaged: 0, decisions_recorded: 0 },
  blockers: [],
  dependencies: { unmet: [], build_order: [] },
  recommendations: { product_audit: false, reason: null },
  needs_input: null,
  next: {
    recommended: '/unit-lane 01-a',
    alternatives: [],
    tier: 'strong',
    reason: 'defined-feature',
    candidate_count: 1,
    suggested: [],
  },
  detail: {
    dialect: 'lane',
    repository_state: { status: 'frozen', snapshot_id: null, source_revision: null },
    next_unit: null,
    continuation_refusal: 'no-decision-available',
    design_candidates: [],
    pre_execution: [],
    review_loop_cycles: { spec: 0, plan: 0 },
    features: [entry],
    fixes: [],
    startable_now: ['01-a'],
    blocked_units: {},
    open_prs: null,
    pending_triage: [],
    untriaged_issues: { count: null, oldest_open: null },
    workflow_observations: [],
    urgent: { issues: null, interruptibility: { unit: null, phase: null, dirty: false, tasks_from_boundary: null } },
    crash_recovery: { verdict: 'CLEAN', branches: [] },
    degradations: [],
    diagnostics: [],
  },
});

const runBlocker = { kind: 'substrate', id: 'forge', scope: 'run', detail: 'down' };
const blocked = { unmet: ['02-b'], build_order: ['02-b', '01-a'] };

test.each([
  ['as built', () => undefined],
  ['a state of another skill', (e) => (e.state = 'MERGE_READY')],
  ['a docs unit', (e) => (e.unit.type = 'docs')],
  ['a run-scoped blocker with HALT', (e) => Object.assign(e, { state: 'HALT', blockers: [runBlocker] })],
  ['a blocked unit', (e) => Object.assign(e.detail, { startable_now: [], blocked_units: { '01-a': blocked } })],
])('accepts %s', (_, change) => {
  const envelope = valid();
  change(envelope);
  expect(validateEnvelope(envelope)).toEqual({ ok: true, envelope });
});

test.each([
  [(e) => (e.extra = 1), '/ must NOT have additional properties: "extra"'],
  [(e) => (e.phase.total = 1.5), '/phase/total must be'],
  [
    (e) => e.blockers.push({ ...runBlocker, scope: 'code' }),
    '/blockers/0/scope must be equal to one of the allowed values: ["run","unit"]',
  ],
  [(e) => e.dependencies.unmet.push({ id: '01-a' }), '/dependencies/unmet/0 must be string'],
  [(e) => delete e.next.suggested, "/next must have required property 'suggested'"],
  [
    (e) => (e.next.continuation = { argv: [''], preconditions: [], convergence: 'x' }),
    '/next/continuation/argv/0 must NOT have fewer',
  ],
  [(e) => e.blockers.push(runBlocker), 'a run-scoped blocker needs BLOCKED or HALT'],
  [(e) => (e.state = 'NEEDS_INPUT'), '/needs_input must be set'],
  [(e) => e.detail.startable_now.push('09-x'), 'startable_now names 09-x, which is in neither'],
  [(e) => (e.detail.blocked_units['09-x'] = blocked), 'blocked_units names 09-x, which is in neither'],
  [(e) => (e.detail.blocked_units['01-a'] = blocked), '01-a, which is blocked'],
  [
    (e) => e.detail.design_candidates.push({ id: '01-a', status: 'idea', next: '/x' }),
    '01-a, which still needs design',
  ],
  [(e) => delete e.detail.continuation_refusal, 'exactly one of'],
])('rejects fault %#', (change, message) => {
  const envelope = valid();
  change(envelope);
  expect(validateEnvelope(envelope)).toEqual({ ok: false, errors: [expect.stringContaining(message)] });
});
