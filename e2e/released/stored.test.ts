import { expect, test } from '@jest/globals';
import { validateEnvelope } from '@workflow-status/envelope-schema';
import fs from 'node:fs';
import { cli, envelopeOf } from '../support/cli.js';
import { stored, storedPath, storedRepository } from './stored.js';

const repo = storedRepository();
const envelope = stored('envelope.json');
const FORGE = ['--forge-file', storedPath('forge.json')];
const sense = (...args) => envelopeOf(cli(repo, ['--json-only', ...FORGE, ...args]));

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
  pulls: detail.open_prs.map(({ number, ci, merge_ready }) => [number, ci, merge_ready]),
  units: [...detail.features, ...detail.fixes].map((unit) => [unit.id, unit.status, unit.merged, unit.deps_unmet]),
  receipts: detail.pre_execution.map(({ unit, stage, label }) => [unit, stage, label]),
});

test('a saved envelope is valid, and as --last-envelope is compared like a new one', () => {
  expect(validateEnvelope(envelope)).toEqual({ ok: true, envelope });
  expect(sense('--last-envelope', storedPath('envelope.json'))).toEqual(
    sense('--last-envelope', JSON.stringify(sense())),
  );
});

test('a forge snapshot opens whole', () => {
  expect(JSON.parse(cli(repo, ['forge', ...FORGE]).stdout)).toMatchObject(stored('forge.json'));
});

test('it gives the answer that it gave, in an envelope that has every field that it had', () => {
  const today = sense();
  expect(decisionsOf(today)).toEqual(decisionsOf(envelope));
  const fields = new Set(fieldsOf(today));
  expect([...new Set(fieldsOf(envelope))].filter((field) => !fields.has(field))).toEqual([]);
});

test('the same files have the same digest, and the receipt that binds it is current', () => {
  const args = ['--stage', 'plan', '--unit', '08-recurring', '--as-sensor'];
  const [digest, ...json] = cli(repo, ['snapshot', 'build', ...args]).stdout.split('\n');
  expect({ digest, snapshot: JSON.parse(json.join('\n')) }).toEqual(stored('digest.json'));
  expect(cli(repo, ['snapshot', 'verify', ...args]).status).toBe(0);
});

test('every key of a config file still takes effect', () => {
  const other = storedRepository();
  other.git('branch', '-m', 'main', 'trunk');
  other.commit({
    '.workflow-status.json': fs.readFileSync(storedPath('config.json')),
    'docs/workflow/REPOSITORY_STATE.md': null,
  });
  const { detail, blockers } = envelopeOf(cli(other, ['--json-only', ...FORGE]));
  expect(detail.dialect).toBe('lane');
  expect(blockers.map(({ id }) => id)).toContain('repository-state');
  expect(detail.crash_recovery.branches.map(({ branch }) => branch)).not.toContain('trunk');
});
