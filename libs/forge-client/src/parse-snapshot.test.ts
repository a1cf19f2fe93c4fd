import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { parseSnapshot } from './index.js';

const parse = (data) => parseSnapshot(JSON.stringify(data));
const pull = (fields) => ({ pulls: [{ number: 1, state: 'open', ...fields }] });
const bodies = (comments) => parse(pull({ comments })).snapshot.pulls[0].comments.map((comment) => comment.body);

describe('a good file', () => {
  it('needs only number and state', () => {
    expect(parse({ ...pull({ comments: [{}] }), issues: [{ number: 2, state: 'closed' }] }).snapshot).toEqual({
      pulls: [
        {
          number: 1,
          state: 'open',
          title: '',
          url: null,
          headRef: null,
          headSha: null,
          fromFork: false,
          ci: null,
          mergedAt: null,
          comments: [{ body: '', trusted: false, createdAt: null }],
        },
      ],
      issues: [{ number: 2, state: 'closed', title: '', body: '', labels: [], createdAt: null, comments: [] }],
    });
    expect(parse({ $schema: './schema.json', version: 1 }).snapshot).toEqual({ pulls: [], issues: [] });
  });

  it('keeps the optional keys that it is given', () => {
    const same = { draft: true, mergeable: false, baseRef: 'main' };
    const comments = [{ author: 'Ana' }, { author: '' }];
    const file = { ...pull({ ...same, mergeSha: 'ABC', review: 'Approved', comments }), askedIssues: [10, 9, 10] };
    expect(parse(file).snapshot).toMatchObject({
      pulls: [{ ...same, mergeSha: 'abc', review: 'approved', comments: [{ author: 'Ana' }, { author: null }] }],
      askedIssues: [9, 10],
    });
  });

  it('reads the same with a BOM, CRLF, other capitals and empty strings for the unknown', () => {
    const typed = pull({ state: 'MERGED', ci: 'Green', headSha: 'ABC', url: '', mergedAt: '' });
    const text = `\uFEFF${JSON.stringify(typed, null, 2).replaceAll('\n', '\r\n')}`;
    expect(parseSnapshot(text)).toEqual(parse(pull({ state: 'merged', ci: 'green', headSha: 'abc' })));
  });

  it.each([
    ['2026-03-01', '2026-03-01T00:00:00Z'],
    ['2026-03-01T02:00:00.123+09:00', '2026-02-28T17:00:00Z'],
    ['2026-03-01 12:30z', '2026-03-01T12:30:00Z'],
  ])('reads the time %s', (mergedAt, utc) => {
    expect(parse(pull({ mergedAt })).snapshot.pulls[0].mergedAt).toBe(utc);
  });

  it('sorts entries by number, and comments by time when each has one', () => {
    const { issues } = parse({ issues: [10, 9].map((number) => ({ number, state: 'open' })) }).snapshot;
    expect(issues.map((issue) => issue.number)).toEqual([9, 10]);
    const dated = [
      ['c', '2026-02-02'],
      ['a', '2026-02-01'],
      ['b', '2026-02-01'],
    ].map(([body, createdAt]) => ({ body, createdAt }));
    expect(bodies(dated)).toEqual(['a', 'b', 'c']);
    expect(bodies([...dated, { body: 'd' }])).toEqual(['c', 'a', 'b', 'd']);
  });

  it('replays what it read', () => {
    const some = (fields) => fc.record(fields, { requiredKeys: ['number', 'state'].filter((key) => key in fields) });
    const text = fc.string({ unit: 'binary' });
    const time = fc.option(fc.date({ min: new Date(0), max: new Date(4e12), noInvalidDate: true }));
    const comments = fc.array(some({ body: text, trusted: fc.boolean(), createdAt: time }), { maxLength: 4 });
    const list = (fields) =>
      fc.uniqueArray(
        some({
          number: fc.integer({ min: 1 }),
          state: fc.constantFrom('open', 'CLOSED'),
          title: text,
          comments,
          ...fields,
        }),
        { selector: (entry) => entry.number },
      );
    const file = fc.record({
      pulls: list({
        headRef: fc.option(text),
        headSha: fc.option(text),
        ci: fc.constantFrom('red', null),
        mergedAt: time,
      }),
      issues: list({ labels: fc.array(text), createdAt: time }),
    });
    fc.assert(
      fc.property(file, (data) => {
        const { snapshot } = parse(data);
        expect(JSON.stringify(parse(snapshot))).toBe(JSON.stringify({ ok: true, snapshot }));
      }),
      { seed: 1 },
    );
  });
});

