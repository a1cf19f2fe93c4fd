import { describe, expect, test } from '@jest/globals';
import { validateEnvelope } from '@workflow-status/envelope-schema';
import fs from 'node:fs';
import { cli, envelopeOf } from '../support/cli.js';
import { stored, storedPath, storedRepository } from './stored.js';

const repo = storedRepository();

/** The path of every field, with list positions left out. */
function fieldsOf(value, path = '') {
  if (typeof value !== 'object' || value === null) return [];
  if (Array.isArray(value)) return value.flatMap((item) => fieldsOf(item, `${path}[]`));
  return Object.entries(value).flatMap(([key, item]) => [`${path}.${key}`, ...fieldsOf(item, `${path}.${key}`)]);
}

/** What a driver acts on. Sentences may be reworded. */
const decisionsOf = ({ state, next, blockers, detail }) => ({
  state,
  next: [next.recommended, next.tier],
  blockers: blockers.map(({ kind, id }) => [kind, id]),
  startable: detail.startable_now,
  blocked: Object.keys(detail.blocked_units),
  pulls: detail.open_prs?.map(({ number, ci, merge_ready }) => [number, ci, merge_ready]),
  units: [...detail.features, ...detail.fixes].map((unit) => [unit.id, unit.status, unit.merged, unit.deps_unmet]),
  receipts: detail.pre_execution.map(({ unit, stage, label }) => [unit, stage, label]),
});

function expectSameAnswer(today, envelope) {
  expect(decisionsOf(today)).toEqual(decisionsOf(envelope));
  const fields = new Set(fieldsOf(today));
  expect([...new Set(fieldsOf(envelope))].filter((field) => !fields.has(field))).toEqual([]);
}

describe.each(['0.1.0', 'e1873db'])('what %s stored', (release) => {
  const envelope = stored(`${release}/envelope.json`);
  const forge = ['--forge-file', storedPath(`${release}/forge.json`)];
  const sense = (...args) => envelopeOf(cli(repo, ['--json-only', ...forge, ...args]));

  test('a saved envelope is valid, and as --last-envelope is compared like a new one', () => {
    expect(validateEnvelope(envelope)).toEqual({ ok: true, envelope });
    expect(sense('--last-envelope', storedPath(`${release}/envelope.json`))).toEqual(
      sense('--last-envelope', JSON.stringify(sense())),
    );
  });

  test('a forge snapshot opens whole', () => {
    expect(JSON.parse(cli(repo, ['forge', ...forge]).stdout)).toMatchObject(stored(`${release}/forge.json`));
  });

  test('it gives the answer that it gave, in an envelope that has every field that it had', () => {
    expectSameAnswer(sense(), envelope);
  });

  test('the same files have the same digest, and the receipt that binds it is current', () => {
    const saved = stored(`${release}/digest.json`);
    const args = ['--stage', saved.snapshot.stage, '--unit', saved.snapshot.unitId, '--as-sensor'];
    const [digest, ...json] = cli(repo, ['snapshot', 'build', ...args]).stdout.split('\n');
    expect({ digest, snapshot: JSON.parse(json.join('\n')) }).toEqual(saved);
    expect(cli(repo, ['snapshot', 'verify', ...args]).status).toBe(0);
  });
});

test("every key of e1873db's config file still takes effect", () => {
  const board = storedRepository('e1873db/board.fast-export', 'trunk').write({
    '.workflow-status.json': fs.readFileSync(storedPath('e1873db/config.json')),
    '.serena/cache': 'ignored',
  });
  const envelope = stored('e1873db/board-envelope.json');
  const today = envelopeOf(cli(board, ['--json-only', '--offline']));
  const conventionsOf = ({ detail }) => [
    detail.crash_recovery.verdict,
    ...detail.features.map(({ shelved, branch, tasks }) => [shelved, branch, tasks]),
  ];
  expect(validateEnvelope(envelope)).toEqual({ ok: true, envelope });
  expectSameAnswer(today, envelope);
  expect(conventionsOf(today)).toEqual(conventionsOf(envelope));
});

test("every key of 0.1.0's config file still takes effect", () => {
  const other = storedRepository();
  other.git('branch', '-m', 'main', 'trunk');
  other.commit({
    '.workflow-status.json': fs.readFileSync(storedPath('0.1.0/config.json')),
    'docs/workflow/REPOSITORY_STATE.md': null,
  });
  const { detail, blockers } = envelopeOf(cli(other, ['--json-only', '--forge-file', storedPath('0.1.0/forge.json')]));
  expect(detail.dialect).toBe('lane');
  expect(blockers.map(({ id }) => id)).toContain('repository-state');
  expect(detail.crash_recovery.branches.map(({ branch }) => branch)).not.toContain('trunk');
});
