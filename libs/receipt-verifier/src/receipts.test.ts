import { expect, test } from '@jest/globals';
import { canonicalJson, parseReceipts, receiptObjectDigest, reviewLoopCycles } from './index.js';

const heading = (stage) => `## Pre-execution review receipt v1 — ${stage}\n`;

const TWICE = `${heading('plan (re-review)')}
\`\`\`text
${heading('plan')}- Review: \`p-2\` · Verdict:
    plan-review-fail
- Reviewer: second pass (fresh) · Author exclusion: enforced
- Started/finished: 2026-05-01T08:00Z/2026-05-01T09:00Z · Findings: 1
\`\`\`

The old Policy: v0
`;

test('reads the fields of a block from its own bullets', () => {
  expect(parseReceipts(TWICE)).toMatchObject([
    {
      stage: 'plan',
      line: 4,
      id: 'p-2',
      verdict: 'plan-review-fail',
      reviewer: 'second pass (fresh)',
      author: null,
      policy: null,
      finishedAt: '2026-05-01T09:00Z',
    },
  ]);
});

test('the kit also reads the outer heading, and the prose below', () => {
  expect(parseReceipts(TWICE, { asKit: true })).toMatchObject([{ id: null }, { id: 'p-2', policy: 'v0' }]);
});

test.each([false, true])('CRLF and a BOM change nothing (asKit: %s)', (asKit) => {
  expect(parseReceipts(`\uFEFF${TWICE.replaceAll('\n', '\r\n')}`, { asKit })).toEqual(parseReceipts(TWICE, { asKit }));
});

test('a heading without bullets is no receipt, unless the file stops there', () => {
  expect(parseReceipts(`${heading('spec')}To come.\n### Notes\n- Verdict: spec-review-pass\n`)).toEqual([]);
  expect(parseReceipts(`${heading('spec')}\n`)).toMatchObject([{ stage: 'spec', verdict: null }]);
});

test('cycles are the fails since the last pass of each stage', () => {
  const verdicts = [
    'spec-review-fail',
    'plan-review-fail',
    'spec-review-pass',
    'spec-review-fail',
    'plan-review-fail',
    'plan-review-PASS',
  ];
  const progress = verdicts.map((verdict) => `${heading(verdict.slice(0, 4))}- Verdict: ${verdict}\n`).join('');
  expect(reviewLoopCycles(progress)).toEqual({ spec: 1, plan: 2 });
});

test('canonical JSON sorts keys as text, and leaves arrays in order', () => {
  expect(canonicalJson({ b: [2, 1], 9: 'é/', 10: { a: null, B: true } })).toBe(
    '{"10":{"B":true,"a":null},"9":"é/","b":[2,1]}',
  );
});

test('the order of findings and parents is no part of a JSON receipt', () => {
  const receipt = {
    findings: [{ id: 'F-1' }, { id: 'F-2' }],
    parentReceipts: [{ receiptDigest: 'a' }, { receiptDigest: 'b' }],
  };
  const reversed = { findings: receipt.findings.toReversed(), parentReceipts: receipt.parentReceipts.toReversed() };
  expect(receiptObjectDigest(reversed)).toBe(receiptObjectDigest(receipt));
  expect(receiptObjectDigest({ ...receipt, findings: [] })).not.toBe(receiptObjectDigest(receipt));
});
