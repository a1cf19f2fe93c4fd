import { expect, test } from '@jest/globals';
import { readAuditMarkers } from './audit-markers.js';

const HEAD = 'c'.repeat(40);
const READY = `<!-- audit-pr:merge-ready sha=${HEAD} -->`;
const BLOCKED = `<!-- audit-pr:blocked sha=${HEAD} blockers=1 route=fold -->`;
const signals = (bodies, headSha = HEAD) =>
  readAuditMarkers({ state: 'open', headSha, comments: bodies.map((body) => ({ body, trusted: true })) });

test.each([
  [[`${READY}\r\n## audit-pr: MERGE-READY`], true],
  [[`Looks good. ${READY}`], true],
  [[`~~~\nlog\n~~~\n${READY}`], true],
  [[BLOCKED, READY], true],
  [[READY, BLOCKED.replace(HEAD, 'd'.repeat(40))], true],
  [[READY, BLOCKED], false],
  [[READY, READY.replace(HEAD, 'd'.repeat(40))], false],
  [['## audit-pr: MERGE-READY'], false],
  [[`> ${READY}`], false],
  [[`\`\`\`\`\n\`\`\`\n${READY}\n\`\`\`\``], false],
  [[`Post \`${READY}\` when done`], false],
  [[READY.replace(HEAD, HEAD.slice(0, 7))], false],
])('%j: merge-ready is %s', (bodies, mergeReady) => {
  expect(signals(bodies).mergeReady).toBe(mergeReady);
});

test.each([
  ['contract=v1', HEAD],
  [`contract=v1 scope=${'e'.repeat(64)}`, HEAD],
  ['contract=v2', null],
])('a pass with %s names %s', (rest, sha) => {
  expect(signals([`<!-- review-change:pass sha=${HEAD} ${rest} -->`]).passedSha).toBe(sha);
});

test('with no open pull request, or no known head, the answer is unknown', () => {
  expect(
    [readAuditMarkers(null), readAuditMarkers({ state: 'merged' }), signals([READY], null)].map(
      ({ mergeReady }) => mergeReady,
    ),
  ).toEqual([null, null, null]);
});
