import { describe, expect, test } from '@jest/globals';
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { WORKSPACE } from '../support/cli.js';
import { breaks } from './breaks.js';
import { stored } from './stored.js';

const released = stored('e1873db/surface.json');

/** Each of these is in CHANGELOG.md. */
const WITH_UPGRADE_STEP = ['@workflow-status/mcp-server value createServer(): is another Server'];

test('every export that the released READMEs show is there, and takes and gives what it did', () => {
  const args = [path.join(WORKSPACE, 'e2e/released/surface.js'), WORKSPACE];
  const current = JSON.parse(execFileSync(process.execPath, args, { cwd: WORKSPACE, maxBuffer: 2 ** 28 }));
  expect(breaks(released, current)).toEqual(WITH_UPGRADE_STEP);
});

describe('the comparison', () => {
  const GATE = '@workflow-status/sensor/gate value gate';
  function after(change) {
    const current = structuredClone(released);
    change(current.types, current.exports, current);
    return breaks(released, current);
  }

  test.each([
    ['sensor/gate value gate: is gone', (_, exports) => Reflect.deleteProperty(exports, GATE)],
    ['cli runs workflow-status: is gone', (_, __, all) => (all.files = all.files.filter((name) => !/cli/.test(name)))],
    ['gate(): needs more arguments', (_, exports) => (exports[GATE].call.needs = 3)],
    ['gate()#3: can no longer be "merged"', (_, exports) => (exports[GATE].call.takes[2] = { or: ['undefined'] })],
    ['sense()#1.compact: is gone', ({ SenseOptions }) => delete SenseOptions.fields['compact?']],
    ['sense()#1.team: is new, and required', ({ SenseOptions }) => (SenseOptions.fields.team = 'string')],
    ['gate().unit: may now be null', ({ GateResult }) => (GateResult.fields.unit = { or: ['string', 'null'] })],
    ['gate().unit: can no longer be string', ({ GateResult }) => (GateResult.fields.unit = 'number')],
  ])('finds "%s"', (line, change) => {
    expect(after(change)).toContainEqual(expect.stringContaining(line));
  });

  test('allows a new option, a new field of a result and a new word', () => {
    const found = after(({ SenseOptions, GateResult }) => {
      SenseOptions.fields['team?'] = { or: ['undefined', 'string'] };
      GateResult.fields.since = 'string';
      GateResult.fields.until.or.push('"later"');
    });
    expect(found).toEqual([]);
  });
});
