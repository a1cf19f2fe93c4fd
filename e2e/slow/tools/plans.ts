// Seeded plans, in the many spellings that the tools accept. They leave out only what docs/reference/tools.md
// lists as read otherwise on purpose.
import fc from 'fast-check';

const oneOf = (...values) => fc.constantFrom(...values);
const sometimes = oneOf(false, false, false, true);
const upTo = (maxLength, arbitrary) => fc.array(arbitrary, { maxLength });
const sample = (arbitrary, seed, numRuns) => fc.sample(arbitrary, { seed, numRuns, unbiased: true });
const saved = (text, crlf) => (crlf ? text.replaceAll('\n', '\r\n') : text);

/** Distinct numbers from 1 to `below - 1`. */
const earlier = (picks, below) => (below > 1 ? [...new Set(picks.map((pick) => 1 + (pick % (below - 1))))] : []);

const taskLine = fc.oneof(
  fc
    .tuple(
      oneOf('', '', '  ', '\t'),
      oneOf('- ', '- ', '* ', '+ ', '1. ', '12) ', '-'),
      oneOf('[ ]', '[x]', '[x]', '[X]', '[ x ]', '[]', '[~]', '[Later]', '[A](url)', '[ ](url)', '[x][ref]'),
    )
    .map((parts) => `${parts.join('')} Step`),
  oneOf('- [x] 1.1 Step', '- [x] 1.2 Step', '- [X] 1.3 Step', '## 1. Group', '```', '<!--', 'Prose [x] here'),
);

const SCHEMA = `name: stepwise
version: 1
artifacts:
  - { id: brief, generates: brief.md, description: Why, template: brief.md, requires: [] }
  - { id: steps, generates: 'steps/**/*.md', description: How, template: steps.md, requires: [brief] }
apply:
  requires: [steps]
  tracks: 'steps/**/*.md'
`;

const change = fc.record({
  lists: upTo(2, upTo(6, taskLine)),
  proposal: oneOf(true, true, false),
  archived: sometimes,
  custom: sometimes,
  crlf: sometimes,
});

export function openspecPlan(seed, size) {
  const files = { 'openspec/config.yaml': 'schema: spec-driven\n', 'openspec/schemas/stepwise/schema.yaml': SCHEMA };
  for (const [n, { lists, proposal, archived, custom, crlf }] of sample(change, seed, size).entries()) {
    const dir = `openspec/changes/${archived ? 'archive/2026-01-02-' : ''}change-${n}`;
    files[`${dir}/.openspec.yaml`] = `schema: ${custom ? 'stepwise' : 'spec-driven'}\ncreated: 2026-01-01\n`;
    if (proposal) files[`${dir}/${custom ? 'brief' : 'proposal'}.md`] = '## Why\n';
    for (const [at, lines] of lists.entries()) {
      const name = custom ? ['steps/api.md', 'steps/web/form.md'][at] : ['tasks.md', 'notes.md'][at];
      files[`${dir}/${name}`] = saved(`${lines.join('\n')}\n`, crlf);
    }
  }
  return files;
}

const NAMES = ['Login', 'Login', 'Logout', 'login', 'Reset', 'Recover'];
const requirement = (name, scenarios) =>
  `### Requirement: ${name}\nThe system SHALL do so.\n${scenarios.map((each) => `\n#### Scenario: ${each}\n- **WHEN** a\n- **THEN** b\n`).join('')}\n`;

const operation = fc
  .tuple(
    oneOf('ADDED', 'MODIFIED', 'MODIFIED', 'REMOVED', 'RENAMED'),
    oneOf(...NAMES),
    oneOf(...NAMES),
    oneOf(['ok'], ['ok'], ['ok', 'more'], ['other'], []),
  )
  .map(([verb, name, to, scenarios]) => {
    const rename = `- FROM: \`### Requirement: ${name}\`\n- TO: \`### Requirement: ${to}\`\n`;
    return `## ${verb} Requirements\n${verb === 'RENAMED' ? rename : requirement(name, scenarios)}`;
  });

/** Changes that are still to be built, each with a delta for a spec of its own. */
export function deltaPlan(seed, size) {
  const files = { 'openspec/config.yaml': 'schema: spec-driven\n' };
  const requirements = ['Login', 'Logout', 'Other'].map((name) => requirement(name, ['ok'])).join('');
  for (const [n, operations] of sample(fc.array(operation, { minLength: 1, maxLength: 2 }), seed, size).entries()) {
    files[`openspec/specs/part-${n}/spec.md`] = `# Part\n\n## Purpose\nTo sign in.\n\n## Requirements\n${requirements}`;
    files[`openspec/changes/change-${n}/proposal.md`] = '## Why\n';
    files[`openspec/changes/change-${n}/tasks.md`] = '- [ ] 1.1 Step\n';
    files[`openspec/changes/change-${n}/specs/part-${n}/spec.md`] = operations.join('\n');
  }
  const removeAll = `## REMOVED Requirements\n${['Login', 'Logout', 'Other'].map((name) => `### Requirement: ${name}\n`).join('')}`;
  const rare = { prose: ['# Notes\n'], empties: [removeAll], retires: [removeAll, 'retire_capabilities: true\n'] };
  for (const [name, [delta, metadata = '']] of Object.entries(rare)) {
    files[`openspec/specs/${name}/spec.md`] = files['openspec/specs/part-0/spec.md'];
    files[`openspec/changes/${name}/.openspec.yaml`] = `schema: spec-driven\n${metadata}`;
    files[`openspec/changes/${name}/proposal.md`] = '## Why\n';
    files[`openspec/changes/${name}/tasks.md`] = '- [ ] 1.1 Step\n';
    files[`openspec/changes/${name}/specs/${name}/spec.md`] = delta;
  }
  return files;
}

