import { createHash } from 'node:crypto';
import { describe, expect, test } from '@jest/globals';
import { Repo } from '@workflow-status/fixtures';
import { block, build, defined, DIR, ID, planReviewed, PROGRESS, SPEC, SPEC_FILE } from '../test/unit.js';
import { specReviewed, tasks, TASKS_FILE, verify } from '../test/unit.js';

const sha256 = (text) => createHash('sha256').update(text).digest('hex');

describe('building', () => {
  test('hashes the canonical text, with a BOM kept and a bad byte replaced', async () => {
    const repo = Repo.init().commit({
      'docs/fix/9/SPEC.md': '\uFEFFa\r\n',
      'docs/fix/9/decisions.md': Buffer.from([0xff]),
    });
    const revision = repo.head;
    const absent = (kind, path) => `{"digest":null,"identifier":"${path}","kind":"${kind}","presence":"absent"}`;
    const whole = (length, text, kind, name) =>
      `{"byteLength":${length},"digest":"${sha256(text)}","kind":"${kind}","path":"docs/fix/9/${name}","selector":"whole-file"}`;
    const canonical = [
      `{"artifactRevisionId":"${revision}"`,
      `"artifacts":[${whole(6, '\uFEFFa\r\n', 'spec', 'SPEC.md')},${whole(3, '\uFFFD', 'decisions', 'decisions.md')}]`,
      `"contexts":[${absent('architectural-invariants', 'docs/architecture/ARCHITECTURAL_INVARIANTS.md')}`,
      absent('normalized-repository-state', 'docs/workflow/REPOSITORY_STATE.md'),
      `${absent('project-guide', 'CLAUDE.md')}]`,
      '"contract":"agentic-workflow/pre-execution-artifact-snapshot@1","parentSpecSnapshotDigest":null',
      `"sourceRevision":"${revision}","stage":"plan","unitId":"fix-9","unitKind":"fix"}`,
    ].join(',');
    expect((await build(repo.commit({ unbound: '' }), 'plan', { unit: 'fix-9' })).digest).toBe(sha256(canonical));
  });

  test('the artifact revision does not follow the source revision', async () => {
    const repo = defined();
    const { snapshot } = await build(repo, 'spec', {
      sourceRevision: 'a'.repeat(40),
      parent: 'ignored',
      dir: `./${DIR}/`,
    });
    expect(snapshot).toMatchObject({
      artifactRevisionId: repo.head,
      parentSpecSnapshotDigest: null,
      artifacts: [{ path: SPEC_FILE }],
    });
  });

  test('paths are relative to a root below the top', async () => {
    const repo = Repo.init().commit({ [`app/${SPEC_FILE}`]: SPEC });
    repo.commit({
      [`app/${PROGRESS}`]: block(await build(repo, 'spec', { root: 'app' })),
      'CLAUDE.md': 'Above the root.\n',
    });
    expect((await verify(repo, 'spec', { root: 'app' })).current).toBe(true);
  });

  const repo = defined({ 'docs/features/odd/SPEC.md': '# Odd\n', 'docs/fix/9/SPEC.md': SPEC });
  test.each([
    ['plan', {}, 'needs a parent'],
    ['plan', { asSensor: true }, 'needs a parent'],
    ['plan', { unit: 'fix-9', parent: 'a'.repeat(64) }, 'takes no parent'],
    ['spec', { unit: 'fix-9' }, 'a fix has no spec stage'],
    ['spec', { unit: 'gone' }, 'required artifact(s) absent: docs/features/gone/SPEC.md'],
    ['spec', { unit: 'odd' }, 'invalid-selector@/files/0/content (docs/features/odd/SPEC.md has no "## Goal" heading)'],
    ['spec', { unit: 'two words' }, 'the unit id must be'],
    ['spec', { dir: '../other' }, 'inside the root'],
    ['spec', { sourceRevision: 'abc123' }, '40 or 64'],
    ['spec', { artifactRevision: '-' }, 'the artifact revision must be'],
    ['spec', { ref: 'nowhere' }, '"nowhere" is not a branch'],
    ['spec', { asSensor: true, profile: 'agents' }, 'the sensor chooses the profile'],
    ['code', {}, 'one of spec, plan'],
  ])('the %s stage with %j is refused: %s', (stage, options, problem) =>
    expect(build(repo, stage, options)).rejects.toThrow(problem),
  );
});

