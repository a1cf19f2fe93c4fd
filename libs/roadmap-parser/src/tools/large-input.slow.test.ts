import { expect, test } from '@jest/globals';
import { parseBacklogTask } from './backlog.js';
import { parseGsdRoadmap } from './gsd/index.js';
import { checkDelta, parseChangeProposal, parseDelta, parseRequirements } from './openspec.js';
import { parseFeatureSpec } from './speckit.js';

/** Every message that the tools' parsers give when the text stands wherever they look for something. */
function messagesFor(text) {
  const delta = ['ADDED', 'REMOVED', 'RENAMED']
    .map((verb) => `## ${verb} Requirements\n### Requirement: ${text}\n- FROM: ${text}\n#### ${text}\n${text}\n`)
    .join('');
  const task = parseBacklogTask(`---\nid: 1\nafter: ${text}\n---\nBlocked: ${text}\n`, 'f');
  const spec = parseFeatureSpec(`# ${text}\n**Depends on**: ${text}\nRequires ${text}\n`, 'f');
  const phases = `### Phase 1: ${text}\n### ~~${text}\n- [ ] ${text}\n| Phase |\n| - |\n| 1 | ${text} |\n`;
  const roadmap = parseGsdRoadmap(phases, 'f', `---\nstatus: ${text}\n---\n`);
  task.relations();
  spec.relations();
  const parsed = [task, spec, roadmap, parseChangeProposal(text, 'f')];
  return [
    ...checkDelta(parseDelta(delta), parseRequirements(delta)),
    ...parsed.flatMap(({ diagnostics }) => diagnostics),
  ];
}

// Nothing is timed: at this size a quadratic step would run for minutes.
test.each([' ', '`', '[', '(', '*', '~', '-', '#', '1.', 'after 1 ', '\n### Requirement: a'])(
  'reads 200 kB of %j',
  (piece) => {
    const messages = messagesFor(`1${piece.repeat(200_000 / piece.length)}!`);
    expect(messages.filter(({ message }) => message.length > 600)).toEqual([]);
  },
);

test('a GSD roadmap or a spec with a line of over 50,000 characters is refused', () => {
  const text = `### Phase 1: Cart\n**Depends on**: ${'after 1, '.repeat(6000)}`;
  expect([parseGsdRoadmap(text, 'f'), parseFeatureSpec(text, 'f')]).toMatchObject([
    { phases: [], diagnostics: [{ code: 'line-too-long', line: 2 }] },
    { diagnostics: [{ code: 'line-too-long', line: 2 }] },
  ]);
});
