import { describe, expect, test } from '@jest/globals';
import { pairPlans, parseGsdRoadmap, parseStatus, phaseOfFolder, verificationOf } from './index.js';

const read = (text, state) => parseGsdRoadmap(text, 'ROADMAP.md', state);
const numbers = (text, state) => read(text, state).phases.map(({ number }) => number);

describe('phases', () => {
  test('are headings, less those that are not work', () => {
    const text = `- [x] **Phase 01: Ledger** - store entries
## Phase 0: Spike
### Phase 01: Ledger
#### PHASE 1.1 (urgent): Hotfix (INSERTED)
### Phase 3a: Export
### Phase 999.1: Some day
\`\`\`
### Phase 7: A sample
\`\`\`
`;
    expect(read(text)).toMatchObject({
      phases: [
        { number: '1', title: 'Ledger', line: 3, ticked: true },
        { number: '1.1', title: 'Hotfix', ticked: false },
        { number: '3A' },
      ],
      diagnostics: [],
    });
  });

  test.each(['### [APP.2] 01: Odd', '### Phase CK-2: Odd'])('%j is reported', (line) => {
    expect(read(`### Phase 1: A\n${line}\n`)).toMatchObject({
      phases: [{ number: '1' }],
      diagnostics: [{ code: 'unreadable-phase', line: 2 }],
    });
  });

  test('may have their milestone in front', () => {
    const text = '### Phase 2-01: A\n### Phase 2-02: B\n**Depends on**: Phase 2-01\n';
    expect(read(text).phases).toMatchObject([{ number: '2-01' }, { number: '2-02', dependsOn: ['2-01'] }]);
    expect(['02-01-ledger', '03-10-minute-setup'].map(phaseOfFolder)).toEqual(['2-01', '3']);
  });

  test('are retired when struck through', () => {
    expect(read('### ~~Phase 1: A~~ (dropped)\n### Phase 2: ~~B~~ C\n### Phase 3: ~~D~~\n').phases).toMatchObject([
      { title: 'A (dropped)', retired: true },
      { retired: false },
      { retired: true },
    ]);
  });

  test('may have the bracket form, in which each milestone numbers them anew', () => {
    const text = '- [x] [APP.01] 01: Old\n### [APP.02] 01: A\n### [APP.02] 02: B\n**Depends on**: [APP.02] 01\n';
    expect(parseGsdRoadmap(text, 'ROADMAP.md', 'milestone: v2.0').phases).toMatchObject([
      { number: '1', scope: 'APP.02', ticked: false },
      { number: '2', dependsOn: ['1'] },
    ]);
    expect(phaseOfFolder('APP.02-01-a')).toBe('1');
  });

  test.each([
    ['- [x] Phase 1: A', '', [true, false]],
    ['| Phase | Status |\n| - | - |\n| 1. A | Complete |\n| 2. Done list | Not started |', '', [true, false]],
    ['', 'status: complete\ncurrent_phase: 01', [true, false]],
    ['', 'status: v1.0 milestone complete', [true, true]],
    ['', 'status: completed\nprogress:\n  total_phases: 2\n  completed_phases: 1', [false, false]],
    ['', 'status: executing\ncurrent_phase: 2', [false, false]],
  ])('are called complete by %j and the state %j', (text, state, called) => {
    const { phases } = parseGsdRoadmap(
      `${text}\n\n### Phase 1: A\n### Phase 2: B\n`,
      'ROADMAP.md',
      `---\n${state}\n---\n`,
    );
    expect(phases.map(({ calledComplete }) => calledComplete)).toEqual(called);
  });

  test('that are only listed need repair, and those of a table are reported', () => {
    expect(read('- [x] Phase 1: Old\n- [ ] **Phase 2: Listed**\n').phases).toMatchObject([
      { number: '2', diagnostics: [{ code: 'unreadable-phase', line: 2 }] },
    ]);
    const table = '| Phase | Status |\n| --- | --- |\n| 1. Ledger | Complete |\n| 2. Reports | Not started |\n';
    expect(read(table).diagnostics).toMatchObject([{ code: 'unreadable-phase', line: 4 }]);
  });

  test('that share a number are one phase in need of repair', () => {
    expect(read('### Phase 1: A\n### Phase 01: B\n').phases).toMatchObject([
      { title: 'A', diagnostics: [{ code: 'duplicate-number', line: 2 }] },
    ]);
  });
});

describe('milestones', () => {
  const ROADMAP = `- ✅ **v0.9 Trial** - Phases 1-2 (shipped 2026-01-01)
- 🚧 **v1.1 Reports** - Phases 4-5
<details>
<summary>✅ v1.0 MVP - SHIPPED</summary>

### Phase 3: Ledger
</details>

### 🚧 v1.1 Reports
#### Phase 4: Totals
#### Phase 5: Charts
### 📋 v1.10 Export
#### Phase 6: CSV
`;

  test('only the current one counts, and the state file names it first', () => {
    expect(read(ROADMAP)).toMatchObject({
      milestone: 'v1.1',
      shippedMilestones: ['v0.9', 'v1.0'],
    });
    expect(['1', '1.1', '2', '3', '4', '6'].filter(read(ROADMAP).isShipped)).toEqual(['1', '1.1', '2', '3']);
    expect(numbers(ROADMAP)).toEqual(['4', '5']);
    expect(numbers(ROADMAP.replace('\n\n', '\n'.repeat(200)))).toEqual(['4', '5']);
    expect(numbers(ROADMAP, '---\r\nmilestone: "v1.10"\r\n---\r\n')).toEqual(['6']);
  });

  test('one that has shipped has no phases left', () => {
    expect(numbers(ROADMAP, 'milestone: v1.0')).toEqual([]);
  });

  test('with no version, all that is not folded away counts', () => {
    expect(numbers(ROADMAP.replaceAll('🚧', ''))).toEqual(['4', '5', '6']);
  });

  test('a checklist gives the milestone of phases that are described further down', () => {
    const text = `### v1.0 Now
- [ ] Phase 1: A
### v2.0 Later
- [ ] Phase 2: B
## Phase Details
### Phase 1: A
### Phase 2: B
`;
    expect(numbers(text, 'milestone: v1.0')).toEqual(['1']);
  });
});

