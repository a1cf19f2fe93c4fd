import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { RUNS } from '../../test/arbitraries.js';
import { problems } from '../../test/documents.js';
import { parsePhases, parseSpec } from '../index.js';

const parse = (texts) =>
  parsePhases(Object.fromEntries(Object.entries(texts).map(([file, text]) => [file, { file, text }])));
/** Such as `P1:closed P2:open`. */
const states = (texts) =>
  parse(texts)
    .phases.map(({ id, closed }) => `${id}:${closed ? 'closed' : 'open'}`)
    .join(' ');

describe('headings', () => {
  test('count phases, and only the boxes inside them', () => {
    const tasks =
      '- [ ] intro\n## P1 — Storage\nLayer: schema/db. Done-when: x\n- [x] a\n## P2 — API\n* [X] b\n### Details\n    1. [~] c\n+ [ ] d\n~~~\n- [ ] sample\n~~~\n## Checklist\n- [ ] e';
    const open = {
      id: 'P2',
      title: 'API',
      style: 'heading',
      layer: null,
      tasks: 3,
      ticked: 1,
      logged: false,
      loggedSha: null,
      closed: false,
      line: 5,
    };
    expect(parse({ tasks, spec: '## P9 — Ignored' })).toMatchObject({
      phases: [{ id: 'P1', layer: 'schema/db', closed: true }, open],
      file: 'tasks',
      current: open,
      firstOpen: open,
      completed: 1,
      diagnostics: [],
    });
  });

  test.each(['## P1 — A', '### P1 – A', '#### P1 - A', '## P1: A', '### Phase 1: A', '## ✅ **p01** -- A'])(
    '%s',
    (heading) => {
      expect(parse({ tasks: '# Tasks', spec: `${heading}\n- [x] a` })).toMatchObject({
        file: 'spec',
        current: { id: 'P1', title: 'A' },
        firstOpen: null,
      });
    },
  );

  test('a single-pass unit has none', () => {
    expect(parse({ spec: '## Tasks\n- [ ] a\n## P2P sync' })).toEqual({
      phases: [],
      file: null,
      current: null,
      firstOpen: null,
      completed: 0,
      lastReviewed: null,
      unreadable: false,
      diagnostics: [],
    });
  });

  test('a layer may be in any of the three files', () => {
    const { phases } = parse({
      tasks: '## P1\n## P2\n## P3\nLayer: ui | api',
      spec: '### P1\n**Layer:** `API`.',
      plan: '## P2\n- Layer: close-out',
    });
    expect(phases.map(({ layer }) => layer)).toEqual(['api', 'close-out', null]);
  });

  test.each([
    ['## P1\n- [x] a\n## Phase 2 More\n- [ ] b', 'unreadable-phase:3', 'P1:closed P2:open'],
    ['## P1\n- [x] a\n# P2 — Big\n- [ ] b', 'unreadable-phase:3', 'P1:closed P2:open'],
    ['## P1\n- [x] a\n## P1\n- [ ] b', 'duplicate-phase:3', 'P1:open'],
    ['## P1\n- [x] a\n## Step 2\n- [ ] b', 'stray-task:4', 'P1:closed'],
    ['## P1\n- [x] a\n- [QA] b', 'unclear-box:3', 'P1:open'],
    ['## Steps\n- [ ] a\n- [ ] b', 'stray-task:2', ''],
  ])('%j earns %s', (tasks, problem, expected) => {
    expect([problems(parse({ tasks })), states({ tasks })]).toEqual([[problem], expected]);
  });
});

describe('a box', () => {
  const after = (line) => parse({ tasks: `## P1\n- [x] a\n${line}\n## P2\n- [ ] c` });

  test.each([
    '- [WIP] b',
    '- ☐ b',
    '- ［ ］ b',
    '- 【 】b',
    '- [  ] b',
    '- \\[ \\] b',
    '- **[ ]** b',
    '- ( ) b',
    '[ ] b',
    '• [ ] b',
    '> - [ ] b',
    '\x1b[32m- [ ] b\x1b[0m',
    '- 🚧 b',
    '- [ ](see the note) b',
    '| b | [ ] |',
    '##P1.1\n- [ ] b',
    '## P1b — More\n- [ ] b',
  ])('is open in %j', (line) =>
    expect(after(line)).toMatchObject({
      current: { id: 'P1', tasks: 2, ticked: 1 },
      unreadable: false,
      diagnostics: [],
    }),
  );

  test.each(['- ☑ b', '- [✓] b', '- ［x］ b', '- ✅ b', '- [done] b'])('is ticked in %j', (line) => {
    expect(after(line).phases[0]).toMatchObject({ tasks: 2, ticked: 2 });
  });

  test.each([
    '- [the guide](x.md)',
    '- [x](x.md)',
    '- [[guide]]',
    '- [ADR-3] says so',
    '- (a) first',
    'Read a[ ] as empty',
    '- ⚠️ careful',
  ])('is not in %j', (line) => {
    expect(after(line).phases[0]).toMatchObject({ tasks: 1, closed: true });
  });

  test.each([
    [{ tasks: '- ☐ a' }, true],
    [{ tasks: '## P1\n- [x] a\n## Fase 2\n- [ ] b' }, true],
    [{ tasks: Buffer.from('## P1\n- [ ] a', 'utf16le').toString() }, true],
    [{ spec: '## Tasks\n- [x] P1 — a\n- ☐ b' }, true],
    [{ tasks: '- [x] a' }, false],
    [{ tasks: '## P1\n- [x] a\n## Before merging\n- [ ] b' }, false],
  ])('that no phase counts, in %j', (texts, unreadable) => expect(parse(texts).unreadable).toBe(unreadable));
});

