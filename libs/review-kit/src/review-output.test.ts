import { expect, test } from '@jest/globals';
import { parseReviewOutput } from './index.js';

test.each([
  [
    'codex',
    'Verdict: ship\n[blocker] a\n[major]\n [major] b\n[majority] c\n[minor] d\nVerdict: revise \n',
    'revise',
    2,
  ],
  ['codex', '\uFEFF[major] a\r\nVerdict: rethink\r\n', 'rethink', 1],
  [
    'codex',
    '\n{"verdict": "ship", "findings": [{"severity": "nit", "note": "Verdict: revise"}, {"severity": "major"}]}',
    'ship',
    1,
  ],
  ['agy', '### Verdict\r\n\r\nSHIP WITH NITS.\r\n### Blocking\r\nNone\r\n### Nits\r\n1. a\r\n', 'SHIP WITH NITS', 0],
  ['agy', '### Blocking\n1. a\n   1. detail\n#### More\n2) b\n### Verdict\nREWORK — see above', 'REWORK', 2],
])('%s wrote %j', (backend, output, verdict, blocking) => {
  expect(parseReviewOutput(backend, output)).toEqual({ ok: true, verdict, blocking });
});

test.each([
  ['codex', '', 'no line is exactly'],
  ['codex', '**Verdict: ship**\nVerdict: Ship\nVerdict: ship it', 'no line is exactly'],
  ['codex', '{"verdict": "ship", "findings": [{"severity": "blocker"}\nVerdict: ship', 'not one JSON object'],
  ['codex', '{"verdict": "SHIP", "findings": []}', '"verdict" must be'],
  ['codex', '{"verdict": "ship"}', 'cannot be counted'],
  ['codex', '{"verdict": "ship", "findings": [{"severity": "nit"}, null]}', 'number 2 needs'],
  ['agy', '### Verdict\nSHIPPING\nSHIP', 'no "### Verdict" heading'],
  ['agy', '### Verdict\nSHIP\n### Blocking\n1. a', 'contradicts 1 blocking'],
])('%s failed with %j', (backend, output, problem) => {
  expect(parseReviewOutput(backend, output)).toEqual({ ok: false, problem: expect.stringContaining(problem) });
});
