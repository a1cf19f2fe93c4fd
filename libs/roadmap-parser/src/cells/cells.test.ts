import { describe, expect, test } from '@jest/globals';
import { features, problems, row } from '../../test/documents.js';

const read = (cells) => features(row('NN', 'Slug', ...Object.keys(cells)) + row('01', 'a', ...Object.values(cells)));
const unit = (cells) => read({ Status: 'done', ...cells }).rows[0];
const PULL = 'https://example.com/o/r/pull/31';
const ISSUE = 'https://example.com/o/r/issues/12';

describe('the Status cell', () => {
  test.each([
    ['idea', 'idea'],
    ['`Defined`', 'defined'],
    ['**PLANNED**', 'planned'],
    ['_done_', 'done'],
    ['🚧 in-progress', 'in-progress'],
    ['in\u2011progress', 'in-progress'],
    ['done · pending PR', 'done'],
    ['idea · postponed', 'idea'],
    ['~~planned~~ done', 'done'],
  ])('%s is %s', (Status, status) => {
    expect(unit({ Status })).toMatchObject({
      status,
      statusCell: Status,
      mapped: false,
      unknownStatus: false,
      pending: false,
      shelved: null,
    });
  });

  test.each([
    ...['In Progress', 'in_progress', 'WIP'].map((word) => [word, 'in-progress', null]),
    ...['pr-open', 'in-review', 'in review', 'merged', 'shipped'].map((word) => [word, 'done', null]),
    ['next', 'planned', null],
    ...['scheduled', 'promoted', 'pending'].map((word) => [word, 'idea', null]),
    ...['declined', 'folded', 'cancelled', 'canceled', 'discarded', 'superseded'].map((word) => [
      word,
      'idea',
      'retired',
    ]),
    ...['deferred', 'postponed · blocked on #40'].map((word) => [word, 'idea', 'parked']),
  ])('%s is mapped to %s', (Status, status, shelved) => {
    expect(unit({ Status })).toMatchObject({
      status,
      shelved,
      mapped: true,
      unknownStatus: false,
      pending: Status === 'pending',
    });
  });

  test.each(['', 'someday', 'constructor', '🎉', '❌', '完成'])('%j is unknown', (Status) => {
    expect(unit({ Status })).toMatchObject({ status: 'idea', mapped: true, unknownStatus: true });
    expect(problems(read({ Status }))).toEqual(['unknown-status:2']);
  });

  test.each(
    Object.entries({
      done: [
        'Completed',
        '✅',
        ':white_check_mark: done',
        '- [x]',
        '[x] PASS 39/39',
        '✅ — Done',
        '<b>ｄｏｎｅ</b>',
        '"Finished".',
        'done 2026-03-01',
        'shipped in v2',
        'Completed on 3 March',
        'done (restores the reverted index)',
        'wip -> done',
        `[done](${PULL})`,
      ],
      'in-progress': ['🚧', 'Doing', 'planned → in-progress', '🚧 scaffolding', '[ ] started', 'wip (reopened)'],
      planned: [
        'To do',
        'not started',
        '[ ]',
        '📋 Ready',
        '🚧 planned',
        '❌ Not started',
        'planned for Q3',
        'done ⇒ todo',
      ],
      parked: ['blocked', 'On hold', 'blocked by the vendor', '⏸️', 'paused — until May'],
    }).flatMap(([meaning, cells]) => cells.map((cell) => [cell, meaning])),
  )('%j means %s', (Status, meaning) => {
    const { status, shelved, provesMerge } = unit({ Status });
    expect([shelved ?? status, provesMerge, problems(read({ Status }))]).toEqual([meaning, true, []]);
  });

  test.each(['Pending review', 'pending-merge', 'done (pending review)', 'done (not merged)', '✅ ready for review'])(
    '%j proves no merge',
    (Status) => {
      expect(unit({ Status })).toMatchObject({ status: 'done', provesMerge: false, statusDoubt: false });
    },
  );

  test.each([
    ...[
      '[ ] done',
      '❌ done',
      '✅ planned',
      '✅ 🚧',
      'done, in progress',
      'planned (blocked)',
      '⛔ ready',
      'todo · done',
    ],
    ...[
      'done (reverted)',
      'done — reopened in #4',
      'done, but only partly',
      'done (PR #4 was reverted)',
      '✅ not yet',
      '[x] 3/5',
      'done (80%)',
      'cancelled (reopened)',
    ],
    ...[
      'not done',
      'almost done',
      '✅ almost done',
      'done-ish',
      'done?',
      'done by Friday',
      'idea / done',
      'done (soon',
      '未 done',
      '~~done~~',
      'done → qa',
    ],
  ])('%j is in doubt', (Status) => {
    expect(unit({ Status })).toMatchObject({ status: 'idea', shelved: null, statusDoubt: true, provesMerge: false });
    expect(problems(read({ Status }))).toEqual(['doubtful-status:2']);
  });

  test('two status columns must agree', () => {
    expect([unit({ STATUS: 'planned' }).statusDoubt, unit({ STATUS: '✅' }).statusDoubt]).toEqual([true, false]);
  });

  test.each([
    ['folded → 14', { foldedInto: 14 }],
    ['folded into #14', { foldedInto: 14 }],
    ['folded -> `14-search`', { foldedInto: 14 }],
    ['folded 2026-03-01', { foldedInto: null }],
    ['in-progress · carried by fix #88', { carriedBy: 88, pr: null }],
    [`done · [#31](${PULL}) · carried by fix [#88](${ISSUE})`, { carriedBy: 88, pr: { number: 31 } }],
  ])('%s points elsewhere', (Status, expected) => expect(unit({ Status })).toMatchObject(expected));
});