const task = fc.record({
  status: oneOf('To Do', 'To Do', 'to do', 'In Progress', 'Testing', 'Done', 'Done', 'done', 'DONE'),
  folder: oneOf('tasks', 'tasks', 'tasks', 'tasks', 'tasks', 'completed', 'archive/tasks'),
  picks: upTo(2, fc.nat()),
  spelling: oneOf('task-', 'TASK-', 'task-00', ''),
  missing: oneOf(...Array(9).fill([]), ['task-9999']),
  assignee: oneOf('[]', "['@ana']", '@ana', '[@ana, @bo]'),
  criteria: upTo(4, oneOf('- [ ] #1 A', '- [x] #2 B', '- [x] C', '- [X] #3 D', '  - [ ] E', '* [ ] F')),
  block: sometimes,
  unmarked: sometimes,
  crlf: sometimes,
});

export function backlogPlan(seed, size) {
  const files = {
    // Backlog.md calls an assigned task ready too.
    '.workflow-status.json': '{ "agents": ["*"] }',
    'backlog/config.yml': `project_name: "generated"
statuses: ["To Do", "In Progress", "Testing", "Done"]
remote_operations: false
check_active_branches: false
`,
  };
  for (const [at, { picks, criteria, ...each }] of sample(task, seed, size).entries()) {
    const n = at + 1;
    const needs = [...earlier(picks, n).map((other) => each.spelling + other), ...each.missing];
    const dependencies = each.block ? needs.map((id) => `\n  - ${id}`).join('') : ` [${needs.join(', ')}]`;
    const boxes = criteria.map((line) => `${line}\n`).join('');
    const text = `---
id: ${each.spelling || 'task-'}${n}
title: 'Task: number ${n}'
status: ${each.status}
assignee: ${each.assignee}
created_date: '2026-01-01'
dependencies:${dependencies}
---

## Description

- [ ] Not a criterion

## Acceptance Criteria
${each.unmarked ? boxes : `<!-- AC:BEGIN -->\n${boxes}<!-- AC:END -->\n`}
## Definition of Done
<!-- DOD:BEGIN -->
- [ ] #1 Tests pass
<!-- DOD:END -->
`;
    files[`backlog/${each.folder}/task-${n} - Number-${n}.md`] = saved(text, each.crlf);
  }
  return files;
}

const phase = fc.record({
  stage: oneOf(
    'none',
    'context',
    'research',
    'planned',
    'partial',
    'built',
    'built',
    'verified',
    'verified',
    'verified',
  ),
  verdict: oneOf(null, 'gaps_found'),
  plans: fc.integer({ min: 2, max: 3 }),
  picks: upTo(2, fc.nat()),
  label: oneOf('**Depends on**:', '**Depends on:**'),
  nested: sometimes,
  strays: sometimes,
});

const withStatus = (status) => `---\nstatus: ${status}\n---\n`;

function phaseFiles(nn, { stage, verdict, plans, nested, strays }) {
  if (stage === 'none') return {};
  if (stage === 'context' || stage === 'research') return { [`${nn}-${stage.toUpperCase()}.md`]: '# Notes\n' };
  const name = (kind, n) => (nested ? `plans/${kind}-0${n}.md` : `${nn}-0${n}-${kind}.md`);
  const summaries = { planned: 0, partial: 1 }[stage] ?? plans;
  const files = {};
  for (let n = 1; n <= plans; n++) {
    files[name('PLAN', n)] = '---\nwave: 1\n---\n';
    if (n <= summaries) files[name('SUMMARY', n)] = '# Done\n';
    else if (strays) files[name('SUMMARY', n)] = withStatus('blocked');
  }
  if (strays) {
    files[name('PLAN', 7)] = withStatus('superseded');
    files[name('SUMMARY', 8)] = '# No plan\n';
    files[`${nn}-01-PLAN-REVIEW.md`] = '# Review\n';
  }
  const status = stage === 'verified' ? 'passed' : stage === 'built' && verdict;
  return status ? { ...files, [`${nn}-VERIFICATION.md`]: withStatus(status) } : files;
}

/** Phases 1 and 2 have shipped, and phase 90 belongs to a later milestone. */
export function gsdPlan(seed, size) {
  const files = { '.planning/STATE.md': '---\nmilestone: v1.1\n---\n', '.planning/PROJECT.md': '# Generated\n' };
  let checklist = '';
  let sections = '';
  for (const [at, each] of sample(phase, seed, size).entries()) {
    const n = at + 3;
    const nn = String(n).padStart(2, '0');
    const needs = earlier(each.picks, n).map((other) => `Phase ${other}`);
    checklist += `- [${each.stage === 'verified' ? 'x' : ' '}] **Phase ${n}: Part**\n`;
    sections += `\n#### Phase ${n}: Part\n${each.label} ${needs.join(', ') || 'Nothing'}\n`;
    for (const [name, text] of Object.entries(phaseFiles(nn, each)))
      files[`.planning/phases/${nn}-part/${name}`] = text;
  }
  files['.planning/ROADMAP.md'] = `# Roadmap

<details>
<summary>✅ v1.0 First - SHIPPED</summary>

- [x] Phase 1: Old
- [x] Phase 2: Older

</details>

### 🚧 v1.1 Second

${checklist}${sections}
### 📋 v2.0 Third

#### Phase 90: Later
`;
  return files;
}
