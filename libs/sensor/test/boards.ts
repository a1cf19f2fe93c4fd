// Small plans for the tests of the rules, and a short way to ask about them.
import { assess } from '../src/decide/assess.js';
import { gate } from '../src/present/gate.js';
import { next } from '../src/present/next/index.js';
import { pull } from './facts.js';

/** Each row is `id,title,status,dependencies`, then one cell for each further header. Dependencies have spaces between them. */
export function boardWith(headers, ...rows) {
  const line = (cells) => `| ${cells.join(' | ')} |\n`;
  const head = ['ID', 'Feature', 'Status', 'Depends on', ...headers];
  const body = rows.map((row) => row.split(',').map((cell, at) => (at === 3 ? cell.replaceAll(' ', ', ') : cell)));
  return { 'ROADMAP.md': [head, head.map(() => '-'), ...body].map(line).join('') };
}

export const board = (...rows) => boardWith([], ...rows);

/** 2-pay waits for 1-cart. */
export const shop = (cart = 'planned', pay = 'planned') => board(`1,Cart,${cart},`, `2,Pay,${pay},1`);

export const task = (n, status, more = '') => ({
  'backlog/config.yml': 'project_name: x\nstatuses: ["To Do", "In Progress", "Blocked", "Done"]\n',
  [`backlog/tasks/task-${n} - Title.md`]: `---\nid: TASK-${n}\ntitle: Title\nstatus: ${status}\n${more}\n---\n`,
});

/** A Spec Kit feature with one task for each mark. Task n names the file `src/ID/n.ts`. */
export const feature = (id, marks) => ({
  '.specify/memory/constitution.md': '# Rules\n',
  [`specs/${id}/spec.md`]: '# Thing\n',
  [`specs/${id}/plan.md`]: '# Plan\n\nUse the store.\n',
  [`specs/${id}/tasks.md`]: [...marks]
    .map((mark, n) => `- [${mark}] T00${n + 1} Write src/${id}/${n + 1}.ts\n`)
    .join(''),
});

export const statusFile = (id, text = 'done') => ({
  [`.workflow-status/${id.replace('#', '')}.md`]: text && `${text}\n`,
});

/** Commits on a new branch from the checked-out one, and goes back to main. */
export const onBranch = (repo, name, files) => repo.branch(name).commit(files).checkout('main');

/** A green pull request at the tip of a branch of a `MemoryRepo`. A merged one landed as main's tip. */
export const pullOf = (repo, state, headRef, more) =>
  pull(state, {
    headRef,
    baseRef: 'main',
    headSha: repo.tips.get(headRef),
    ...(state === 'merged' && { mergeSha: repo.tips.get('main') }),
    ...more,
  });

/** The whole answer of `next`. `lines` has `action unit` for each item of work, then `need unit` for each that waits. */
export function answerOf(reading) {
  const answer = next(reading, { count: 'all' });
  const lines = [
    ...answer.work.map(({ action, unit }) => `${action} ${unit}`),
    ...answer.waiting.map(({ need, unit }) => `${need} ${unit}`),
  ];
  return { ...answer, reading, lines, passes: (units, until) => gate(reading, units, until).passed };
}

/** Asks a `MemoryRepo`. @param options `pulls` and `issues` are the forge's; the rest is the config. */
export async function ask(repo, { pulls, issues, busyNames, ...config } = {}) {
  const snapshot = (pulls ?? issues) && { pulls: pulls ?? [], issues: issues ?? [] };
  return answerOf({ assessment: assess(await repo.facts({ snapshot, config, busyNames })) });
}
