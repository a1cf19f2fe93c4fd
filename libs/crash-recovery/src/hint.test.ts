import { expect, test } from '@jest/globals';
import { hintDivergence, parseHint } from './index.js';

const hint = { state: 'OK', recommended: '/review-change' };
const json = JSON.stringify({ state: 'OK', next: { recommended: '/review-change' } }, null, 2);
const report = `OK\n\n\`\`\`json\n{"state":"OLD"}\n\`\`\`\nmore\n\`\`\`json\n${json}\n\`\`\`\n`;

test.each([json, json.replace('OK', ' ok '), `\uFEFF${json}`, report, report.replaceAll('\n', '\r\n')])(
  'reads form %#',
  (text) => {
    expect(parseHint(text)).toEqual({ ok: true, hint });
  },
);

test.each(['', '{oops', 'null', '[]', '{"State":"OK"}'])('refuses %j', (text) => {
  expect(parseHint(text)).toEqual({ ok: false, problem: expect.stringContaining('neither') });
});

test.each([
  [hint, null],
  [
    { state: 'BLOCKED', recommended: '/x' },
    'hint envelope diverges from recomputed state (hint OK, recomputed BLOCKED)',
  ],
  [
    { state: 'OK', recommended: '/x' },
    'hint envelope diverges from recomputed next (hint /review-change, recomputed /x)',
  ],
])('divergence from %j', (now, line) => {
  expect(hintDivergence(hint, now)).toBe(line);
});
