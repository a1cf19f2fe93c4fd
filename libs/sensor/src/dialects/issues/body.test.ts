import { expect, test } from '@jest/globals';
import { bodyReader } from './body.js';
import { issueOfBranch } from './branches.js';

const read = bodyReader({ 'depende de': 'dependsOn' });
const names = (references) => references.map(({ repo, number }) => `${repo ?? ''}#${number}`).join(' ');
const NOTHING = { dependsOn: [], blocks: [], parent: [], unread: [] };

test.each([
  ['Blocked by #4', '#4'],
  ['\uFEFFText\r\n\r\nBLOCKED BY:  #4, #5 and #6\r\n', '#4 #5 #6'],
  ['**Blocked by:** #4 (the schema), #5 (the API)', '#4 #5'],
  ['- [ ] Depends on #4 #5', '#4 #5'],
  ['Depends on #4 / #5', '#4 #5'],
  ['Depends-on: #4', '#4'],
  ['> ⚠️ Blocked by `#4`', '#4'],
  ['Depends on #9. Like #1, but smaller.', '#9'],
  ['Depends on #9, but see #1', '#9'],
  ['This work depends on #4 being merged.', '#4'],
  ['Requires #4', '#4'],
  ['Blocked by#4', '#4'],
  ['Blocked by #3-#5', '#3 #4 #5'],
  ['Blocked by #4 and\n#5', '#4 #5'],
  ['Blocked by: #7 — Post page, #8 — Likes', '#7 #8'],
  ['Blocked by #3 (split from #1) and the API in #4. It was found in #2.', '#3 #4'],
  ['Blocked by no-auth work in #4', '#4'],
  ['| Field | Value |\n| --- | --- |\n| Depends on | #4, #5 |', '#4 #5'],
  ['## Blocked by (hard)\n\n#4 must land first, and then #5.', '#4 #5'],
  ['## Dependencies and blockers\n\n- #4\n\nAnd also:\n\n- #5', '#4 #5'],
  ['Blocked by the rewrite in #4', '#4'],
  ['Blocked by ~~#4~~ #5', '#5'],
  ['Depende de #4', '#4'],
  ['Blocked by Acme/API#4', 'acme/api#4'],
  ['Blocked by https://github.com/acme/shop/issues/4#issuecomment-9', 'acme/shop#4'],
  ['Blocked by [the schema](https://git.example.com/sub/acme/shop/pulls/4).', 'acme/shop#4'],
  ['## Blocked by\n\n- #4 Schema, as in #1\n- Login (#5)\n\nLike #2.\n\n## Notes\n\n- #3', '#4 #5'],
  ['## Blocked by\n\nThese must merge first:\n\n1. #4\n2. #5', '#4 #5'],
  ['## Blocked by\n\n- Blocked by #4', '#4'],
  ['### Dependencies\n\n#4\n#5\n\n- lodash 4', '#4 #5'],
  ['## Depends on\n\n| Issue | Why |\n| --- | --- |\n| #4 | Schema |', '#4'],
  ['**Blocked by**\n- #4\n\n**Related**\n- #5', '#4'],
  ['Blocked by:\n- #4\n\nSee these too:\n- #5', '#4'],
  ['Blocked by\n----------\n\n- #4', '#4'],
  ['---\nblocked_by: #4\n---\nText', '#4'],
])('%j depends on %s', (body, expected) => {
  const { dependsOn, ...rest } = read(body);
  expect({ ...rest, dependsOn: names(dependsOn) }).toEqual({ ...NOTHING, dependsOn: expected });
});

test.each([
  'Like #4, but smaller. See #5.',
  'The layout depends on the width, as in #4.',
  'Before #4 the app crashed, and it was slow after #5.',
  'Not blocked by #4',
  'This no longer depends on #4',
  '```\nBlocked by #4\n```',
  'Log:\n\n    Blocked by #4',
  'Write `Blocked by #4` in the body.',
  '<!-- Blocked by #4 -->',
  '~~Blocked by #4~~',
  'The request is blocked by CORS.',
  '## Blocked by\n\nNone - can start immediately, unlike #4',
  '### Blocked by\n\n_No response_',
  'Blocked by: n/a',
  '## Blocked by\n\n- ~~#4~~',
  '## Update the dependencies\n\n- as in #4',
  '## Parent component\n\nAs in #4',
])('%j names no dependency', (body) => {
  expect(read(body)).toEqual(NOTHING);
});

test.each(['Blocked by: legal sign-off', '## Blocked by\n\n- legal sign-off', '## Blocked by\n**legal sign-off**'])(
  '%j is blocked by no issue',
  (body) => {
    expect(read(body)).toEqual({ ...NOTHING, unread: ['legal sign-off'] });
  },
);

test.each([
  ['Part of #3', 'parent'],
  ['Parent: #3', 'parent'],
  ['## Parent PRD\n\n#3', 'parent'],
  ['Blocks #3', 'blocks'],
  ['## Blocks\n\n- #3', 'blocks'],
])('%j gives its %s', (body, meaning) => {
  expect(read(body)).toEqual({ ...NOTHING, [meaning]: [{ repo: null, number: 3 }] });
});

test('one line may say both what the issue waits for and what waits for it', () => {
  const body = read('Depends on #4, unblocks #7');
  expect([body.dependsOn, body.blocks].map(names)).toEqual(['#4', '#7']);
});

test("an entry's own words win over those of its section", () => {
  const body = read('## Dependencies\n- **Blocked by:** #6 (keys)\n- Blocks: #7\n- Parent: #1\n- **Used by:** #8');
  expect([body.dependsOn, body.blocks, body.parent].map(names)).toEqual(['#6', '#7', '#1']);
});

test.each([
  ['issue-42', 42],
  ['issue-42-2', 42],
  ['42-add-login', 42],
  ['42-2fa', 42],
  ['fix/42-login', 42],
  ['claude/issue-42-20260301', 42],
  ['issues/42', 42],
  ['2026-03-cleanup', null],
  ['release/1.2', null],
  ['tissue-42', null],
  ['dependabot/npm/jest-29', null],
])('the branch %s is named after issue %s', (branch, number) => {
  expect(issueOfBranch(branch)).toBe(number);
});
