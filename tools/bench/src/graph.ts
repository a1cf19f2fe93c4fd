import { roadmapOf, STATE_LEDGER, ROADMAP, tasksOf, type Files } from '@workflow-status/fixtures';

export interface Node {
  number: number;
  deps: number[];
  done: boolean;
}

/** Park and Miller's generator, so that every run measures the same graph. */
function randomFrom(seed: number): () => number {
  let state = seed;
  return () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
}

/** The first 30% are done. A tenth have no dependency, and the others up to three among the 30 before them. */
export function layeredGraph(size: number): Node[] {
  const random = randomFrom(7);
  const below = (limit: number) => Math.floor(random() * limit);
  return Array.from({ length: size }, (_, before) => {
    const wanted = before === 0 || random() < 0.1 ? 0 : 1 + below(3);
    const deps = new Set(Array.from({ length: wanted }, () => before - below(Math.min(30, before))));
    return { number: before + 1, deps: [...deps].sort((a, b) => a - b), done: before < size * 0.3 };
  });
}

export function chain(size: number): Node[] {
  return layeredGraph(size).map((node) => ({ ...node, deps: node.number === 1 ? [] : [node.number - 1] }));
}

export const readySet = (nodes: readonly Node[]): number[] =>
  nodes.filter(({ done, deps }) => !done && deps.every((dep) => nodes[dep - 1]?.done)).map(({ number }) => number);

export const idOf = ({ number }: Node): string => `${number}-unit-${number}`;

export const roadmapFor = (nodes: readonly Node[]): string =>
  roadmapOf(
    ...nodes.map((node): [string, string, string] => [
      idOf(node),
      node.done ? 'done' : 'planned',
      node.deps.join(' ') || '—',
    ]),
  );

/** The graph as a lane roadmap, with five tasks a unit. */
export function laneFiles(nodes: readonly Node[]): Files {
  const specs = nodes.map(
    (node) => [`docs/features/${idOf(node)}/SPEC.md`, tasksOf((node.done ? 'x' : '.').repeat(5))] as const,
  );
  return {
    [STATE_LEDGER]: 'Status: frozen\n',
    '.workflow-status.json': '{ "dialect": "lane" }\n',
    [ROADMAP]: roadmapFor(nodes),
    ...Object.fromEntries(specs),
  };
}

function backlogTask({ number, deps, done }: Node): string {
  const fields = {
    id: `TASK-${number}`,
    title: `Unit ${number}`,
    status: done ? 'Done' : 'To Do',
    created_date: "'2026-03-01'",
    dependencies: `[${deps.map((dep) => `TASK-${dep}`).join(', ')}]`,
  };
  const boxes = Array.from({ length: 5 }, (_, n) => `- [${done ? 'x' : ' '}] #${n + 1} Task ${n + 1}`);
  const frontMatter = Object.entries(fields).map(([key, value]) => `${key}: ${value}`);
  return [
    '---',
    ...frontMatter,
    '---',
    '',
    '## Acceptance Criteria',
    '<!-- AC:BEGIN -->',
    ...boxes,
    '<!-- AC:END -->',
    '',
  ].join('\n');
}

/** The same graph for Backlog.md. */
export function backlogFiles(nodes: readonly Node[]): Files {
  const tasks = nodes.map(
    (node) => [`backlog/tasks/task-${node.number} - Unit-${node.number}.md`, backlogTask(node)] as const,
  );
  return {
    'backlog/config.yml': 'project_name: bench\nremote_operations: false\nstatuses: ["To Do", "In Progress", "Done"]\n',
    ...Object.fromEntries(tasks),
  };
}

/** That many OpenSpec changes, each with its four artifacts and up to five of ten tasks done. */
export function openspecFiles(count: number): Files {
  const change = (n: number) => {
    const boxes = Array.from({ length: 10 }, (_, at) => `- [${at < n % 6 ? 'x' : ' '}] 1.${at + 1} Task\n`);
    const files = {
      '.openspec.yaml': 'schema: spec-driven\ncreated: 2026-03-01\n',
      'proposal.md': '## Why\n\nIt is needed.\n',
      'design.md': '## Context\n',
      'specs/core/spec.md': `## ADDED Requirements\n### Requirement: Part ${n}\nIt SHALL work.\n#### Scenario: Used\n- **THEN** it works\n`,
      'tasks.md': `## 1. Work\n\n${boxes.join('')}`,
    };
    return Object.entries(files).map(([name, text]) => [`openspec/changes/change-${n}/${name}`, text] as const);
  };
  const changes = Array.from({ length: count }, (_, n) => change(n)).flat();
  return { 'openspec/config.yaml': 'schema: spec-driven\n', ...Object.fromEntries(changes) };
}