describe('the pull request', () => {
  test.each([
    [{ Status: `done · [#31](${PULL})` }, PULL],
    [{ Status: `\`done · [#31](${PULL})\`` }, PULL],
    [{ Status: `done · [\`#31\`](${PULL})` }, PULL],
    [{ Status: `done · [PR #31 open](${PULL})` }, PULL],
    [{ Status: `done · ${PULL}` }, PULL],
    [{ Status: 'done · [PR #31 open]' }, null],
    [{ Status: 'done · PR #31' }, null],
    [{ Status: 'done · [#31](javascript:x)', PR: '#99' }, null],
    [{ Status: `done · [#12](${ISSUE})`, PR: '#31' }, null],
    [{ Issue: `[#12](${ISSUE}) · [#31](${PULL})` }, PULL],
    [{ Summary: `Built. **PR:** [#31](${PULL}) — awaits review` }, PULL],
    [{ Summary: `Export · [#31](${PULL})` }, PULL],
  ])('is in %j', (cells, url) => expect(unit(cells).pr).toEqual({ number: 31, url }));

  test.each([
    { Status: `declined · [#12](${ISSUE})` },
    { Summary: `Follows [#31](${PULL}) closely` },
    { PR: '—' },
    { Issue: '#31' },
  ])('is not in %j', (cells) => expect(unit(cells).pr).toBeNull());
});

describe('the Depends on cell', () => {
  test.each([
    ...[
      '',
      '—',
      '–',
      '-',
      'n/a',
      'None',
      '(none)',
      '— (soft: 03 05, both merged)',
      '— (sequencing: PR #77 merged 2026-03-02)',
    ].map((cell) => [cell, []]),
    ...[
      '- 01<br>- 02',
      '* 01<br/>* 02',
      '1. 01<br>2. 02',
      '<ul><li>01</li><li>02</li></ul>',
      '01 ✅, 02',
      '01，０２',
      '[01, 02]',
      '["01", "02"]',
      '01 → 02',
      'after 01 & 02',
      '01¹, 02[^a]',
      '- [x] 01<br>- [ ] 02',
      '01 — the base, 02: the cart',
      'hard: 01, 02; soft: 03, 04',
      '01, 02, 03 (soft: 03)',
    ].map((cell) => [cell, ['01', '02']]),
    ...[
      '-> 02',
      '— 02',
      '1. 02',
      '~~01~~, 02',
      '<del>01</del> 02',
      'none, 02',
      '02 (soft-delete API)',
      '02 (no longer soft)',
      '02 (soft, now hard)',
      '01 [soft]; 02',
      '01 — soft<br>02',
    ].map((cell) => [cell, ['02']]),
    ...['[]', '~~01~~', 'None — stands alone', '02 (soft: nice to have)'].map((cell) => [cell, []]),
    ['fix/46 ✓', ['fix/46']],
    ['04', ['04']],
    ['04 06 07', ['04', '06', '07']],
    ['04, 06 and `07`.', ['04', '06', '07']],
    ['12 · 15; 16<br>17', ['12', '15', '16', '17']],
    ['09 (merged)', ['09']],
    ['21 (hard, native blocked-by; see 5 (or 6))', ['21']],
    ['18 (merged, soft)', []],
    ['30 (hard) · 11 · 19 (soft)', ['30', '11']],
    ['22 (soft) · 23 24 (absorbed)', []],
    ['04 (soft), 05', ['05']],
    ['04 (hard), 05 (soft)', ['04']],
    ['04 (soft: 03)', ['04']],
    ['04 (software update)', ['04']],
    [`[#48](${ISSUE}) (merged)`, ['#48']],
    ['04-some-slug, fix #88', ['04-some-slug', 'fix #88']],
  ])('%j', (cell, texts) => {
    const { deps, unreadableDeps } = unit({ 'Depends on': cell });
    expect({ texts: deps.map(({ text }) => text), unreadableDeps }).toEqual({ texts, unreadableDeps: [] });
  });

  test.each([
    ...['04–07', '04-07', '04..07', '04 - 07'].map((cell) => [cell, { number: 4, through: 7 }]),
    ['#4', { number: 4, through: null, issueRef: true }],
    ['04-2fa', { number: 4, through: null, issueRef: false }],
    ['Other/Lib#4', { number: 4, issueRef: true, repo: 'other/lib' }],
    [`fix [#12](${ISSUE})`, { text: 'fix #12', fixRef: true, repo: 'o/r' }],
    [ISSUE, { text: '#12', repo: 'o/r' }],
    [`04 (like [#12](${ISSUE}))`, { number: 4, repo: null }],
    ['fix-88', { number: 88, fixRef: true }],
  ])('%j in detail', (cell, expected) => expect(unit({ 'Depends on': cell }).deps).toMatchObject([expected]));

  test.each([
    ['TBD', 'TBD'],
    ['?', '?'],
    ['auth', 'auth'],
    ['none-such', 'none-such'],
    ['04, csv-export', 'csv-export'],
    ['07-04', '07-04'],
    ['1.2', '1.2'],
    ['❓', '❓'],
    ['- auth', 'auth'],
    ['01 or 02', 'or'],
    ['01-02-03', '01-02-03'],
    ['none except 02', 'none except'],
    ['01 — the base and 02', 'the base and 02'],
    ['(04)', '(04)'],
    ['04 (soft, 05', '(soft'],
  ])('%j never reads as no dependency', (cell, text) => {
    const index = read({ Status: 'planned', 'Depends on': cell });
    expect(index.rows[0].unreadableDeps).toEqual([text]);
    expect(problems(index)).toEqual(['unreadable-dependency:2']);
  });
});
