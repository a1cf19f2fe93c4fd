import { expect, test } from '@jest/globals';
import { tabulate } from './rounds.js';

const council = { recipe: 'council', backends: ['codex', 'agy'], needsAll: true };
const receipt = (short, fields) => {
  const [version, backend, verdict, blocking = 0] = short.split(' ');
  const fingerprint = version.repeat(64);
  return {
    artifact: 'plan',
    artifactPath: 'p.md',
    fingerprint,
    backend,
    verdict,
    probe: false,
    durationS: 5,
    blocking: Number(blocking),
    ...fields,
  };
};
const table = (receipts, obligation = council) =>
  tabulate({ receipts: receipts.map((fields) => ({ fields })), malformed: [] }, 'p.md', obligation);

test.each([
  [[], 'no receipts for p.md'],
  [['a codex ship'], 'incomplete round — agy missing: dispatch it'],
  [['a codex revise', 'a agy SHIP', 'a codex ship'], 'converged'],
  [['a codex ship 1', 'a agy SHIP'], 'round 1 — fold and re-review'],
  [['a codex ship', 'a agy REWORK', 'b codex ship', 'c codex ship', 'c agy REWORK'], 'crossover — stop: diff-review'],
  [
    ['a codex ship', 'a agy REWORK', 'b codex revise', 'b agy SHIP'],
    'cap reached — classify each surviving finding: fixable-bug / inherent-layer-residual / escalate',
  ],
])('%j signals %s', (receipts, signal) => {
  expect(table(receipts.map((short) => receipt(short))).signal).toBe(signal);
});

test('a version that comes back opens a new round, and a replaced receipt adds no time', () => {
  const receipts = [
    receipt('a codex revise', { durationS: 99 }),
    ...['a codex revise', 'b agy REWORK', 'a codex ship'].map((short) => receipt(short)),
  ];
  const { rounds, signal } = table(receipts, { ...council, needsAll: false });
  expect([rounds.map(({ cumulativeS }) => cumulativeS), signal]).toEqual([[5, 10, 15], 'converged']);
});

test('receipts that are invalid, unexpected or for no path join no round', () => {
  const faults = [
    { fingerprint: null },
    { backend: '' },
    { probe: undefined },
    { verdict: 'ship\u2028' },
    { durationS: 1.5 },
    { blocking: -1 },
  ];
  const others = [
    { backend: 'other' },
    { artifactPath: undefined },
    { artifactPath: undefined, artifact: 'code' },
    { artifactPath: './p.md' },
  ];
  expect(table([...faults, ...others].map((fields) => receipt('a codex ship', fields)))).toMatchObject({
    rounds: [],
    invalid: ['fingerprint', 'backend', 'probe', 'verdict', 'durationS', 'blocking'],
    unexpected: ['other'],
    pathless: 1,
  });
});