describe('verifying as the kit does', () => {
  const repo = defined();

  test.each([
    [{ Snapshot: 'A'.repeat(64) }, 'missing-receipt-snapshot'],
    [{ 'Unit kind': 'fix' }, 'invalid-unit'],
    [{ Policy: 'none' }, 'stale-policy'],
    [{ 'Started/finished': 'x/2026-03-01T11:54:59Z' }, 'impossible-timeline'],
    [{ 'Started/finished': 'x/2026-03-01T11:55:00Z' }, undefined],
    [{ 'Started/finished': '2020-01-01 / 2020-01-01' }, undefined],
    [{ 'Source revision': 'abc123' }, 'stale-source-revision'],
    [{ Parent: 'a'.repeat(64) }, 'stale-parent'],
    [{ 'Artifact revision': 'label-1' }, 'stale-artifact-revision'],
    [{ Snapshot: 'a'.repeat(64) }, 'stale-artifact-content'],
    [{ Unit: '—', Reviewer: 'planning-session' }, undefined],
  ])('%j gives the reason code %s', async (fields, reasonCode) => {
    const { current, structural } = await verify(
      repo.write({ [PROGRESS]: block(await build(repo, 'spec'), fields) }),
      'spec',
    );
    expect([current, structural.reasonCode]).toEqual([reasonCode === undefined, reasonCode]);
  });

  test('a receipt and a policy can be named', async () => {
    const built = await build(repo, 'spec');
    const first = block(built, { Snapshot: `\`sha256:${built.digest}\``, Policy: 'v2' });
    repo.write({ [PROGRESS]: first + block(built, { Review: 'spec-2', Verdict: 'spec-review-fail' }) });
    expect(await verify(repo, 'spec')).toMatchObject({
      current: false,
      verdictIsPass: false,
      structural: { fresh: true },
    });
    expect(await verify(repo, 'spec', { receipt: 'spec-1', policy: 'v2' })).toMatchObject({
      current: true,
      digestMatches: true,
    });
    expect(await verify(repo, 'spec', { receipt: 'spec-3' })).toMatchObject({
      unit: ID,
      seen: [{ id: 'spec-1' }, { id: 'spec-2' }],
    });
  });

  test('a moved context comes before a moved artifact', async () => {
    const moved = (await specReviewed()).commit({ 'CLAUDE.md': null, [SPEC_FILE]: `${SPEC}more\n` });
    expect((await verify(moved, 'spec')).structural).toEqual({
      fresh: false,
      reasonCode: 'stale-context',
      detail: 'an authority the reviewer relied on moved: CLAUDE.md',
      changedPaths: ['CLAUDE.md'],
    });
  });
});

test('verifying as the sensor does needs no parent, and adds the label', async () => {
  const { repo } = await planReviewed({ fields: { 'Context clean': 'false' } });
  expect(await verify(repo, 'plan', { asSensor: true })).toMatchObject({
    current: false,
    digestMatches: true,
    structural: { fresh: true },
    sensor: { label: 'self-approved' },
  });
});

test.each([
  [{}, {}, true],
  [{}, { intent: 'no' }, false],
  [{}, { revision: 'earlier' }, false],
  [{}, { blob: 'f'.repeat(40) }, false],
  [{ [`${DIR}/ACCEPTANCE.md`]: 'Less.\n' }, {}, false],
  [{ 'CLAUDE.md': 'Other.\n' }, {}, false],
])('a wording-only determination, with %j and %j, keeps a receipt current: %s', async (files, fields, current) => {
  const { repo, parent } = await planReviewed({ plan: { [`${DIR}/ACCEPTANCE.md`]: 'Works.\n' } });
  repo.commit({ [TASKS_FILE]: tasks('   ').replace('Task 0', 'First task'), ...files });
  const { intent = 'Yes', revision = repo.head, blob = repo.git('hash-object', `${DIR}/ACCEPTANCE.md`) } = fields;
  const determination = `## Wording-only determination v1 — plan
- Determination: w-1 · Artifact revision: ${revision}
- Acceptance fingerprint: ${blob} · Intent and authority unchanged: ${intent}
`;
  repo.commit({ [PROGRESS]: repo.read(PROGRESS) + determination });
  for (const options of [{ parent }, { asSensor: true }]) {
    expect(await verify(repo, 'plan', options)).toMatchObject({ current, digestMatches: false });
  }
});
