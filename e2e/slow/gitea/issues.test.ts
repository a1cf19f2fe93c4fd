// The forge's issues as the plan, in repositories that have no plan file.
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { Repo } from '@workflow-status/fixtures';
import { setTimeout as sleep } from 'node:timers/promises';
import { range } from '../../../libs/forge-client/test/reading.js';
import { Crew } from '../../fleet/fleet.js';
import { cliAsync } from '../../support/cli.js';
import { eventually, startGitea } from './gitea-server.js';
import { createRepo } from './hosted-repo.js';

let gitea, owner;

beforeAll(async () => {
  gitea = await startGitea();
  owner = await gitea.addUser('owner');
});
afterAll(() => gitea?.stop());

async function project(name) {
  const hosted = await createRepo(gitea, owner, name);
  const { id } = await hosted.api('POST /labels', { name: 'ready-for-agent', color: '#00ff00' });
  const clone = Repo.init();
  clone.git('remote', 'add', 'origin', owner.pushUrl(hosted.target.repo));
  clone.git('pull', '-q', '--set-upstream', 'origin', 'main');
  return {
    ...hosted,
    clone,
    flags: ['--forge', 'gitea', '--forge-url', gitea.url],
    addIssue: (body = '') => hosted.api('POST /issues', { title: 'A part', labels: [id], body }),
    block: (number, index) => hosted.api(`POST /issues/${number}/dependencies`, { owner: 'owner', repo: name, index }),
  };
}

/** `/implement` only commits, like the skill. The agent pushes and opens a pull request when it is told to. */
const AGENT = `number=\${WORKFLOW_UNIT#?}
  case "$1" in
    "/implement $WORKFLOW_UNIT"*) ls part-* > "$NOTES/seen-$number" 2> /dev/null || true
      echo built > "part-$number" && git add -A && git commit -qm "Build a part" ;;
    *"open a pull request whose description says \\"Closes $WORKFLOW_UNIT\\""*) git push -qu origin HEAD
      open-pull "$(git branch --show-current)" "Closes $WORKFLOW_UNIT" ;;
  esac`;

const openPull = (api) => `exec "${process.execPath}" -e '
  const [head, body] = process.argv.slice(1);
  const headers = { authorization: "token " + process.env.GITEA_TOKEN, "content-type": "application/json" };
  fetch("${api}/pulls", { method: "POST", headers, body: JSON.stringify({ head, body, base: "main", title: "A part" }) })
    .then(({ ok }) => process.exit(ok ? 0 : 1));' "$@"`;

test('the fleet takes eight issues from open to closed, each after those that it depends on', async () => {
  const { api, merge, addIssue, block, clone, flags, env, target } = await project('night');
  clone.commit({ '.claude/skills/implement/SKILL.md': 'Build the issue, and commit.\n' }).push();
  const linked = { 3: [1], 4: [1, 2], 8: [6, 7] };
  const written = { 5: [3], 6: [4, 5], 7: [2] };
  for (const n of range(1, 8)) await addIssue(written[n] && `## Blocked by\n\n- #${written[n].join('\n- #')}`);
  for (const [n, blockers] of Object.entries(linked)) for (const blocker of blockers) await block(n, blocker);
  await api('POST /issues', { title: 'Not for agents' });

  const crew = new Crew(AGENT, { 'open-pull': openPull(`${gitea.url}/repos/${target.repo}`) });
  Object.assign(crew.env, env);
  const fleet = crew.start(clone, '--poll', '1', '--keep-going', '--', ...flags);
  const ended = fleet.ended.then(() => true);
  while (!(await Promise.race([ended, sleep(500, false)])))
    for (const { number } of await api('GET /pulls?state=open')) await merge(number);

  expect(await fleet.ended).toMatchObject({ status: 0 });
  await eventually(async () => expect(await api('GET /issues?type=issues&state=open')).toMatchObject([{ number: 9 }]));
  expect(crew.turns.sort()).toEqual(range(1, 8).flatMap((n) => [`#${n} build`, `#${n} build`]));
  for (const [n, blockers] of Object.entries({ ...linked, ...written }))
    expect(crew.read(`seen-${n}`).split('\n')).toEqual(expect.arrayContaining(blockers.map((each) => `part-${each}`)));
}, 600_000);

test('a cycle of three, which Gitea accepts, holds its own issues', async () => {
  const { addIssue, block, clone, flags, env } = await project('cycle');
  for (let n = 1; n <= 4; n++) await addIssue();
  for (const n of range(1, 3)) await block(n, (n % 3) + 1);
  const { work, waiting } = JSON.parse((await cliAsync(clone, ['next', '--json', ...flags], env)).stdout);
  expect(work).toMatchObject([{ unit: '#4' }]);
  expect(waiting[0]).toMatchObject({ need: 'repair', why: expect.stringContaining('#1 → #2 → #3 → #1') });
});
