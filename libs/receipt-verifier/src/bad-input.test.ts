import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from '@jest/globals';
import { Repo } from '@workflow-status/fixtures';
import { block, build, defined, DIR, planReviewed, PROGRESS, sense, SPEC, SPEC_FILE } from '../test/unit.js';
import { specReviewed, TASKS_FILE, verify } from '../test/unit.js';

const missing = (reason) => ({ label: 'missing', reason: expect.stringMatching(reason), ticksOnly: false });
const link = (repo, name, target) => fs.symlinkSync(target, repo.write({ [name]: null }).path(name));

test.each([
  [/TASKS\.md is over the limit of 4194304 bytes/, (repo) => fs.truncateSync(repo.path(TASKS_FILE), 5 << 20)],
  [/^CLAUDE\.md cannot be read: .*16 MiB/, (repo) => fs.truncateSync(repo.path('CLAUDE.md'), 17 << 20)],
  [/PLAN\.md cannot be read: .*loop/, (repo) => link(repo, `${DIR}/PLAN.md`, 'PLAN.md')],
  [
    /absent: .*SPEC\.md \(it is a pipe/,
    (repo) => execFileSync('mkfifo', [repo.write({ [SPEC_FILE]: null }).path(SPEC_FILE)]),
  ],
  [/absent: .*SPEC\.md \(it is a symbolic link/, (repo) => link(repo, SPEC_FILE, 'TASKS.md')],
  [
    /progress\.md cannot be read: it is a folder/,
    (repo) => fs.mkdirSync(repo.write({ [PROGRESS]: null }).path(PROGRESS)),
  ],
])('an unreadable file is reported: %s', async (reason, spoil) => {
  const { repo, parent } = await planReviewed();
  spoil(repo);
  const reading = await sense(repo);
  expect(reading).toMatchObject(missing(reason));
  expect(reading.reason).not.toContain(repo.home);
  await expect(verify(repo, 'plan', { parent })).rejects.toThrow(reason);
});

test.each([SPEC_FILE, TASKS_FILE, PROGRESS])(
  '%s is not followed out of the repository, even to the same bytes',
  async (name) => {
    const { repo } = await planReviewed();
    link(repo.write({ '../copy': repo.read(name) }), name, repo.path('../copy'));
    expect(await sense(repo)).toMatchObject(missing(/out(side| of) the repository/));
    expect(await sense(repo.commit(), 'planned', { commit: repo.head })).toMatchObject(
      missing(/out(side| of) the repository/),
    );
  },
);

test('a link out of the repository is absent from the digest, and keeps even a matching receipt from being current', async () => {
  const repo = defined({ '../guide': 'Outside.\n' });
  link(repo, 'CLAUDE.md', '../guide');
  const built = await build(repo.commit(), 'spec');
  expect(built.snapshot.contexts[2]).toMatchObject({ identifier: 'CLAUDE.md', presence: 'absent' });
  expect(built.warnings).toEqual([expect.stringContaining('CLAUDE.md')]);
  repo.commit({ [PROGRESS]: block(built) });
  expect(await sense(repo, 'defined')).toMatchObject(missing(/out of the repository.*CLAUDE\.md/));
  expect(await verify(repo, 'spec')).toMatchObject({
    current: false,
    digestMatches: true,
    structural: { changedPaths: ['CLAUDE.md'] },
  });
});

test('a link inside the repository is simply absent', async () => {
  const repo = defined({ 'AGENTS.md': 'Shared.\n' });
  link(repo, 'CLAUDE.md', 'AGENTS.md');
  const built = await build(repo.commit(), 'spec');
  expect(built.snapshot.contexts[2].identifier).toBe('AGENTS.md');
  expect((await sense(repo.commit({ [PROGRESS]: block(built) }), 'defined')).label).toBe('current');
});

test('a half-written receipt hides the pass before it, wherever it was cut', async () => {
  const repo = await specReviewed();
  const whole = repo.read(PROGRESS);
  for (let cut = whole.indexOf('\n'); cut < whole.indexOf('Policy: v1') + 10; cut += cut < 50 ? 1 : 13) {
    const { label, reason } = await sense(repo.write({ [PROGRESS]: whole + whole.slice(0, cut) }), 'defined');
    expect([cut, label, reason]).toEqual([cut, expect.stringMatching(/^(missing|stale)$/), expect.any(String)]);
  }
});

test('a foreign line ends the block, and prose supplies no field', async () => {
  const repo = await specReviewed();
  repo.write({ [PROGRESS]: repo.read(PROGRESS).replace('- Verdict', '=======\n- Verdict') });
  expect(await sense(repo, 'defined')).toMatchObject(missing(/progress\.md:1 has no verdict/));
});

test('a source revision that git does not know is stale, not an error', async () => {
  const repo = await specReviewed({ options: { sourceRevision: 'e'.repeat(40) } });
  expect(await sense(repo, 'defined')).toMatchObject({
    label: 'stale',
    reason: expect.stringContaining('not in this repository'),
  });
});

test('a branch with no commit has no digest', async () => {
  const repo = Repo.init().write({ [SPEC_FILE]: SPEC });
  expect(await sense(repo, 'defined')).toMatchObject({ label: 'missing', observedDigest: null });
  await expect(build(repo, 'spec')).rejects.toThrow('no commit yet');
});
