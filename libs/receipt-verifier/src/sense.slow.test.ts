import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { diskState, Repo } from '@workflow-status/fixtures';
import { block, build, defined, DIR, PLANNED_SPEC, planReviewed, PROGRESS, sense } from '../test/unit.js';
import { SPEC, SPEC_FILE, specReviewed, tasks, TASKS_FILE } from '../test/unit.js';

const labelled = (label, reason, rest) =>
  expect.objectContaining({ label, reason: expect.stringMatching(reason), ...rest });

describe('a current receipt', () => {
  test('of the spec, read without writing anything', async () => {
    const repo = await specReviewed();
    const { digest } = await build(repo, 'spec');
    fs.utimesSync(repo.path(SPEC_FILE), 1, 1);
    const before = diskState(repo.home);
    expect(await sense(repo, 'defined')).toEqual({
      stage: 'spec',
      label: 'current',
      verdict: 'spec-review-pass',
      boundDigest: digest,
      observedDigest: digest,
      reason: null,
      rejected: false,
      ticksOnly: false,
      hasReceipt: true,
      progressDigest: createHash('sha256').update(repo.read(PROGRESS)).digest('hex'),
      cycles: { spec: 0, plan: 0 },
    });
    expect(diskState(repo.home)).toEqual(before);
  });

  test('of the plan, also on a branch that is not checked out', async () => {
    const { repo } = await planReviewed();
    const commit = repo.head;
    expect(await sense(repo)).toMatchObject({ stage: 'plan', label: 'current' });
    repo.branch('other').commit({ [DIR]: null });
    expect(await sense(repo, 'planned', { commit })).toMatchObject({ label: 'current' });
  });

  test('saved with CRLF and a BOM', async () => {
    const { repo } = await planReviewed();
    const clean = await sense(repo);
    repo.write({ [PROGRESS]: `\uFEFF${repo.read(PROGRESS).replaceAll('\n', '\r\n')}` });
    expect(await sense(repo)).toEqual({ ...clean, progressDigest: expect.not.stringMatching(clean.progressDigest) });
  });

  test.each(['claude', 'agents', 'roadmap'])('made with the %s profile', async (profile) => {
    const files = { 'AGENTS.md': 'Be exact.\n', 'docs/features/ROADMAP.md': '# Roadmap\n' };
    expect((await sense((await planReviewed({ files, options: { profile } })).repo)).label).toBe('current');
  });

  test('with a labelled artifact revision and a remark after it', async () => {
    const fields = { 'Artifact revision': '12-plan-2 (after the fold)' };
    const { repo } = await planReviewed({ options: { artifactRevision: '12-plan-2' }, fields });
    expect((await sense(repo)).label).toBe('current');
  });

  test.each([
    ['fix-43', 'current'],
    ['fix-43-cache', 'current'],
    ['fix-431', 'stale'],
  ])('of a fix that it names %s is %s', async (unit, label) => {
    const dir = 'docs/fix/43-cache';
    const repo = Repo.init().commit({ [`${dir}/SPEC.md`]: '# Cache\n' });
    repo.commit({ [`${dir}/progress.md`]: block(await build(repo, 'plan', { unit, dir })) });
    expect((await sense(repo, 'planned', { kind: 'fix', id: 'fix-43', dir })).label).toBe(label);
  });
});

describe('with no receipt for the stage', () => {
  const repo = defined();

  test.each([
    ['Notes only.\n', 'missing'],
    ['> **Verdict:** `SPEC-REVIEW-PASS`\n', 'substitute'],
    ['### Review receipt (Spec)\n', 'substitute'],
    ['### Review receipt, specially made\n', 'missing'],
    ['We hope for spec-review-pass.\n', 'missing'],
    ['READINESS — 12-search spec READY-FOR-REVIEW\n', 'author-readiness'],
    ['READINESS — 12-search plan READY-FOR-REVIEW\n', 'missing'],
  ])('%j is %s', async (progress, label) => {
    const reading = await sense(repo.write({ [PROGRESS]: progress }), 'defined');
    const observedDigest = (await build(repo, 'spec')).digest;
    expect(reading).toMatchObject({ label, verdict: null, boundDigest: null, observedDigest, hasReceipt: false });
  });

  test('a spec pass alone is wrong-stage, and is the parent of the observed digest', async () => {
    const reviewed = await specReviewed();
    const { digest } = await build(reviewed, 'plan', { parent: (await build(reviewed, 'spec')).digest });
    expect(await sense(reviewed)).toMatchObject({ label: 'wrong-stage', observedDigest: digest, hasReceipt: true });
  });

  test.each([
    ['planned', {}, 'legacy'],
    ['in-progress', { [SPEC_FILE]: `${SPEC}\`\`\`\n## Obligations\n\`\`\`\n` }, 'legacy'],
    ['done', {}, 'missing'],
    ['planned', { [SPEC_FILE]: `${SPEC}### Planning Evidence (frozen)\n` }, 'missing'],
    ['planned', { [`${DIR}/planning-obligations.md`]: '' }, 'missing'],
    ['planned', { [DIR]: null }, 'missing'],
  ])('a %s unit with %j is %s', async (status, files, label) => {
    expect(await sense(defined(files), status)).toMatchObject({ label, observedDigest: null, progressDigest: null });
  });
});

