import { expect, test } from '@jest/globals';
import { checkDelta, parseDelta, parseRequirements } from './deltas.js';

const block = (name, ...scenarios) =>
  `### Requirement: ${name}\nThe system SHALL do so.\n${scenarios.map((each) => `\n#### Scenario: ${each}\n- **WHEN** a\n`).join('')}\n`;
const under = (verb, ...blocks) => `## ${verb} Requirements\n${blocks.join('')}`;
const rename = (from, to) =>
  under('RENAMED', `- FROM: \`### Requirement: ${from}\`\n- TO: \`### Requirement: ${to}\`\n`);
const SPEC = `# auth\n\n## Requirements\n${block('Login', 'ok')}${block('Logout', 'ok')}`;
const refusals = (delta, spec = SPEC) =>
  checkDelta(parseDelta(delta), parseRequirements(spec)).map(({ message }) => message);

test.each([
  under('ADDED', block('Reset', 'ok')),
  under('ADDED', block('Login', 'ok')),
  under('modified', block('Login', 'more', 'ok')),
  `\ufeff${under('MODIFIED', block('Login', 'ok')).replaceAll('\n', '\r\n')}`,
  under('REMOVED', '- `### Requirement: Login`\n', '### Requirement: Gone already\n'),
  rename('Login', 'Sign in') + under('MODIFIED', block('Sign in', 'ok')) + under('ADDED', block('Login', 'new')),
  rename('Old name', 'Login'),
  `${under('ADDED', block('Reset', 'ok'))}\`\`\`\n${under('MODIFIED', block('Sample'))}\`\`\`\n`,
])('a delta that can be applied (%#)', (delta) => {
  expect(refusals(delta)).toEqual([]);
});

test.each([
  [block('Reset', 'ok'), /changes nothing/],
  [under('ADDED', block('Reset')), /no scenario/],
  [under('ADDED', '### Requirement: Reset\n#### Scenario: ok\n'), /no text/],
  [under('ADDED', block('Login', 'other')), /already in the spec/],
  [under('MODIFIED', block('Reset', 'ok')), /not in the spec/],
  [under('MODIFIED', block('login', 'ok')), /spelled 'Login'/],
  [under('MODIFIED', block('Login', 'other')), /lose the spec's scenario 'ok'/],
  [under('MODIFIED', block('Login', 'ok'), block('Login', 'ok')), /twice/],
  [under('RENAMED', '- FROM: `### Requirement: Login`\n'), /TO: line/],
  [rename('Login', 'Logout'), /already has/],
  [rename('Old', 'Login') + rename('Older', 'Login'), /gives twice/],
  [rename('Reset', 'Recover'), /not in the spec/],
])('a delta that is refused (%#)', (delta, reason) => {
  expect(refusals(delta)).toEqual([expect.stringMatching(reason)]);
});

test('a spec with a requirement in the wrong place takes no delta', () => {
  expect(refusals(under('ADDED', block('Reset', 'ok')), block('Login', 'ok'))).toEqual([
    expect.stringMatching(/outside/),
  ]);
});