describe('a bad file', () => {
  const badTime = ['pulls[0].mergedAt must be a day or a zoned time, such as 2026-03-01T12:00:00Z'];
  it.each([
    [pull({ head_sha: 'a' }), ['pulls[0] has the unknown key "head_sha"']],
    [{ prs: [] }, ['the top level has the unknown key "prs"']],
    [[], ['the top level must be of type object']],
    [{ version: 2 }, ['version must be 1']],
    [{ issues: [{}] }, ['issues[0] lacks the key "number"', 'issues[0] lacks the key "state"']],
    [
      pull({ number: '1', state: 'draft' }),
      ['pulls[0].number must be of type integer', 'pulls[0].state must be one of closed, merged, open'],
    ],
    [pull({ review: 'rejected' }), ['pulls[0].review must be one of approved, changes-requested, required']],
    [pull({ mergeable: 'CONFLICTING' }), ['pulls[0].mergeable must be of type null or boolean']],
    [{ askedIssues: [1, 1.5] }, ['askedIssues[1] must be of type integer']],
    [pull({ number: 0 }), ['pulls[0].number must be >= 1']],
    [pull({ ci: 'success' }), ['pulls[0].ci must be one of green, none, pending, red']],
    [pull({ comments: [{ trusted: 'false' }] }), ['pulls[0].comments[0].trusted must be of type boolean']],
    [
      { issues: [{ number: 1, state: 'open', labels: [{ name: 'urgent' }] }] },
      ['issues[0].labels[0] must be of type string'],
    ],
    [{ pulls: [1, 2, 1].map((number) => ({ number, state: 'open' })) }, ['pulls[2] repeats the number 1 of pulls[0]']],
    ...['03/01/2026', '2026-02-30', '2026-13-01 10:00Z', '2026-00-00 10:00Z', '2026-03-01T12:00:00'].map((mergedAt) => [
      pull({ mergedAt }),
      badTime,
    ]),
  ])('%j', (data, problems) => {
    expect(parse(data)).toEqual({ ok: false, problems });
  });

  it('gives the line of a syntax error', () => {
    expect(parseSnapshot('{\n"pulls": [],\n}').problems).toEqual(['the text is not JSON (line 3)']);
    expect(parseSnapshot('').problems).toEqual(['the text is not JSON']);
  });
});

describe('the keys for merging and planning', () => {
  const parse = (file) => parseSnapshot(JSON.stringify(file));

  it('are put in one form, which reads back as itself', () => {
    const pull = { mergeState: 'BEHIND', failedChecks: [{ name: 'lint' }], reviewSha: 'AB12', headRepo: 'Ana/Shop' };
    const blockedBy = [9, {}, 4, { repo: 'Acme/API', number: 4, state: 'OPEN' }, 9];
    const { snapshot } = parse({
      pulls: [{ number: 1, state: 'open', ...pull, reviewUrl: '', closes: [10, 2, 10] }],
      issues: [{ number: 2, state: 'closed', stateReason: 'NOT_PLANNED', blockedBy, parent: null, milestone: '' }],
    });
    expect(snapshot.pulls[0]).toMatchObject({
      mergeState: 'behind',
      failedChecks: [{ name: 'lint', url: null }],
      reviewSha: 'ab12',
      reviewUrl: null,
      headRepo: 'ana/shop',
      closes: [2, 10],
    });
    expect(snapshot.issues[0]).toMatchObject({
      stateReason: 'not-planned',
      blockedBy: [4, 9, { repo: null, number: null, state: null }, { repo: 'acme/api', number: 4, state: 'open' }],
      parent: null,
      milestone: null,
    });
    expect(parse(snapshot)).toEqual({ ok: true, snapshot });
  });

  it.each([{ blockedBy: ['#4'] }, { blockedBy: [1.5] }, { parent: '1' }, { stateReason: 'fixed' }])(
    'refuse %j',
    (keys) => {
      const { problems } = parse({ issues: [{ number: 1, state: 'open', ...keys }] });
      expect(problems[0]).toContain(`issues[0].${Object.keys(keys)[0]}`);
    },
  );
});
