import fs from 'node:fs';
import { beforeAll, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { DIR, planReviewed, sense, SPEC_FILE, TASKS_FILE } from '../test/unit.js';
import { boundPaths } from './index.js';

const UNBOUND = [
  'AGENTS.md',
  'src/app.js',
  'docs/features/ROADMAP.md',
  `${DIR}/review-findings.md`,
  `${DIR}/notes/SPEC.md`,
];
const BOUND = boundPaths(DIR).filter((path) => !UNBOUND.includes(path));

let repo;
let reviewed;

beforeAll(async () => {
  const others = [...BOUND, ...UNBOUND].filter((path) => path !== SPEC_FILE && path !== TASKS_FILE);
  ({ repo } = await planReviewed({
    files: Object.fromEntries(others.map((path) => [path, `# ${path} é\r\nText \n`])),
  }));
  reviewed = repo.head;
});

const edits = (paths) =>
  fc.record({
    path: fc.constantFrom(...paths),
    at: fc.nat(),
    mask: fc.integer({ min: 1, max: 255 }),
    kind: fc.constantFrom('flip', 'insert', 'delete'),
    how: fc.constantFrom('dirty', 'committed', 'hidden from git'),
  });

async function labelAfter({ path, at, mask, kind, how }) {
  const bytes = [...fs.readFileSync(repo.path(path))];
  const index = at % bytes.length;
  bytes.splice(index, kind === 'insert' ? 0 : 1, ...(kind === 'delete' ? [] : [bytes[index] ^ mask]));
  if (how === 'hidden from git') repo.git('update-index', '--assume-unchanged', path);
  repo[how === 'committed' ? 'commit' : 'write']({ [path]: Buffer.from(bytes) });
  const { label } = await sense(repo);
  repo.git('update-index', '--no-assume-unchanged', path);
  repo.git('reset', '-q', '--hard', reviewed);
  return label;
}

test('the plan binds nine artifacts and three context files, and starts out current', async () => {
  expect([BOUND.length, (await sense(repo)).label]).toEqual([12, 'current']);
});

test('changing any bound byte ends current', async () => {
  const property = fc.asyncProperty(edits(BOUND), async (edit) => (await labelAfter(edit)) === 'stale');
  const everyFile = BOUND.map((path) => [{ path, at: 3, mask: 1, kind: 'flip', how: 'hidden from git' }]);
  await fc.assert(property, { seed: 20260301, numRuns: 70, examples: everyFile });
});

test('changing an unbound byte does not', async () => {
  const property = fc.asyncProperty(edits(UNBOUND), async (edit) => (await labelAfter(edit)) === 'current');
  await fc.assert(property, { seed: 20260301, numRuns: 30 });
});
