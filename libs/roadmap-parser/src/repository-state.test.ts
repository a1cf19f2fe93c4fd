import { expect, test } from '@jest/globals';
import { problems, row, SHA } from '../test/documents.js';
import { parseRepositoryState } from './index.js';

const parse = (text) => parseRepositoryState(text, 'STATE.md');

test.each([
  `| Field | Value |\n|-|-|\n| Snapshot ID | \`base\` |\n| Source revision | \`${SHA}\` (\`main\`) |\n| **Status** | \`frozen\` |`,
  `Snapshot: base\nSource: ${SHA}\n\n**Status: \`frozen\`**`,
  `- **Snapshot id:** base\r\n- **Source revision**: ${SHA}\r\n- STATUS: Frozen (since March)`,
  `| Status | Meaning |\n|-|-|\n\n| Source | Fact |\n|-|-|\n\n| Status | frozen |\n|-|-|\n| Snapshot | base |\n| Source | ${SHA} |`,
  `~~~\nStatus: draft\n~~~\n## Status: frozen\nSnapshot: base\nSource revision: ${SHA}`,
])('reads %j', (text) => {
  expect(parse(text)).toMatchObject({ status: 'frozen', snapshotId: 'base', sourceRevision: SHA, diagnostics: [] });
});

test.each([
  ['# State', null, null],
  ['Status: thawed', 'thawed', 1],
  ['| Status | frozen | draft | contradicted | resolved |', 'frozen | draft | contradicted | resolved', 1],
])('%j is a draft, and says why', (text, rawStatus, line) => {
  expect(parse(text)).toMatchObject({
    status: 'draft',
    rawStatus,
    snapshotId: null,
    diagnostics: [{ code: 'unknown-repository-state', line }],
  });
});

test('a colon line wins over the table, and the disagreement is reported', () => {
  const state = parse('| Status | draft |\n\n**Status: frozen**');
  expect([state.status, problems(state)]).toEqual(['frozen', ['conflicting-repository-state:1']]);
});

test.each([
  [
    [
      ['C001', 'accepted'],
      ['C002', '—'],
      ['C003', 'open'],
    ],
    'C002',
    [],
  ],
  [
    [
      ['C001', 'accepted'],
      ['`C002`', '**Needs-input**: ask'],
      ['C003', 'accepted'],
    ],
    'C002',
    [],
  ],
  [
    [
      ['C001', 'accepted'],
      ['C002', 'rejected'],
    ],
    'C002',
    [],
  ],
  [[['_(none)_', '']], 'base', []],
  [[['C1; ls', 'open']], 'base', ['unsafe-contradiction-id:5']],
])('the contradiction among %j is %s', (rows, id, expected) => {
  const table = (list) =>
    row('ID', 'New evidence', 'Resolution') + list.map(([name, resolution]) => row(name, '', resolution)).join('');
  const state = parse(
    `Status: contradicted\nSnapshot: base\n## Contradictions\n${table(rows)}## Superseded-state resolutions\n${table([['C009', 'open']])}`,
  );
  expect([state.contradictionId, problems(state)]).toEqual([id, expected]);
});

test('a snapshot id that is unsafe in a command is not offered', () => {
  expect(parse('Status: contradicted\nSnapshot: --force')).toMatchObject({
    snapshotId: '--force',
    contradictionId: null,
  });
});