describe('dependencies', () => {
  const last = (line) => {
    const earlier = ['1', '2', '2.1', '3', '4'].map((number) => `### Phase ${number}: Earlier\n`).join('');
    return read(`- ✅ v1.4 shipped\n${earlier}### Phase 9: Last\n${line}\n## Progress\n`).phases.at(-1);
  };

  test.each([
    ['Nothing (builds on v1.4)', []],
    ['None (parallel with Phases 5-7)', []],
    ['v1.4 baseline', []],
    ['Phase 0', []],
    ['Phase 02 (needs API-01)', ['2']],
    ['Phases 2-4', ['2', '2.1', '3', '4']],
    ['Phase 3 through Phase 4', ['3', '4']],
    ['Phases 1, 2.1 and 4.', ['1', '2.1', '4']],
    ['Phase 1 (schema), Phase 3 (API)', ['1', '3']],
    ['Phase 1; can begin alongside Phase 3', ['1']],
    ['1, 3', ['1', '3']],
    ['The ledger (Phase 1)', ['1']],
    ['All previous phases', ['1', '2', '2.1', '3', '4']],
    ['Phase 77', ['77']],
  ])('%j is %j', (text, dependsOn) => {
    expect(last(`**Depends on**: ${text}`)).toMatchObject({ dependsOn, diagnostics: [] });
    expect(last(`**Depends on:** ${text}`)).toMatchObject({ dependsOn, diagnostics: [] });
  });

  test.each(['the new design', 'v2.0 complete', 'TBD'])('%j is not understood', (text) => {
    expect(last(`**Depends on**: ${text}`).diagnostics).toMatchObject([{ code: 'unreadable-dependency', line: 8 }]);
  });

  test('under another label count for the phases that they name', () => {
    expect(last('**Dependencies:** Phase 3')).toMatchObject({ dependsOn: ['3'] });
    expect(last('**Dependencies:** react, zod')).toMatchObject({ dependsOn: [], diagnostics: [] });
  });
});

describe("a phase's folder", () => {
  test('is found by its number', () => {
    expect(['03-export', '03.1-fix', 'CK-12a-x', '7', 'notes'].map(phaseOfFolder)).toEqual([
      '3',
      '3.1',
      '12A',
      '7',
      null,
    ]);
  });

  test('pairs each plan with its summary', () => {
    const paths = `02-01-PLAN.md 02-01-SUMMARY.md 02-02-PLAN.md 02-03-forms-PLAN.md 02-03-SUMMARY.md 02-09-SUMMARY.md
      PLAN.md SUMMARY.md plans/PLAN-01-a.md plans/SUMMARY-01-a.md
      02-01-PLAN-REVIEW.md 02-PLAN-OUTLINE.md 02-01-PLAN.pre-bounce.md 02-CONTEXT.md`.split(/\s+/);
    expect(pairPlans(paths)).toEqual([
      { plan: '02-01-PLAN.md', summary: '02-01-SUMMARY.md' },
      { plan: '02-02-PLAN.md', summary: null },
      { plan: '02-03-forms-PLAN.md', summary: '02-03-SUMMARY.md' },
      { plan: 'PLAN.md', summary: 'SUMMARY.md' },
      { plan: 'plans/PLAN-01-a.md', summary: 'plans/SUMMARY-01-a.md' },
    ]);
  });

  test("has its own verification, and not another phase's", () => {
    expect(verificationOf('2', ['02-02-VERIFICATION.md', '02-01-VERIFICATION.md'])).toBe('02-02-VERIFICATION.md');
    expect(verificationOf('2', ['02-01-VERIFICATION.md', '02-VERIFICATION.md'])).toBe('02-VERIFICATION.md');
    expect(verificationOf('2', ['VERIFICATION.md'])).toBe('VERIFICATION.md');
    expect(verificationOf('2', ['03-VERIFICATION.md'])).toBeNull();
  });

  test.each([
    ['---\nstatus: passed\n---\n', 'passed'],
    ['\ufeff---\r\nscore: 3: of 4\r\nStatus: "Passed" # at last\r\n---\r\n', 'passed'],
    ['---\ngaps:\n  - status: passed\n---\nstatus: passed\n', null],
    ['# Report\n---\nstatus: passed\n---\n', null],
    ['---\nstatus: passed\n', null],
    ['---\n<<<<<<< HEAD\nstatus: passed\n=======\nstatus: gaps_found\n---\n', null],
  ])('%j has the status %j', (text, status) => {
    expect(parseStatus(text, 'VERIFICATION.md').status).toBe(status);
  });
});
