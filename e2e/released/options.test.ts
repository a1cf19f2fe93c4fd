import { expect, test } from '@jest/globals';
import { Ajv } from 'ajv';
import fs from 'node:fs';
import path from 'node:path';
import { WORKSPACE } from '../support/cli.js';
import { stored } from './stored.js';

const read = (file) => JSON.parse(fs.readFileSync(path.join(WORKSPACE, file), 'utf8'));

function ofPlugin(kind, name) {
  const manifest = read('packages/nx-plugin/package.json');
  return read(`packages/nx-plugin/${read(`packages/nx-plugin/${manifest[kind]}`)[kind][name].schema}`);
}
const ofTool = (name) => read('packages/mcp-server/generated/inputs.schema.json').properties[name];

const CONVENTIONS = {
  dialect: ['auto', 'staged', 'lane', 'plain', 'gsd', 'openspec', 'speckit', 'backlog'],
  repositoryState: ['required', 'optional'],
  defaultBranch: ['trunk'],
};
const SENSE = {
  ...CONVENTIONS,
  root: ['apps/shop'],
  busy: ['07,#51', 7, ['07', 8]],
  trustAuthor: ['ana', ['ana', 'app[bot]']],
  offline: [true],
  forgeFile: ['forge.json'],
  forge: ['github', 'gitea'],
  forgeUrl: ['https://git.example.com/api/v1'],
  forgeRepo: ['a/b'],
  forgeTimeout: [0.5],
  gitBackend: ['auto', 'binary', 'nodegit'],
};
const STATUS = {
  ...SENSE,
  jsonOnly: [true],
  summary: [true],
  compact: [true],
  failOn: ['BLOCKED', ['BLOCKED', 'NEEDS_INPUT']],
  outputFile: ['status.json'],
  lastEnvelope: ['last.json'],
  watch: [true],
  forgeInterval: [0.5],
};
const GATE = { ...SENSE, unit: ['07-csv', 7], until: ['startable', 'merge-ready', 'merged', 'in-head'], json: [true] };
const CHECK = { ...SENSE, strict: [true], format: ['text', 'json', 'github'], json: [true] };
const CONFIG = {
  ...Object.fromEntries(Object.entries(stored('e1873db/config.json')).map(([key, value]) => [key, [value]])),
  ...CONVENTIONS,
};
const PAGING = { list: ['detail.features'], from: [20] };
const TOOL = { ...PAGING, busy: [['07', 8]] };

test.each([
  ['the workflow-status executor', ofPlugin('executors', 'workflow-status'), STATUS],
  ['the gate executor', ofPlugin('executors', 'gate'), GATE],
  ['the check executor', ofPlugin('executors', 'check'), CHECK],
  ['the init generator', ofPlugin('generators', 'init'), { statusTargetName: ['a'], checkTargetName: ['b'] }],
  ['the config file', read('libs/sensor/generated/config.schema.json'), CONFIG],
  ['the next tool', ofTool('next'), { ...TOOL, unit: ['07-csv', 7], here: [true], count: [3, 'all'] }],
  ['the status tool', ofTool('status'), { ...TOOL, compact: [false] }],
  ['the explain tool', ofTool('explain'), { ...TOOL, unit: ['07-csv', 7] }],
  ['the plan tool', ofTool('plan'), TOOL],
  ['the check tool', ofTool('check'), { ...PAGING, strict: [true] }],
])('%s takes each released option and value, and needs no other', (_, schema, options) => {
  // Nx lets an unknown option through, so without this a removed one would pass.
  const accepts = new Ajv({ strict: false }).compile({ ...schema, additionalProperties: false });
  const least = options === GATE ? { unit: 7 } : {};
  const uses = Object.entries(options).flatMap(([name, values]) => values.map((value) => ({ [name]: value })));
  expect([{}, ...uses].filter((use) => !accepts({ ...least, ...use }))).toEqual([]);
});
