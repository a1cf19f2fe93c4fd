import { describe, expect, test } from '@jest/globals';
import { buildScenario, isolatedEnv, project, Repo, ROADMAP, roadmapOf, scratchDir } from '@workflow-status/fixtures';
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { CLI, cli, cliProcess, envelopeOf } from './support/cli.js';

const LANE = ['--offline', '--dialect', 'lane'];
const small = (files) =>
  project({ [ROADMAP]: roadmapOf(['01-a', 'defined'], ['02-b', 'planned', '01'], ['03-c', 'idea']), ...files });
const json = (repo, ...args) => envelopeOf(cli(repo, ['--json-only', ...LANE, ...args]));
const shell = (repo, script, env) =>
  spawnSync('sh', ['-c', script.replaceAll('CLI', `"${process.execPath}" "${CLI}" ${LANE.join(' ')}`)], {
    cwd: repo.dir,
    env: isolatedEnv(env),
    encoding: 'utf8',
    maxBuffer: 2 ** 26,
  });

describe('output', () => {
  test('by default the envelope follows the report, in a fence', () => {
    const repo = small();
    const [summary, envelope] = ['--summary', '--json-only'].map((flag) => cli(repo, [flag, ...LANE]).stdout);
    expect(cli(repo, LANE).stdout).toBe(`${summary}\n\`\`\`json\n${envelope}\`\`\`\n`);
  });

  test('the crash block shows the resume command without its slash, and the hint', () => {
    const { repo, flags } = buildScenario('lane');
    expect(cli(repo, ['--summary', ...flags, '--last-envelope', '{"state":"OK"}']).stdout)
      .toContain(`CRASH RECOVERY — verdict: RESUMABLE
| Branch | Evidence | Classification | Resume command |
|---|---|---|---|
| feat/12-cache | dirty: 1 file (src/search.ts); nothing unpushed; ledger: 1 of 3 phases closed, P2 next; worktree ${repo.home}/feat-12-cache | RESUMABLE | execute-phase 12 P2 |
Hint envelope: diverged: hint envelope diverges from recomputed state (hint OK, recomputed CONTINUE)
`);
  });

  test('colour goes to a terminal only, and not under NO_COLOR', () => {
    const repo = small();
    const onTerminal = (env) => shell(repo, `script -qec 'CLI --summary' /dev/null`, { TERM: 'xterm', ...env }).stdout;
    expect(onTerminal()).toContain('\u001b[32mOK');
    expect(onTerminal({ NO_COLOR: '1' })).toContain('State  OK');
  });

  test('no text of a document or a file name reaches the terminal as a control character', () => {
    const nasty = '\u001b[2J\u009b31m\u202e';
    const repo = project({ [ROADMAP]: roadmapOf([`01-a${nasty}`, `x${nasty}`, nasty]) }).write({
      [`new|${nasty}\nfile`]: '',
    });
    const { stdout } = cli(repo, LANE);
    expect(stdout).toContain('NEEDS_INPUT');
    expect(stdout.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
  });

  test('a slow pipe gets everything, and a closed one is no fault', () => {
    const repo = project({ [ROADMAP]: roadmapOf(...Array.from({ length: 500 }, (_, n) => [`${n + 1}-u`, 'defined'])) });
    expect(JSON.parse(shell(repo, 'CLI --json-only | (sleep 1; cat)').stdout).detail.features).toHaveLength(500);
    expect(shell(repo, 'CLI --json-only | head -1')).toMatchObject({ stdout: '{\n', stderr: '' });
  });

  test('output that is redirected into the repository is no crash', () => {
    const repo = small();
    shell(repo, 'CLI --json-only > status.json 2> errors.log');
    expect(JSON.parse(repo.read('status.json')).state).toBe('OK');
  });

  test('the same inputs give the same bytes, in any folder of any copy', () => {
    const [first, second] = [buildScenario('demo'), buildScenario('demo')];
    const below = new Repo(second.repo.path('src'), second.repo.home);
    expect(cliProcess(below, second.flags, { TZ: 'Asia/Tokyo', LANG: 'tr_TR.UTF-8' }).stdout).toBe(
      cli(first.repo, first.flags).stdout,
    );
  });
});

// The other tests call the commands in process. Each subcommand is a chunk of its own in the bundle.
describe('the bundled program', () => {
  const { repo, flags } = buildScenario('demo');

  test.each([
    ...['next', 'explain 10', 'plan', 'graph --format html', 'gate 10', 'check', 'forge'].map((line) => [line, flags]),
    ...['snapshot build --stage plan --unit 08-recurring --as-sensor', 'reviews', '--version'].map((line) => [
      line,
      [],
    ]),
  ])('answers %s as the code in process does', (line, more) => {
    const args = [...line.split(' '), ...more];
    const answer = cliProcess(repo, args);
    expect(answer).toEqual(cli(repo, args));
    expect(answer.stdout).not.toBe('');
  });
});

describe('usage', () => {
  test.each([
    [['--ofline'], '--ofline'],
    [['stauts'], 'unknown command "stauts"'],
    [['--json-only', '--summary'], 'choose one of --json-only and --summary'],
    [['--dialect', 'fast'], '--dialect must be one of auto, lane, staged'],
    [['--offline', '--forge-file', 'f.json'], 'choose one of --offline'],
    [['--forge', 'gitea'], '--forge-url'],
    [['--forge-timeout', 'soon'], '--forge-timeout must be a number'],
    [['--fail-on', 'BLOCKD'], '--fail-on must be one of'],
    [['--root', 'nowhere'], '--root names no folder'],
    [['gate', '--offline'], 'name one unit'],
    [['forge', '--offline'], 'no forge to print'],
  ])('%j exits 2', (args, message) => {
    const { status, stdout, stderr } = cli(small(), args);
    expect([status, stdout, stderr]).toEqual([2, '', expect.stringContaining(message)]);
    expect(stderr).not.toContain('    at ');
  });

  test.each(['', 'next', 'explain', 'plan', 'graph', 'gate', 'check', 'forge', 'snapshot', 'reviews'])(
    '%s --help has an example',
    (command) => {
      expect(cli(small(), [command, '--help'].filter(Boolean))).toMatchObject({
        status: 0,
        stdout: expect.stringMatching(/Example[^]*workflow-status/),
      });
    },
  );

  test('--version is that of the package', () => {
    expect(cli(small(), ['--version']).stdout).toBe(
      `${JSON.parse(fs.readFileSync(path.join(CLI, '../../package.json'), 'utf8')).version}\n`,
    );
  });

  test('--fail-on sets the exit code and still prints', () => {
    const repo = small().write({ 'src/app.ts': 'edit' });
    expect(cli(repo, [...LANE, '--fail-on', 'blocked,needs_input'])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('NEEDS_INPUT'),
    });
    expect(cli(repo, [...LANE, '--fail-on', 'BLOCKED']).status).toBe(0);
  });

  test('a flag wins over the config file', () => {
    const repo = small({ '.workflow-status.json': '{"dialect": "staged", "repositoryState": "required"}' });
    expect(
      [envelopeOf(cli(repo, ['--json-only', '--offline'])), json(repo)].map(({ detail }) => detail.dialect),
    ).toEqual(['staged', 'lane']);
  });

  test.each([
    ['{"dialect": lane}', 'not valid UTF-8 JSON'],
    ['{"dialekt": "lane", "repositoryState": true}', "unknown key 'dialekt'"],
    ['{"dialect": "fast"}', 'dialect must be one of'],
    ['{"forgeUrl": "https://forge.example"}', "unknown key 'forgeUrl'"],
    ['[]', 'the file must be object'],
  ])('the config %s is refused with its cause and an example', (config, cause) => {
    const { status, stderr } = cli(small({ '.workflow-status.json': config }), LANE);
    expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
    expect(stderr).toMatch(/^workflow-status: .workflow-status.json: .* A valid one/);
  });
});

