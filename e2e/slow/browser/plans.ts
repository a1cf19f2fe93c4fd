import { Repo, table } from '@workflow-status/fixtures';
import { scratchFile } from '../../support/cli.js';

/** A Backlog.md project whose first tasks are done. The oldest of them are in `completed/`, which is read last. */
export function backlog({ merged, open }) {
  const files = Array.from({ length: merged + open }, (_, at) => {
    const [number, status] = [at + 1, at < merged ? 'Done' : 'To Do'];
    return [
      `backlog/${at < merged - 20 ? 'completed' : 'tasks'}/task-${number} - Job.md`,
      `---\nid: TASK-${number}\ntitle: Job number ${number}\nstatus: ${status}\n---\n`,
    ];
  });
  return Repo.create({ 'backlog/config.yml': 'project_name: Jobs\n', ...Object.fromEntries(files) });
}

/** After a night: two pull requests that conflict, one whose checks still run, and a branch that was left long ago. */
export function morning() {
  const [longAgo, lastNight] = ['2025-12-04T00:00:00Z', '2026-03-01T00:00:00Z'];
  const rows = [
    ['1', 'Logo', 'todo', '—'],
    ['2', 'Core', 'todo', '—'],
    ['3', 'Api', 'todo', '2'],
    ['4', 'Docs', 'todo', '3'],
    ['5', 'Themes', 'todo', '—'],
    ['6', 'Search', 'todo', '—'],
  ];
  const repo = Repo.init()
    .addOrigin()
    .commit({ 'ROADMAP.md': table(['ID', 'Task', 'Status', 'Depends on'], rows) }, 'Plan', longAgo);
  const work = (id, status, file, date) => {
    repo.branch(`feat/${id}`).commit({ [`.workflow-status/${id}.md`]: `${status}\n`, [file]: id }, 'Work', date);
    const head = { headRef: `feat/${id}`, headSha: repo.git('rev-parse', 'HEAD').trim() };
    repo.checkout('main');
    return head;
  };
  work('5-themes', 'in progress', 'themes.ts', longAgo);
  repo.commit({ 'notes.txt': '' }, 'Notes', lastNight).commit({ 'notes.txt': 'more' }, 'Notes', lastNight);
  const pull = (number, id, file, ci) => ({
    number,
    state: 'open',
    url: `https://forge.example/pull/${number}`,
    baseRef: 'main',
    mergeable: true,
    ci,
    ...work(id, 'done', file, lastNight),
  });
  const pulls = [
    pull(1, '1-logo', 'app.ts', 'green'),
    pull(2, '2-core', 'app.ts', 'green'),
    pull(6, '6-search', 'search.ts', 'pending'),
  ];
  repo.git('push', '-q', '-u', '--all', 'origin');
  return { repo, flags: ['--forge-file', scratchFile('forge.json', { pulls })] };
}
