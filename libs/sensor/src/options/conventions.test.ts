import { expect, test } from '@jest/globals';
import { parseConfig, resolveConventions } from './conventions.js';

test.each([
  [{ roadmap: '../x.md' }, "roadmap '../x.md' must be a path inside the root"],
  [{ roadmap: 'a/../../x.md' }, 'inside the root'],
  [{ roadmap: '/etc/x.md' }, 'inside the root'],
  [{ roadmap: 'C:\\plan.md' }, 'inside the root'],
  [{ unitFolder: '..\\{id}' }, 'unitFolder'],
  [{ unitFolder: 'plans' }, "unitFolder 'plans' must hold one of {id}, {key}, {slug}"],
  [{ branches: ['agent/*'] }, 'must hold one of'],
  [{ branches: ['agent/{title}'] }, 'branches has the unknown placeholder {title}'],
  [{ commands: { bulid: 'x' } }, "unknown verb 'bulid'; the verbs are design,"],
  [{ commands: { build: '/work {title}' } }, 'commands.build has the unknown placeholder {title}'],
  [{ commands: { build: ' ' } }, 'commands.build is empty'],
  [{ columns: { effort: 'x' } }, "unknown key 'effort' in columns"],
  [{ statuses: { qa: 'finished' } }, 'statuses.qa must be one of'],
  [{ dormantAfterDays: 0 }, 'dormantAfterDays must be >= 1'],
])('%j is refused', (config, message) => {
  expect(() => parseConfig(JSON.stringify(config))).toThrow(message);
});

test('paths may be typed as on Windows, and a flag wins', async () => {
  const config = parseConfig(
    JSON.stringify({ roadmap: '.\\plan\\BOARD.md', unitFolder: 'plans/u-{key}/', dialect: 'Lane' }),
  );
  const conventions = await resolveConventions({ dialect: 'staged' }, config);
  expect(conventions).toMatchObject({ roadmap: 'plan/BOARD.md', unitFolderParent: 'plans/', dialect: 'staged' });
  expect(conventions.unitFolder({ id: '7-a', key: '7', slug: 'a' })).toBe('plans/u-7');
});
