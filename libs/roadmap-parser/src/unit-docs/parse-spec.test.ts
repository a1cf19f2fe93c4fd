import { describe, expect, test } from '@jest/globals';
import { closureState, parseSpec, untick, withoutReviewSections } from '../index.js';

const parse = (text) => parseSpec(text, 'SPEC.md');

test.each([
  ['', { laneDoc: false, designed: false, size: null, branch: null, triaged: false, amendments: [], findings: null }],
  ['## Tasks\n## Log', { laneDoc: true }],
  ['## TASKS\n## Progress Log', { laneDoc: true }],
  ['## Tasks\n~~~\n## Log\n## Findings\n~~~', { laneDoc: false, findings: null }],
  ['## Design status: designed', { designed: true }],
  ['## Design status\n<!-- set last -->\n\n`designed` — today', { designed: true }],
  ['## Design status\nnot designed', { designed: false }],
  ['## Design status\n`designed` | `not designed`', { designed: false }],
  ['## Size\n`L` — many files', { size: 'L' }],
  ['## Size\n\n**S** — small', { size: 'S' }],
  ['## Size: xs', { size: 'XS' }],
  ['## Size\n`XS | S | M | L` — pick one', { size: null }],
  ['## Size\n## Dependencies\nL', { size: null }],
  ['---\nscope: xlarge\n---', { size: 'L' }],
  ['## Branch\nCut from `origin/main` as `feat/07-csv`.', { branch: 'feat/07-csv' }],
  ['## Branch\n```\ncsv-work\n```', { branch: 'csv-work' }],
  ['## Branch\n`feat/<NN>-<slug>`', { branch: null }],
  ['## Branch\n`n/a`', { branch: null }],
  ['## Evidence\n### Triaged steps\n```text\nTRIAGE — 07 (feature)\nSteps: plan, implement\n```', { triaged: true }],
  ['## Triaged steps\n<paste the block>\n## Next\nSteps: none', { triaged: false }],
])('%j', (text, expected) => expect(parse(text)).toMatchObject(expected));

test('amendments are list items or table rows', () => {
  const text = `## Amendments
- 2026-03-04 — descoped: "quotes" — approved by user —
  follow-up: #61
- descoped — not approved by user — follow-up: #<n>

| Date | Authority | Change |
| 2026-03-05 | User-approved | see https://x/issues/62, after PR #9 |`;
  expect(parse(text).amendments).toEqual([
    { issues: [61], dated: true, approved: true, line: 2 },
    { issues: [], dated: false, approved: false, line: 4 },
    { issues: [62], dated: true, approved: true, line: 7 },
  ]);
});

describe('closure', () => {
  const CRITERIA = '## Acceptance criteria\n- AC1 exports rows\n';
  const state = (rows) => closureState(parse(`${CRITERIA}## Product half\n### Capability closure\n${rows}`), null);

  test.each([
    '- [x] Create — UI: button · API: `POST /<id>` · test: AC-1',
    '- [x] Create — UI: button · API:\n  POST · test: A:1 | n/a: <reason>',
    '```\n- [x] Read — UI: list\n```',
    '- [ ] Delete — n/a: rows are kept',
    '| Verb | UI |\n|-|-|\n| Create | button |',
  ])('%j is present', (rows) => expect(state(rows)).toBe('present'));

  test.each([
    'To be written.',
    '- [ ] Create — UI: button | n/a: <reason>',
    '- [x] Delete — n/a: <reason>',
    '- [x] Create — UI: <where>',
    '- [x] Create — UI: · API: POST',
    '- [x] Create — UI: button · test: | n/a: <reason>',
    '- [x] Create — test: AC2',
    '- [x] Create — UI: button\n  - [ ] Update',
    '| Verb | UI |\n|-|-|\n| Create | |',
  ])('%j is blocked', (rows) => expect(state(rows)).toBe('blocked'));

  test('needs criteria, here or in ACCEPTANCE.md', () => {
    const spec = parse('## Capability closure\n- [x] Create — test: AC2');
    expect([null, '# Empty', '- AC-2 works', '1. a\n2. b'].map((text) => closureState(spec, text))).toEqual([
      'blocked',
      'blocked',
      'present',
      'present',
    ]);
    expect(closureState(parse(CRITERIA), null)).toBe('absent-legacy');
  });

  test('does not take nested criteria for rows', () => {
    expect(
      closureState(
        parse('## Capability closure\n- [x] Create — test: AC1\n### Acceptance criteria\n- [ ] AC1 works'),
        null,
      ),
    ).toBe('present');
  });
});

test('untick opens the boxes of tasks and changes nothing else', () => {
  const text = (a, b, c) =>
    `\ufeff- [${a}] a [x]\r\n\t1.\xa0[${b}] b  \r* [${c}]\n- [x](url)\n\`\`\`\n- [x] sample\n\`\`\`\n[x]`;
  expect(untick(text('x', 'X', '~'))).toBe(text(' ', ' ', ' '));
});

test('a review may write only to Findings and Log', () => {
  const reviewed = withoutReviewSections('# A \r\n## Findings\n| F1 |\n### More\n## Next\nb\n\n## Log\n- **R1** — x\n');
  expect(reviewed).toBe('# A\n## Next\nb');
  expect(withoutReviewSections('## Log\n```\n## Next\nchanged')).toContain('changed');
});

test.each([
  ['## Depends on\n\n- #48 — it adds the cache, so it goes first\n- fix-50 (merged)\n\n## Next\n- 51', [48, 50], []],
  ['## Depends on: 04, 05', [4, 5], []],
  ['## Depends on\nNone. It stands alone, and\nships by itself.', [], []],
  ['## Depends on\n04\n05', [4, 5], []],
  ['## Depends on\nThe new cache', [], ['The new cache']],
])('the dependencies in %j', (text, numbers, unreadable) => {
  expect(parseSpec(text, 'f').dependsOn).toMatchObject({
    deps: numbers.map((number) => ({ number })),
    unreadable,
    line: 1,
  });
});

test('a reason that names a number is not passed over, and no section is no dependency', () => {
  expect(parseSpec('## Depends on\nNone. But wait for #48', 'f').dependsOn.unreadable).not.toEqual([]);
  expect(parseSpec('## Goal', 'f').dependsOn).toBeNull();
});