describe('a receipt that does not count', () => {
  const repo = defined();

  test.each([
    [{ Verdict: 'needs-evidence' }, 'author-readiness', /readiness/],
    [{ Verdict: 'plan-review-pass' }, 'wrong-stage', /records a plan review/],
    [{ Stage: 'plan' }, 'wrong-stage', /progress\.md:1 /],
    [{ Verdict: 'SPEC-REVIEW-PASS' }, 'missing', /not exactly one of spec-review-pass/],
    [{ Snapshot: 'refused' }, 'substitute', /no snapshot digest/],
    [{ Snapshot: 'refused', Verdict: 'spec-review-fail' }, 'missing', /no snapshot digest/],
    [{ Reviewer: 'Planning-Session' }, 'self-approved', /author as the reviewer/],
    [{ 'Context clean': 'False (same chat)' }, 'self-approved', /not clean/],
    [{ 'Started/finished': '2026-03-01T11:00/2026-03-01T11:54' }, 'impossible-timeline', /11:54Z/],
    [{ Policy: 'v0\x1b[2J' }, 'stale', /^stale-policy: .*v0\uFFFD\[2J/],
    [{ Unit: '13-other' }, 'stale', /^invalid-unit/],
  ])('%j is %s', async (fields, label, reason) => {
    repo.write({ [PROGRESS]: block(await build(repo, 'spec'), fields) });
    expect(await sense(repo, 'defined')).toEqual(labelled(label, reason, { rejected: false }));
  });

  test('an unnamed reviewer is not the unnamed author', async () => {
    repo.write({ [PROGRESS]: block(await build(repo, 'spec'), { Reviewer: 'n/a', Author: 'n/a' }) });
    expect((await sense(repo, 'defined')).label).toBe('current');
  });

  test.each([
    ['spec-review-fail', 1],
    ['needs-design', 0],
  ])('%s is a rejection until the spec changes', async (Verdict, spec) => {
    const failed = await specReviewed({ fields: { Verdict } });
    expect(await sense(failed, 'defined')).toMatchObject({ label: 'missing', rejected: true, cycles: { spec } });
    failed.write({ [SPEC_FILE]: SPEC.replace('notes', 'tags') });
    expect(await sense(failed, 'defined')).toMatchObject({ label: 'stale', rejected: false });
  });
});

describe('a stale receipt', () => {
  test.each([
    ['write', { [TASKS_FILE]: tasks('  ') }, `stale-artifact-content: ${TASKS_FILE}`],
    ['commit', { [TASKS_FILE]: tasks('  ') }, `stale-source-revision: ${TASKS_FILE}`],
    ['commit', { [TASKS_FILE]: null }, `stale-artifact-content: ${TASKS_FILE}`],
    ['write', { [`${DIR}/testing.md`]: 'New.\n' }, `stale-artifact-content: ${DIR}/testing.md`],
    ['commit', { 'CLAUDE.md': 'Longer.\n' }, 'stale-context: CLAUDE.md'],
  ])('names the file after a %s of %j', async (how, files, reason) => {
    const { repo } = await planReviewed();
    expect((await sense(repo[how](files))).reason).toBe(`${reason} changed since the plan review`);
  });

  test('stays stale after an edit is reverted', async () => {
    const { repo } = await planReviewed();
    repo.commit({ [TASKS_FILE]: tasks(' ') }).commit({ [TASKS_FILE]: tasks('   ') });
    expect(await sense(repo)).toEqual(labelled('stale', /^stale-source-revision/, { ticksOnly: false }));
  });

  test('says so when a shallow clone hides the reviewed commit', async () => {
    const { repo } = await planReviewed();
    expect(await sense(repo.addOrigin().push().clone('--depth=1'))).toEqual(labelled('stale', /--unshallow/));
  });

  test.each([
    [{ plan: { [SPEC_FILE]: PLANNED_SPEC.replace('notes', 'tags') } }, /product half of .*SPEC\.md/],
    [{ plan: { [SPEC_FILE]: '# No headings\n' } }, /product half/],
    [{ fields: { 'Parent SPEC snapshot': 'none' } }, /records no digest/],
  ])('has a broken parent: %j', async (scene, reason) => {
    expect(await sense((await planReviewed(scene)).repo)).toEqual(labelled('stale', reason));
  });

  test('descends from a spec review that did not pass', async () => {
    const { repo } = await planReviewed();
    repo.write({ [PROGRESS]: repo.read(PROGRESS).replace('spec-review-pass', 'spec-review-fail') });
    expect(await sense(repo)).toEqual(labelled('stale', /^stale-parent: no spec receipt that passed/));
  });
});