describe('bad input still gives an envelope, with the cause and the remedy', () => {
  const blocked = (id, detail) => ({
    state: 'BLOCKED',
    next: { recommended: '/workflow-status' },
    blockers: [{ id, scope: 'run', detail: expect.stringMatching(detail) }],
  });
  const mkfifo = (repo, file) => (
    fs.rmSync(repo.path(file), { force: true }),
    execFileSync('mkfifo', [repo.path(file)]),
    repo
  );
  const overLimit = (repo, file) => (fs.truncateSync(repo.write({ [file]: '' }).path(file), 2 ** 32), repo);

  test.each([
    [
      'no roadmap',
      () => project({}),
      /looked for docs\/ROADMAP.md, docs\/features\/ROADMAP.md.*\| NN \| Slug \| Status/,
    ],
    ['a roadmap with no table', () => project({ [ROADMAP]: '# Later\n' }), /has no readable feature table.*\| Slug \|/],
    ['a roadmap of 4 GiB', () => overLimit(small(), ROADMAP), /16 MiB/],
    ['a FIFO for a roadmap', () => mkfifo(small(), ROADMAP), /ROADMAP.md was not read/],
    [
      '50,001 units',
      () =>
        project({
          [ROADMAP]: `| NN | Slug | Status |\n${Array.from({ length: 50_001 }, (_, n) => `| ${n} | u | idea |\n`).join('')}`,
        }),
      /limit of 50,000 units/,
    ],
  ])('%s, in a small heap', (_, arrange, detail) => {
    expect(
      envelopeOf(cliProcess(arrange(), ['--json-only', ...LANE], { NODE_OPTIONS: '--max-old-space-size=200' })),
    ).toMatchObject(blocked('roadmap', detail));
  });

  test('a folder that is no repository', () => {
    const envelope = json(
      new Repo(path.join(scratchDir(), 'plain')).write({ [ROADMAP]: roadmapOf(['01-a', 'defined']) }),
    );
    expect(envelope).toMatchObject({ ...blocked('git', /git init/), detail: { features: [{ id: '01-a' }] } });
  });

  test('a repository with no commits', () => {
    const envelope = json(Repo.init().write({ [ROADMAP]: roadmapOf(['01-a', 'defined']) }));
    expect(envelope.detail.workflow_observations).toContain(
      'the checked-out branch has no commits yet: commit the roadmap and its documents',
    );
  });

  test('a corrupt repository', () => {
    const repo = small();
    fs.writeFileSync(repo.path('.git/index'), 'garbage');
    expect(json(repo)).toMatchObject({
      ...blocked('git', /index/),
      detail: { features: { length: 3 }, degradations: [{ source: 'git' }] },
    });
  });

  test.each([
    ['a FIFO', (repo, file) => mkfifo(repo, file), 'document-unreadable'],
    ['a file over the limit', overLimit, 'document-unreadable'],
    [
      'a link to a device',
      (repo, file) => (fs.symlinkSync('/dev/zero', repo.path(file)), repo),
      'document-outside-repository',
    ],
  ])('%s in the folder of a unit', (_, spoil, code) => {
    const file = 'docs/features/01-a/SPEC.md';
    const repo = spoil(small({ 'docs/features/01-a/TASKS.md': '', '.gitignore': 'SPEC.md\n' }), file);
    for (const dialect of ['lane', 'staged'])
      expect(json(repo, '--dialect', dialect).detail.diagnostics).toContainEqual(
        expect.objectContaining({ code, file }),
      );
  });
});