describe('progress.md', () => {
  const spec = '### Phases\nP1: Storage\nP2: API\n';

  test.each([
    ['## P1 — 2026-03-02\n- Done: a\n## Notes on P2', 'P1:closed P2:open'],
    ['## P1: A (current)\n- **Status:** Done, at last\n## P2: B\n- Status: in progress', 'P1:closed P2:open'],
    ['## P1\n- Status: ✅ Complete\n## P2\n- Status: done (partly)', 'P1:closed P2:open'],
    ['~~~\n## P1\n~~~\n### P2', 'P1:open P2:open'],
    ['## P1\n~~~\n- Status: started\n## P2', 'P1:open P2:open'],
  ])('%j', (progress, expected) => expect(states({ spec, progress })).toBe(expected));

  test('does not close a phase that has open boxes', () => {
    expect(parse({ tasks: '## P1\n- [ ] a', progress: '## P1' }).phases).toMatchObject([
      { logged: true, closed: false },
    ]);
  });

  test.each([
    ['Last reviewed: 1a2b3c4', '1a2b3c4'],
    ['**Last reviewed:** `1A2B3C4` (P2)', '1a2b3c4'],
    ['Last reviewed: —\nLast reviewed: 1a2b3c4', null],
    ['Last reviewed: 1a2b3c', null],
  ])('%j', (progress, sha) => expect(parse({ progress }).lastReviewed).toBe(sha));
});

describe('a lane document', () => {
  const tasks = '## Tasks\n- P1 — table\n  (Implements: S1)\n  - Relevant files: a.ts\n* [x] **P2** - endpoint\n';

  test('has one task for each bullet', () => {
    expect(parse({ spec: `${tasks}## Next\n- P3 — later` }).phases).toMatchObject([
      { id: 'P1', title: 'table', style: 'bullet', tasks: 1, ticked: 0, closed: false },
      { id: 'P2', tasks: 1, ticked: 1, closed: true, logged: false },
    ]);
  });

  test.each([
    ['## Progress log\n- 2026-03-02 14:10 — P1 — table added → 1a2b3c4d — next: P2', '1a2b3c4d'],
    ['## Progress log\n- 2026-03-02 — implement the first phase P1 → see the diff', null],
    ['## Log\n- **P1** — 2026-03-02 14:10, table added · `1a2b3c4d`.', '1a2b3c4d'],
    ['## Log\n- **P1** - defaced the table', null],
  ])('%j closes P1', (log, loggedSha) => {
    expect(parse({ spec: tasks + log }).phases[0]).toMatchObject({ closed: true, logged: true, ticked: 1, loggedSha });
  });

  test.each([
    '## Progress log\n- 2026-03-02 — plan written — next: P1',
    '## Progress log\n- 2026-03-02 — plan → P1',
    '## Progress log\n- 2026-03-02 — plan — P1 is cut',
    '## Progress log\n- 2026-03-02 — review of P1',
    '## Progress log\n- 2026-03-02 — P10 — other\n  - 2026-03-02 — P1 — nested',
    '## Log\n- **E1** — ran P1',
    '## Log\n~~~\n- **P1** — a sample',
  ])('%j leaves P1 open', (log) => expect(parse({ spec: tasks + log }).firstOpen.id).toBe('P1'));

  test('reports bullets that it cannot use', () => {
    expect(problems(parse({ spec: `${tasks}- P3 no dash\n- [ ] no number` }))).toEqual([
      'unreadable-phase:6',
      'stray-task:7',
    ]);
  });
});

describe('a fence or comment that is not closed', () => {
  test.each([
    ['## P1\n- [x] a\n```\n- [ ] b', 'P1:open'],
    ['## P1\n```\n- [x] sample', 'P1:open'],
    ['## P1\n- [x] a\n<!--\n## P2\n- [ ] b', 'P1:closed P2:open'],
    ['## P1\n- [x] a\n```\n## P2\n- [ ] b\n```sh\nls\n```', 'P1:closed P2:open'],
    ['## P1\n- [x] a\n```\n```\n## in a script\n```\n- [ ] b', 'P1:open'],
    ['```\n## Tasks\n- [x] P1 — a', 'P1:open'],
  ])('%j', (spec, expected) => {
    expect([states({ spec }), parse({ spec }).diagnostics[0].code]).toEqual([
      expected,
      expect.stringMatching(/^unclosed-/),
    ]);
  });

  test('never closes or hides an open phase, wherever it is', () => {
    const phase = fc.array(fc.constantFrom('- [x] a', '- [ ] b', '```sh\n# note\n```', '```\nls\n```', '<!-- c -->'), {
      maxLength: 4,
    });
    const property = fc.property(
      fc.array(phase, { minLength: 1, maxLength: 4 }),
      fc.nat(),
      fc.constantFrom('```', '~~~', '<!--'),
      (phases, at, opener) => {
        const blocks = phases.flatMap((lines, index) => [`## P${index + 1}`, ...lines]);
        const open = (list) =>
          parse({ tasks: list.join('\n') })
            .phases.filter(({ closed }) => !closed)
            .map(({ id }) => id);
        expect(open(blocks.toSpliced(at % (blocks.length + 1), 0, opener))).toEqual(
          expect.arrayContaining(open(blocks)),
        );
      },
    );
    fc.assert(property, RUNS);
  });

  test('is reported once when the scan is shared', () => {
    const spec = parseSpec('## P1\n```', 'SPEC.md');
    expect(problems(spec)).toEqual(['unclosed-fence:2']);
    expect(parsePhases({ spec: spec.document })).toMatchObject({ file: 'SPEC.md', diagnostics: [] });
  });
});
